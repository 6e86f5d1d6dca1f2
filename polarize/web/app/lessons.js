// What a solution teaches at one node: why a hand plays so, a simple rule, and a counter.
import { faces } from "../parts/cards.js";
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { digest } from "./address.js";
import { follower, post, upload } from "./api.js";
import { fileButton, labelled, selectField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const LINES = Object.fromEntries([1, 2, 3, 4, 5, 6, 8].map((count) => [count, String(count)]));
const LEAN_HELP =
  'One habit a line: "oop flop fold +15" is 15 points more folds at each such node, and "ip river bet 30%" sets it. Locks on the villain count too. The counter starts with the street that is shown.';

/** The reasons for one of a class's combos, beside the grid. */
export function whyPanel(place) {
  let [hand, offered] = ["", ""];
  const [picker, said] = [div("controls"), div("")];
  const status = statusBox(said);
  const root = div("why", picker, status.root, said);
  root.hidden = true;
  const follow = follower(
    "why",
    ({ blocks }) => {
      status.pass();
      fill(said, ...report(blocks.slice(1)).querySelectorAll(".flow > *"));
    },
    { ...status, busy: () => {} },
  );

  /** @param {string[]} hands The actor's, in the class that is pinned. */
  function show(hands) {
    if (!hands.includes(hand)) hand = hands[0] ?? "";
    root.hidden = !hand;
    if (offered !== hands.join()) {
      offered = hands.join();
      const pick = (one) => () => {
        hand = one;
        show(hands);
      };
      const keys = hands.map((one) => button(faces(one), pick(one), "small"));
      fill(picker, el("b", {}, "Why"), ...keys);
    }
    for (const [k, key] of [...picker.querySelectorAll("button")].entries())
      key.ariaPressed = String(hands[k] === hand);
    follow(hand ? { ...place(), hand } : null);
  }

  return { root, show };
}

/**
 * A form, and the report of the task that it starts. The study has the task under `name`.
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {() => object} request
 */
function lesson(study, name, title, request, ...controls) {
  const result = div("");
  const status = statusBox(result);
  const forget = () => study.set({ [name]: "", [`${name} for`]: "" }, "amend");
  const task = taskPanel(
    ({ blocks, command }) => fill(result, report(blocks), sameCommand(command)),
    status,
    result,
    forget,
  );
  const run = () =>
    task.begin(
      () => post(name, request()),
      (begun) => study.set({ [name]: begun, [`${name} for`]: digest(request()) }),
    );
  const form = part(title, ...controls, div("controls", button(title, run, "main")));

  function show() {
    const { [name]: begun, [`${name} for`]: asked } = study.all;
    if (String(begun) !== result.dataset.task) fill(result);
    result.dataset.task = begun;
    status.outdate(begun && asked !== digest(request()), `Press “${title}” again.`);
    task.watch(begun);
  }

  return { root: div("lesson", form, status.root, task.root, result), show, run, form };
}

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function lessons(study, place) {
  const lines = selectField(study, "rules", "Most lines in the rule", LINES);
  const rule = lesson(
    study,
    "simplify",
    "Simplify this node",
    () => ({ ...place(), rules: Number(study.all.rules ?? 5) }),
    note("The price of always betting or checking, and a rule of a few lines."),
    div("fields", lines.root),
  );

  const hero = selectField(study, "hero", "Hero seat: you are", {
    ip: "in position",
    mid: "in the middle",
    oop: "out of position",
  });
  const leans = el("textarea", { name: "leans", rows: 3, spellcheck: false });
  leans.oninput = () => study.set({ leans: leans.value }, "amend");
  const opening = statusBox();
  const open = (files) =>
    opening.attempt(async () => {
      const query = { solution: study.all.solution, hero_seat: study.all.hero ?? "ip" };
      study.replace({ leans: (await upload("profile", files[0], query)).leans });
    });
  const counter = lesson(
    study,
    "counter",
    "Counter this villain",
    () => ({ ...place(), hero_seat: study.all.hero ?? "ip", leans: study.all.leans ?? "" }),
    note(LEAN_HELP),
    div("fields", hero.root, fileButton("Open a profile", open)),
    opening.root,
    labelled("The villain's leans", leans),
  );

  function show() {
    lines.show(study.all.rules ?? "5");
    hero.show(study.all.hero ?? "ip");
    if (document.activeElement !== leans) leans.value = study.all.leans ?? "";
    leans.placeholder = `${study.all.hero === "oop" ? "ip" : "oop"} ${study.all.mid ? "flop" : "any"} fold +15`;
    rule.show();
    counter.show();
  }

  function toLeans() {
    reveal(counter.form);
    leans.focus({ preventScroll: true });
  }

  /** @param {string[]} seats Those of the solution on show. */
  function setSeats(seats) {
    for (const option of hero.select.options) option.hidden = !seats.includes(option.value);
  }

  return { root: div("", rule.root, counter.root), show, setSeats, simplify: rule.run, toLeans };
}
