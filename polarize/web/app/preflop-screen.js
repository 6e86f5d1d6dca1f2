// Set a villain and sizes, paint an answer, and have it marked.
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { facts, report } from "../parts/report.js";
import { go, studyOf } from "./address.js";
import { follower, post, upload } from "./api.js";
import { editorTabs } from "./editor-tabs.js";
import { fileButton, saveText, selectField, takeDrops, textField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";

const SPOTS = {
  sb: "You are the small blind",
  push: "Push or fold, in the small blind",
  btn: "You are the button",
  table: "An exercise at a table",
};
const PUSH_OR_FOLD = {
  spot: "sb",
  "preset villain": "equilibrium",
  "game stack": "10",
  "game open_to": "allin",
};
const SEATS = {
  sb: { villain: "Big blind" },
  btn: { sb: "Small blind", bb: "Big blind" },
  table: {},
};
const VILLAINS = { example: "The article's example", homework: "The article's homework, rebuilt" };
const COSTS = {
  ante: ["ante", 0],
  rake: ["rake", 0],
  rake_cap: ["rake cap", ""],
  realization: ["realization", 1],
};
const HELP = {
  table: "Paint the hands for each action. The hands that are left fold or check.",
  other:
    "It folds to you. Paint the hands for each decision; a weight is a share of all that hand's deals.",
};

const capital = (words) => words[0].toUpperCase() + words.slice(1);

export function preflopScreen(start) {
  const presets = { "preset villain": "example", "preset sb": "example", "preset bb": "homework" };
  const study = studyOf("preflop", { spot: "sb", ...presets }, (key) =>
    /^(answer|villain|sb|bb) /.test(key),
  );
  const [villains, answers] = ["The villain's range", "Decision"].map((label) =>
    editorTabs(label, start, study),
  );
  const [terms, marks] = [div(""), div("")];
  const [status, markStatus, saveStatus] = [statusBox(), statusBox(marks), statusBox()];
  let [exercise, shownSpot, marked, hasAsked] = [/** @type {any} */ (null), "", "", false];
  /** @type {{show: () => void}[]} */
  let fields = [];
  const spot = el(
    "select",
    { name: "spot", ariaLabel: "Spot" },
    ...Object.entries(SPOTS).map(([key, words]) => new Option(words, key)),
  );
  let waiting = ""; // an exercise that names a file which has yet to come
  const [help, about, opening] = [note(), el("p", { className: "origin" }), statusBox()];
  const putAside = new Map();
  const chosenSpot = () =>
    study.all.spot === "sb" && /^all.?in$/i.test(study.all["game open_to"])
      ? "push"
      : study.all.spot;
  spot.onchange = () => {
    const fresh = spot.value === "push" ? PUSH_OR_FOLD : { spot: spot.value };
    putAside.set(chosenSpot(), study.all);
    go("preflop", putAside.get(spot.value) ?? fresh);
  };
  const student = textField(study, "student", "Your name, if you hand it in");

  function makeFields(name) {
    if (name === "table") {
      fill(terms);
      return [];
    }
    const seats = Object.entries(SEATS[name]).map(([seat, label]) => {
      const options =
        name === "sb" ? { ...VILLAINS, equilibrium: "The toughest: equilibrium" } : VILLAINS;
      const menu = selectField(study, `preset ${seat}`, label, options, () => study.without(seat));
      menu.select.append(Object.assign(new Option("Your own ranges", "own"), { disabled: true }));
      const isPainted = () => Object.keys(study.under(seat)).length > 0;
      return { root: menu.root, show: () => menu.show(isPainted() ? "own" : undefined) };
    });
    const sizes = Object.entries({ ...start.preflop_sizes[name], ...COSTS }).map(
      ([key, [label, usual]]) => {
        const field = textField(
          study,
          `game ${key}`,
          capital(label) + (key.endsWith("_to") ? " to" : ""),
        );
        return { root: field.root, show: () => field.show(String(usual)) };
      },
    );
    const units = note(`Sizes are in big blinds${name === "sb" ? ", or allin" : ""}.`);
    fill(
      terms,
      ...seats.map(({ root }) => root),
      div("fields", ...sizes.map(({ root }) => root)),
      units,
    );
    return [...seats, ...sizes];
  }

  function sheet() {
    const seatOf = (seat) => [
      seat,
      { preset: study.all[`preset ${seat}`], ranges: study.under(seat) },
    ];
    const seats = Object.fromEntries(Object.keys(SEATS[study.all.spot]).map(seatOf));
    const asked = study.all.asked?.split(";");
    return {
      spot: study.all.spot,
      seats,
      game: study.under("game"),
      locks: study.under("lock"),
      asked,
    };
  }

  function paper() {
    return { ...sheet(), student: study.all.student, answers: study.under("answer") };
  }

  function showEditors() {
    answers.root.hidden = !exercise;
    if (!exercise) return;
    if (exercise.facts) fill(terms, facts(exercise.facts));
    const seats = Object.entries(exercise.villains);
    const whose = (seat) => (seats.length > 1 ? `${seat.toUpperCase()} ` : "");
    if (seats.length)
      villains.show(
        seats.flatMap(([seat, ranges]) =>
          ranges.map(([action, words, usual]) => ({
            key: `${seat} ${action}`,
            name: capital(whose(seat) + words),
            usual,
          })),
        ),
      );
    const asked = study.all.asked?.split(";");
    const questions = exercise.questions.filter(
      ([key, , isOptional]) => !isOptional || !asked || asked.includes(key.split(" ")[0]),
    );
    answers.show(
      questions.map(([key, words]) => ({ key: `answer ${key}`, name: capital(words), usual: "" })),
    );
  }

  const follow = follower(
    "preflop/exercise",
    (answer) => {
      status.pass(answer.warnings);
      exercise = answer;
      showEditors();
      explain(root);
    },
    status,
  );

  /** The best play does not depend on the answers, and so they need not be sound for it. */
  const formFor = (question) => (question === "best" ? sheet() : paper());

  function ask(question, isByClick = true) {
    return markStatus.attempt(async () => {
      const form = formFor(question);
      hasAsked = true;
      const answer = await post(`preflop/${question}`, form);
      marked = JSON.stringify(form);
      fill(marks, report(answer.blocks, root), sameCommand(answer.command));
      study.set({ shown: question }, "amend");
      explain(root);
      if (isByClick) reveal(results);
      return answer;
    });
  }

  function save() {
    saveStatus.attempt(async () =>
      saveText("answer.toml", (await post("preflop/paper", paper())).paper),
    );
  }

  /** @param {File[]} files An exercise, the files that it names, or both, in any order. */
  function open(files) {
    opening.attempt(async () => {
      const sent = [];
      for (const file of files) sent.push(await upload("preflop/companion", file));
      const answer = await post("preflop/open", { names: sent.map(({ name }) => name), waiting });
      waiting = answer.waiting ?? "";
      if (!answer.study) return { warnings: [answer.said] };
      // A villain that the exercise has read already is no new exercise.
      if (answer.is_villain && study.all.asked && sent.every((one) => !one.is_new))
        return { warnings: ["This exercise has that file already, so nothing has changed."] };
      go("preflop", answer.study);
      markStatus.pass();
      return answer;
    });
  }

  function show() {
    const { spot: name, shown } = study.all;
    spot.value = chosenSpot();
    spot.options[3].disabled = name !== "table" && !putAside.has("table");
    [about.textContent, about.hidden] = [study.all.about ?? "", !study.all.about];
    opponents.hidden = name === "table";
    help.textContent = HELP[name] ?? HELP.other;
    if (shownSpot !== name) [shownSpot, exercise, fields] = [name, null, makeFields(name)];
    for (const field of [...fields, student]) field.show();
    showEditors();
    follow(sheet());
    marks.hidden = !shown;
    if (shown && !hasAsked) ask(shown, false);
    markStatus.outdate(shown && marked && marked !== JSON.stringify(formFor(shown)), "Ask again.");
  }

  const results = div("", markStatus.root, marks);
  const game = part(
    "The game",
    div("controls", spot, fileButton("Open an exercise", open, { multiple: true })),
    opening.root,
    about,
    terms,
    status.root,
  );
  const buttons = div(
    "controls",
    button("Mark my answer", () => ask("mark"), "main"),
    button("Show the best play", () => ask("best")),
    button("Save the exercise and your answer", save),
  );
  const answer = part("Your answer", help, answers.root, student.root, buttons, saveStatus.root);
  const opponents = part("The villain's ranges", villains.root);
  const root = div("", div("thirds", game, opponents, answer), results);
  takeDrops(root, open);
  return { root, show };
}
