// Set a villain and sizes, paint an answer, and have it marked.
import { button, div, el, fill, note } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { go, studyOf } from "./address.js";
import { Failure, follower, post, upload } from "./api.js";
import { editorTabs } from "./editor-tabs.js";
import { fileButton, saveButton, selectField, takeDrops, textField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";

const SPOTS = { sb: "You are the small blind", btn: "You are the button" };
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
  const study = studyOf("preflop", { spot: "sb", ...presets });
  const [villains, answers] = ["The villain's range", "Decision"].map((label) =>
    editorTabs(label, start, study),
  );
  const [terms, marks] = [div(""), div("")];
  const [status, markStatus] = [statusBox(), statusBox(marks)];
  let [exercise, shownSpot, marked] = [/** @type {any} */ (null), "", ""];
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
  spot.onchange = () => {
    putAside.set(study.all.spot, study.all);
    go("preflop", putAside.get(spot.value) ?? { spot: spot.value });
  };
  const student = textField(study, "student", "Your name, if you hand it in");

  function makeFields(name) {
    const seats = Object.entries(SEATS[name]).map(([seat, label]) => {
      const options =
        name === "sb" ? { ...VILLAINS, equilibrium: "The toughest: equilibrium" } : VILLAINS;
      const unpainted = () => study.without(seat);
      return selectField(study, `preset ${seat}`, label, options, unpainted);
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

  const paper = () => ({ ...sheet(), student: study.all.student, answers: study.under("answer") });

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
    answers.show(questions.map(([key, words]) => ({ key: `answer ${key}`, name: capital(words) })));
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

  async function ask(question, scrolls = true) {
    await markStatus.attempt(async () => {
      marked = JSON.stringify(paper());
      const answer = await post(`preflop/${question}`, paper());
      const save = div(
        "controls",
        saveButton("Save the exercise and your answer", "answer.toml", answer.paper),
      );
      fill(marks, report(answer.blocks, root), save, sameCommand(answer.command));
      study.set({ shown: question }, "amend");
      explain(root);
      if (scrolls) markStatus.root.scrollIntoView({ block: "start" });
      return answer;
    });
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
    spot.value = study.all.spot;
    if (shownSpot !== spot.value)
      [shownSpot, exercise, fields] = [spot.value, null, makeFields(spot.value)];
    for (const field of [...fields, student]) field.show();
    showEditors();
    follow(sheet());
    marks.hidden = !study.all.shown;
    if (study.all.shown && !marked) ask(study.all.shown, false);
    outdated.hidden = marks.hidden || marked === JSON.stringify(paper());
    marks.classList.toggle("stale", !outdated.hidden);
  }

  const outdated = el(
    "p",
    { className: "warning" },
    "Something has changed since this. Ask again.",
  );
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
  );
  const answer = part("Your answer", note(HELP), answers.root, student.root, buttons);
  const root = div(
    "",
    div("thirds", game, part("The villain's ranges", villains.root), answer),
    markStatus.root,
    outdated,
    marks,
  );
  takeDrops(game, open);
  return { root, show };
}
