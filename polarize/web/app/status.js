// Where a screen says that it is busy, what went wrong, and what to beware of.
import { copyButton, div, el, fill } from "../parts/dom.js";

/** @param {HTMLElement} [results] Which fade while they are out of date. */
export function statusBox(results) {
  const alarm = el("p", { className: "alarm", role: "alert", hidden: true });
  const [warnings, spinner] = [
    div("warnings"),
    div("busy", "Working. The first run also compiles."),
  ];
  spinner.hidden = true;

  function fail(error) {
    alarm.textContent = error.message;
    alarm.hidden = false;
    fill(warnings);
    results?.classList.add("stale");
  }

  function pass(notes = []) {
    alarm.hidden = true;
    results?.classList.remove("stale");
    fill(warnings, ...notes.map((text) => el("p", { className: "warning" }, text)));
  }

  function busy(isBusy) {
    spinner.hidden = !isBusy;
  }

  /** Do some work, and show its warnings or why it failed. */
  async function attempt(work) {
    busy(true);
    try {
      pass((await work())?.warnings);
    } catch (error) {
      fail(error);
      alarm.scrollIntoView({ block: "nearest" });
    }
    busy(false);
  }

  return { root: div("status", alarm, warnings, spinner), fail, pass, busy, attempt };
}

export function sameCommand(command) {
  const head = div(
    "controls",
    "The same from a terminal:",
    copyButton(() => command),
  );
  return command && div("command quiet", head, el("pre", { tabIndex: 0 }, command));
}
