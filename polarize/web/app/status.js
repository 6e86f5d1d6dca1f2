// Where a screen says that it is busy, what went wrong, and that its results are out of date.
import { copyButton, div, el, fill, reveal } from "../parts/dom.js";
import { counted } from "../parts/format.js";

/** All but the first are folded away, so that they cannot push a result out of view. */
function folded(notes) {
  const [first, ...others] = notes.map((text) => el("p", { className: "warning" }, text));
  const summary = el("summary", {}, counted(others.length, "more warning"));
  return [first, others.length && el("details", {}, summary, ...others)];
}

/** @param {HTMLElement} [results] Which fade while they do not belong to what is set. */
export function statusBox(results) {
  const alarm = el("p", { className: "alarm", role: "alert", hidden: true });
  const outdated = el("p", { className: "warning outdated", role: "status", hidden: true });
  const [warnings, spinner] = [
    div("warnings"),
    div("busy", "Working. The first run also compiles."),
  ];
  spinner.hidden = true;
  const fade = () => results?.classList.toggle("stale", !alarm.hidden || !outdated.hidden);

  function fail(error) {
    alarm.textContent = error.message;
    pass();
    alarm.hidden = false;
    fade();
  }

  function pass(notes = []) {
    alarm.hidden = true;
    if (warnings.dataset.said !== String(notes)) fill(warnings, ...folded(notes));
    warnings.dataset.said = String(notes);
    fade();
  }

  /** Take away an error whose input has changed since, and keep any warnings. */
  function mend() {
    alarm.hidden = true;
    fade();
  }

  /** Say whether the settings are no longer those of the results, and what to do then. */
  function outdate(isOutdated, advice) {
    outdated.textContent = isOutdated
      ? `The settings have changed since this result. ${advice}`
      : "";
    outdated.hidden = !isOutdated;
    fade();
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
      reveal(alarm);
    }
    busy(false);
  }

  const root = div("status", alarm, outdated, warnings, spinner);
  return { root, fail, pass, mend, outdate, busy, attempt };
}

export function sameCommand(command) {
  const head = div(
    "controls",
    "The same from a terminal:",
    copyButton(() => command),
  );
  return command && div("command quiet", head, el("pre", { tabIndex: 0 }, command));
}
