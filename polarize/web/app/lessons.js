// What a solution teaches at one node: why a hand plays so, a simple rule, and a counter.
import { faces } from "../parts/cards.js";
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { follower, upload } from "./api.js";
import { fileButton, labelled, selectField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";
import { heldResult } from "./task.js";

const LINES = Object.fromEntries([1, 2, 3, 4, 5, 6, 8].map((count) => [count, String(count)]));
const WHERE = { oop: "out of position", mid: "in the middle", ip: "in position" };
const leanHelp = (seat) =>
  `One habit a line: "${seat} flop fold +15" is 15 points more folds at each such node, and "${seat} river bet 30%" sets it. Locks on the villain count too. The counter starts with the street that is shown.`;

/**
 * The reasons for one of a class's combos, beside the grid.
 * @param {() => object} place
 * @param {() => string | undefined} likeliest The combo to start with, if the class has it.
 */
export function whyPanel(place, likeliest) {
  let [hand, offered, isAskedFor] = ["", "", false];
  const [picker, said] = [div("controls"), div("")];
  const status = statusBox(said);
  const root = div("why", picker, status.root, said);
  root.hidden = true;
  const follow = follower(
    "why",
    ({ blocks }) => {
      status.pass();
      fill(said, ...report(blocks.slice(1)).querySelectorAll(".flow > *"));
      if (isAskedFor) root.scrollIntoView({ block: "nearest" });
      isAskedFor = false;
    },
    { ...status, busy: () => {} },
  );

  /** @param {string[]} hands The actor's, in the class that is pinned. */
  function show(hands, isPicked = false) {
    isAskedFor ||= isPicked;
    if (!hands.includes(hand)) hand = hands.find((one) => one === likeliest()) ?? hands[0] ?? "";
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
  const held = heldResult(study, name, {
    request,
    draw: ({ blocks, command }, result) => fill(result, report(blocks), sameCommand(command)),
    advice: `Press “${title}” again.`,
  });
  const form = part(title, ...controls, div("controls", button(title, held.run, "main")));
  return { ...held, root: div("lesson", form, held.root), form };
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

  const [hero, help] = [selectField(study, "hero", "You are", WHERE), note()];
  /** @type {Record<string, string>} Whom to name in an example, for each seat of the hero's. */
  let villains = {};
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
    help,
    div("fields", hero.root, fileButton("Open a profile", open)),
    opening.root,
    labelled("The villain's leans", leans),
  );

  function show() {
    lines.show(study.all.rules ?? "5");
    hero.show(study.all.hero ?? "ip");
    if (document.activeElement !== leans) leans.value = study.all.leans ?? "";
    const villain = villains[hero.select.value] ?? "OOP";
    leans.placeholder = `${villain} ${study.all.mid ? "flop" : "any"} fold +15`;
    help.textContent = leanHelp(villain);
    rule.show();
    counter.show();
  }

  function toLeans() {
    reveal(counter.form);
    leans.focus({ preventScroll: true });
  }

  /** @param {string[]} seats Those of the solution on show, and then what each is called. */
  function setSeats(seats, names) {
    villains = Object.fromEntries(seats.map((seat, place) => [seat, names.at(place ? 0 : -1)]));
    for (const option of hero.select.options) {
      const name = names[seats.indexOf(option.value)];
      option.hidden = option.disabled = !name;
      option.text = [name, WHERE[option.value]].filter(Boolean).join(", ");
    }
    show();
  }

  return { root: div("", rule.root, counter.root), show, setSeats, simplify: rule.run, toLeans };
}
