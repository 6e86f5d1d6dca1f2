// Set a villain and sizes, paint an answer, and have it marked.
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { go, studyOf } from "./address.js";
import { Failure, follower, post, upload } from "./api.js";
import { editorTabs } from "./editor-tabs.js";
import { fileButton, saveText, selectField, takeDrops, textField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";

const SPOTS = {
  sb: "You are the small blind",
  push: "Push or fold, in the small blind",
  btn: "You are the button",
};
const PUSH_OR_FOLD = {
  spot: "sb",
  "preset villain": "equilibrium",
  "game stack": "10",
  "game open_to": "allin",
};
const SEATS = { sb: { villain: "Big blind" }, btn: { sb: "Small blind", bb: "Big blind" } };
const VILLAINS = { example: "The article's example", homework: "The article's homework, rebuilt" };
const COSTS = {
  ante: ["ante", 0],
  rake: ["rake", 0],
  rake_cap: ["rake cap", ""],
  realization: ["realization", 1],
};
const HELP =
  "It folds to you. Paint the hands for each decision; a weight is a share of all that hand's deals.";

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
  /** @type {{file: File, needs: string | null} | null} An exercise that names another file. */
  let waiting = null;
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
    return { spot: study.all.spot, seats, game: study.under("game") };
  }

  function paper() {
    const { student, asked } = study.all;
    return { ...sheet(), student, asked: asked?.split(","), answers: study.under("answer") };
  }

  function showEditors() {
    if (!exercise) return;
    const seats = Object.entries(exercise.villains);
    const whose = (seat) => (seats.length > 1 ? `${seat.toUpperCase()} ` : "");
    villains.show(
      seats.flatMap(([seat, ranges]) =>
        ranges.map(([action, words, usual]) => ({
          key: `${seat} ${action}`,
          name: capital(whose(seat) + words),
          usual,
        })),
      ),
    );
    const asked = study.all.asked?.split(",");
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

  /** @param {File[]} files */
  function open(files) {
    status.attempt(async () => {
      for (const file of files) await upload("preflop/companion", file);
      const texts = await Promise.all(files.map((file) => file.text()));
      const isAwaited = files.some(({ name }) => name === waiting?.needs);
      const file =
        isAwaited && waiting
          ? waiting.file
          : (files.find((_, k) => texts[k].includes("[answers")) ?? files[0]);
      try {
        go("preflop", (await upload("preflop/file", file)).study);
        waiting = null;
        markStatus.pass();
      } catch (error) {
        waiting = error instanceof Failure ? { file, needs: error.token } : null;
        throw error;
      }
    });
  }

  function show() {
    const { spot: name, shown } = study.all;
    spot.value = chosenSpot();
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
    terms,
    status.root,
  );
  const buttons = div(
    "controls",
    button("Mark my answer", () => ask("mark"), "main"),
    button("Show the best play", () => ask("best")),
    button("Save the exercise and your answer", save),
  );
  const answer = part(
    "Your answer",
    note(HELP),
    answers.root,
    student.root,
    buttons,
    saveStatus.root,
  );
  const root = div(
    "",
    div("thirds", game, part("The villain's ranges", villains.root), answer),
    results,
  );
  takeDrops(game, open);
  return { root, show };
}
