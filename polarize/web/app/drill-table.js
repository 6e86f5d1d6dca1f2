// One question of a drill, its mark, and the score.
import { faces, split } from "../parts/cards.js";
import { actionColours } from "../parts/colours.js";
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { amount, fixed } from "../parts/format.js";
import { part } from "../parts/glossary.js";
import { plainTable } from "../parts/table.js";

const KEYS = "Keys: 1 to 9, or F, X, C, B and R, to answer; Enter or Space for the next.";
const LETTERS = { f: ["fold"], x: ["check"], c: ["call"], b: ["bet"], r: ["raise", "allin"] };
const STREETS = ["Flop", "Turn", "River"];

/** @param {(choice: number, answers: number) => Promise<any>} send It gives the mark and what follows. */
export function drillTable(send) {
  let [asked, coming, isWaiting] = /** @type {any[]} */ ([null, null, false]);
  const [cards, story, stakes] = [div("drill-cards"), el("ol", { className: "story" }), el("p")];
  const options = el("div", { className: "actions", role: "group", ariaLabel: "Your choices" });
  const [mark, tally, byKind] = [el("div", { role: "status" }), note(), div("")];
  const table = part("", tally, cards, story, stakes, options, mark, note(KEYS));
  table.classList.add("drill-table");
  const scores = part("Your score by kind of spot, over all drills", byKind);
  scores.hidden = true;

  function ask(state) {
    [asked, coming] = [state, null];
    const { seat, hand, board, pot, to_call: toCall, behind, choices } = state.question;
    const slots = (some) => div("slots", ...split(some).map((card) => div("slot", faces(card))));
    fill(
      cards,
      div("", el("small", {}, `You, ${seat}`), slots(hand)),
      board && div("", el("small", {}, "The board"), slots(board)),
    );
    const streets = state.question.story;
    const first = split(board).length - 2 - streets.length;
    const told = streets.map((said, k) =>
      el("li", {}, el("b", {}, `${STREETS[first + k] ?? "Preflop"}: `), said || "you are first"),
    );
    fill(story, ...told);
    const price = toCall ? `, ${amount(toCall)} to call` : "";
    stakes.textContent = `Pot ${amount(pot)} bb${price}, ${amount(behind)} behind.`;
    const colours = actionColours(choices);
    const buttons = choices.map(({ name }, k) => {
      const key = el("span", { className: "key" }, `key ${k + 1}`);
      const label = el("span", {}, el("b", {}, name), el("small", {}, key));
      const one = button(label, () => answer(k));
      one.style.background = colours[k];
      return one;
    });
    fill(options, ...buttons);
    fill(mark);
    showTally(state, state.hands);
  }

  function showTally({ tally: { answers, mistakes, lost }, score }, hands) {
    const right = `${answers - mistakes} of ${answers} right, ${fixed(lost, 2)} bb lost`;
    tally.textContent = `Hand ${hands}${answers ? `. So far ${right}.` : ""}`;
    showScore(score);
  }

  function showScore(score) {
    scores.hidden = !score.rows.length;
    fill(byKind, plainTable(score), note("The kinds that cost you most are dealt more often."));
  }

  async function answer(choice) {
    if (coming || isWaiting) return;
    isWaiting = true;
    const before = asked;
    const found = await send(choice, asked.tally.answers);
    isWaiting = false;
    if (!found || asked !== before) return;
    coming = found;
    const { verdict, is_wrong: isWrong, choices, why, ending } = found.mark;
    for (const [k, one] of [...options.querySelectorAll("button")].entries()) {
      fill(one.querySelector("small"), choices[k]);
      [one.ariaDisabled, one.ariaPressed] = ["true", String(k === choice)];
    }
    const next = button(ending ? "Next hand" : "Go on", () => ask(found), "main");
    const said = el("p", { className: `verdict ${isWrong ? "wrong" : "right"}` }, verdict);
    fill(mark, said, el("p", { className: "why" }, why), ending && note(ending), next);
    showTally(found, before.hands);
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  }

  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const isBusy = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (!asked || !table.offsetParent || isBusy || target.matches("input, select, textarea"))
      return;
    if (coming && ["Enter", " "].includes(event.key) && !target.closest("button, summary")) {
      event.preventDefault();
      return ask(coming);
    }
    const moves = LETTERS[event.key.toLowerCase()] ?? [];
    const place = /^[1-9]$/.test(event.key)
      ? Number(event.key) - 1
      : asked.question.choices.findIndex(({ action }) => moves.includes(action));
    if (asked.question.choices[place]) answer(place);
  });

  function begin(state) {
    ask(state);
    /** @type {HTMLElement} */ (document.activeElement).blur();
    reveal(table);
  }

  return { root: table, scores, begin, showScore };
}
