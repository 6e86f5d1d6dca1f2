// A played hand on a drawn table, a scene at a time, with each of the player's marks in its place.
import { faces } from "./cards.js";
import { button, div, el, fill, note } from "./dom.js";
import { felt } from "./felt.js";
import { fixed } from "./format.js";
import { part } from "./glossary.js";

const GRADES = {
  mistake: { sign: "✗", words: "A mistake" },
  doubt: { sign: "?", words: "In doubt" },
  sound: { sign: "✓", words: "Sound" },
  close: { sign: "≈", words: "Too close to call" },
  unmarked: { sign: "–", words: "No mark" },
};
const STREETS = { preflop: "Preflop", flop: "Flop", turn: "Turn", river: "River", end: "The end" };

/**
 * @param {(block: any) => Node} drawBlock
 * @param {(scene: number) => void} [onStep]
 * @param {(decision: number) => Node} [toolsFor] What else can be done with a marked decision.
 */
export function replayer(drawBlock, onStep = () => {}, toolsFor = undefined) {
  let [hand, at] = [/** @type {any} */ (null), 0];
  /** @type {any[] | null} Null until they have come. */
  let marks = null;
  /** @type {number[]} The scenes in which the player acts. */
  let decisions = [];
  /** @type {HTMLButtonElement[]} */
  let steps = [];
  const [table, story, mark] = [felt(), div("replay-story"), div("replay-mark")];
  const said = el("p", { className: "replay-said", role: "status" });
  const moves = {
    Home: ["Start", "The first post", () => 0],
    ArrowLeft: ["←", "Step back", () => at - 1],
    ArrowRight: ["→", "Step on", () => at + 1],
    End: ["End", "The end", () => steps.length - 1],
    n: ["Your turn →", "Your next decision", () => decisions.find((one) => one > at)],
  };
  const keys = Object.values(moves).map(([sign, name, to]) =>
    Object.assign(
      button(sign, () => go(/** @type {Function} */ (to)())),
      { title: name, ariaLabel: name },
    ),
  );
  const controls = div("controls replay-keys", ...keys);
  const root = part("", div("replay", div("", table.root, controls, said), div("", story, mark)));

  addEventListener("keydown", (event) => {
    const isTyping = /** @type {HTMLElement} */ (event.target).matches("input, select, textarea");
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!root.offsetParent || isTyping || isTaken || !(event.key in moves)) return;
    event.preventDefault();
    go(moves[event.key][2]());
  });

  function go(scene) {
    if (!hand.scenes[scene]) return;
    show(scene);
    onStep(scene);
  }

  function inWords({ player, said, dealt }) {
    if (dealt) return faces(dealt);
    return player === null ? said[0].toUpperCase() + said.slice(1) : `${nameOf(player)} ${said}`;
  }

  const nameOf = (player) => hand.seats[player].seat;

  function drawStory() {
    const rows = new Map();
    steps = hand.scenes.map((scene, place) => {
      const isLast = place === hand.scenes.length - 1;
      const step = button(isLast ? "Who wins" : inWords(scene), () => go(place), "small");
      const own = marks?.[decisions.indexOf(place)];
      step.classList.toggle("own", decisions.includes(place));
      if (own) {
        const lost = own.grade === "mistake" ? ` ${fixed(own.lost, 2)}` : "";
        step.classList.add(own.grade);
        step.append(
          el("b", { title: GRADES[own.grade].words }, ` ${GRADES[own.grade].sign}${lost}`),
        );
      }
      rows.set(scene.street, [...(rows.get(scene.street) ?? []), step]);
      return step;
    });
    const row = ([street, own]) => [el("small", {}, STREETS[street]), div("line-so-far", ...own)];
    fill(story, ...[...rows].flatMap(row));
  }

  function drawMark() {
    const number = decisions.indexOf(at);
    const own = marks?.[number];
    mark.className = `replay-mark ${own?.grade ?? ""}`;
    mark.hidden = !decisions.length || marks?.length === 0;
    if (number < 0) return fill(mark, note("Step to one of your decisions for its mark."));
    if (!own) return fill(mark, note("Its mark is on the way."));
    const lost = own.grade === "mistake" ? `: it loses ${fixed(own.lost, 2)} bb` : "";
    const [title, ...details] = own.details;
    fill(
      mark,
      el("h3", {}, GRADES[own.grade].words + lost),
      ...own.blocks.map(drawBlock),
      own.grade !== "unmarked" && toolsFor?.(number),
      title && el("details", {}, el("summary", {}, title.text), ...details.map(drawBlock)),
    );
  }

  /** @param {number} scene */
  function show(scene, isNew = false) {
    if (scene === at && !isNew) return;
    at = hand.scenes[scene] ? scene : 0;
    table.draw(hand, hand.scenes[at]);
    const { street, dealt } = hand.scenes[at];
    fill(said, dealt && `${STREETS[street]}: `, inWords(hand.scenes[at]));
    for (const [place, step] of steps.entries()) step.ariaCurrent = place === at ? "step" : null;
    for (const [k, [, , to]] of Object.values(moves).entries()) {
      const there = /** @type {Function} */ (to)();
      keys[k].ariaDisabled = String(!hand.scenes[there] || there === at);
    }
    keys[4].hidden = !decisions.length;
    drawMark();
  }

  function setMarks(latest) {
    marks = latest;
    drawStory();
    show(at, true);
  }

  function draw(latest, scene = 0) {
    [hand, at] = [latest, scene];
    const isOwn = ({ player, move }) => move && player === hand.hero;
    decisions = [...hand.scenes.keys()].filter((place) => isOwn(hand.scenes[place]));
    setMarks(hand.marks ?? null);
  }

  /** Return the scene of the decision that loses most on a street. */
  function costliestOn(street) {
    const lost = (scene) => marks?.[decisions.indexOf(scene)]?.lost ?? 0;
    const own = decisions.filter((scene) => hand.scenes[scene].street === street);
    return own.toSorted((one, other) => lost(other) - lost(one))[0] ?? 0;
  }

  const streetOf = (decision) => hand.scenes[decisions[decision]].street;

  return { root, draw, show, setMarks, costliestOn, streetOf };
}
