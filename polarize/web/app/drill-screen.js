// Play hands against a solution or a table.
import { button, choices, div, el, note } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { digest, studyOf } from "./address.js";
import { Failure, follower, get, post } from "./api.js";
import { boardPicker, lackOf, spotPicker } from "./board-picker.js";
import { drillTable } from "./drill-table.js";
import { selectField, textField } from "./fields.js";
import { statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const DEFAULTS = { game: "table", players: "6", stack: "100", board: "Kh8h4s", spot: "btn-vs-bb" };
const GAMES = ["table", "flop"];
const SEATS = ["utg", "utg1", "utg2", "lj", "hj", "co", "btn", "sb", "bb"];
const WELCOME =
  "Pick a game and press Deal. To drill your own ranges or tree, solve them in Solve or Table, and press “Drill from here” there.";

export function drillScreen(start) {
  const study = studyOf("drill", DEFAULTS);
  // What Solve or Table sent gives way to any other choice of game.
  const own = { solution: "", table: "", line: "", cards: "", about: "", seats: "", focus: "" };
  const games = choices("Game", ["Before the flop", "After the flop"], (place) =>
    study.set({ ...own, seat: "", game: GAMES[place] }),
  );
  const spots = spotPicker(start.spots, (spot) =>
    study.set({ spot: Object.keys(start.spots).find((name) => start.spots[name] === spot) ?? "" }),
  );
  const cards = boardPicker((board) => study.set({ board }));
  const counts = Object.fromEntries([2, 3, 4, 5, 6].map((count) => [count, String(count)]));
  const players = selectField(study, "players", "Players", counts, () => ({ seat: "" }));
  const stack = textField(study, "stack", "Stacks, bb");
  const seat = selectField(study, "seat", "Your seat", {});
  const seed = textField(study, "seed", "Seed");
  const plain = selectField(study, "plain", "Plain folds and checks", {
    "": "skip them",
    asked: "ask them",
  });
  const [ofATable, ofAFlop] = [div("fields", players.root, stack.root), div("")];
  ofAFlop.append(spots.root, cards.root);
  const caveat = el("p", { className: "quiet fast" });
  const [sent, welcome] = [el("p", { className: "setting" }), part("", note(WELCOME))];
  const table = drillTable(send);
  const status = statusBox(table.root);
  const solving = taskPanel(deal, status, table.root, () => study.set({ task: "" }, "amend"));
  const follow = follower("drill/question", onQuestion, status);
  table.root.hidden = true;

  function settings() {
    const { drill, dealt, task, used, ...others } = study.all;
    return digest(Object.entries(others).sort());
  }

  function begin() {
    const { game, board, spot, players, stack, solution, table } = study.all;
    if (solution || table) return deal({ solution, table });
    const { ranges, pot, stack: behind } = start.spots[spot];
    const flop = { board, oop: ranges[0], ip: ranges[1], pot: String(pot), stack: String(behind) };
    const solve = () => {
      if (game === "table") return post("table/solve", { settings: { players, stack } });
      return lackOf(board) ? Promise.reject(lackOf(board)) : post("solve", { ...flop, fast: true });
    };
    solving.begin(solve, (task) => study.set({ task, drill: "" }));
  }

  function deal({ solution = "", table = "", stopped = false }) {
    if (stopped) {
      study.set({ task: "" }, "amend");
      return status.fail(new Failure("It was stopped, so nothing is dealt. Press Deal to go on."));
    }
    const { line, cards, seat, seed, plain, focus } = study.all;
    const form = { solution, table, line, cards, seat, seed, focus, skips_plain: !plain };
    return status.attempt(async () => {
      const answer = await post("drill/start", form);
      study.set({ drill: answer.drill, used: answer.seed, dealt: settings(), task: "" }, "amend");
      return answer;
    });
  }

  function onQuestion(state) {
    status.pass(state.warnings);
    table.root.hidden = false;
    caveat.textContent = state.caveat;
    table.begin(state);
  }

  async function send(choice, answers) {
    try {
      const found = await post("drill/answer", { drill: study.all.drill, answers, choice });
      status.pass(found.warnings);
      return found;
    } catch (error) {
      status.fail(error);
      return null;
    }
  }

  /** Each seat's value and name. */
  function seats() {
    const { game, players, spot, seats } = study.all;
    if (seats) return seats.split(",").map((pair) => pair.split("="));
    if (game === "flop")
      return start.spots[spot].seats.map((name, k) => [["oop", "ip"][k], name.toUpperCase()]);
    const names = players === "6" ? ["utg", ...SEATS.slice(-5)] : SEATS.slice(-Number(players));
    return names.map((name) => [name, name.toUpperCase()]);
  }

  function show() {
    const { game, board, spot, about, drill, dealt, task, used, auto } = study.all;
    if (auto) {
      study.set({ auto: "" }, "amend");
      return begin();
    }
    games.mark(about ? -1 : GAMES.indexOf(game));
    [ofATable.hidden, ofAFlop.hidden] = GAMES.map((one) => Boolean(about) || one !== game);
    [sent.textContent, sent.hidden] = [about ?? "", !about];
    spots.show(start.spots[spot]?.ranges ?? [], start.spots[spot]?.pot, start.spots[spot]?.stack);
    cards.show(board);
    const each = [["", "any"], ...seats()].map(([value, name]) => new Option(name, value));
    seat.select.replaceChildren(...each);
    for (const field of [players, stack, seat, plain]) field.show();
    seed.show(used ?? "any");
    welcome.hidden = Boolean(drill || task || about);
    table.root.hidden ||= !drill;
    caveat.hidden = !drill;
    status.outdate(drill && dealt !== settings(), "Press Deal to start again with them.");
    solving.watch(task);
    follow(drill ? { drill } : null);
  }

  const setup = part(
    "",
    games.root,
    sent,
    ofATable,
    ofAFlop,
    div("fields", seat.root, plain.root, seed.root),
    div("controls", button("Deal", begin, "main")),
  );
  const results = div(
    "results",
    div("notices", status.root),
    solving.root,
    welcome,
    table.root,
    caveat,
    table.scores,
  );
  get("drill/score").then(({ score, warnings }) => {
    if (study.all.drill) return;
    table.showScore(score);
    status.pass(warnings);
  }, status.fail);
  return { root: div("screen drill", div("inputs", setup), results), show };
}
