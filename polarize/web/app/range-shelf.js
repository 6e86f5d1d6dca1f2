// Ranges to and from elsewhere: presets, the user's named ranges, and other tools.
import { button, copyButton, div, el, fill, note } from "../parts/dom.js";
import { get, post } from "./api.js";

const TOOLS = {
  pio: "PioSOLVER",
  gtowizard: "GTO Wizard",
  flopzilla: "Flopzilla, GTO+",
  stove: "Equilab, PokerStove",
  upi: "UPI",
  grid: "a spreadsheet",
  json: "JSON",
};

/**
 * @param {{presets: string[], formats: string[]}} start
 * @param {() => string} text
 * @param {(text: string) => void} onPick
 * @param {ReturnType<typeof import("./status.js").statusBox>} status
 */
export function rangeShelf({ presets, formats }, text, onPick, status) {
  const mine = el("optgroup", { label: "Yours" });
  const theirs = el(
    "optgroup",
    { label: "Presets (model-made)" },
    ...presets.map((name) => new Option(name)),
  );
  const load = el("select", { ariaLabel: "Load a range" }, new Option("Load…", ""), mine, theirs);
  load.onchange = () => {
    if (load.value) onPick(load.value);
    load.value = "";
  };
  const [where, problems] = [note(), div("")];

  function list(answer) {
    const options = Object.entries(answer.named).map(([name, held]) => new Option(name, held));
    if (mine.textContent !== options.map(({ text }) => text).join("")) fill(mine, ...options);
    for (const [k, option] of [...mine.querySelectorAll("option")].entries())
      option.value = options[k].value;
    where.textContent = `Named ranges are kept in ${answer.file}.`;
    fill(problems, ...answer.problems.map((text) => el("p", { className: "warning" }, text)));
    return answer;
  }

  // Another editor may have named one since.
  const refresh = () => get("range/named").then(list, status.fail);
  load.onpointerenter = load.onfocus = refresh;

  const name = el("input", { type: "text", placeholder: "A name", ariaLabel: "The range's name" });
  const keeper = button("Keep", () => keep(text(), "Kept"));
  name.oninput = warnOfReplacing;
  name.onfocus = () => refresh().then(warnOfReplacing);
  function warnOfReplacing() {
    const isTaken = [...mine.querySelectorAll("option")].some(
      (one) => one.text === name.value.trim(),
    );
    keeper.textContent = isTaken ? "Replace" : "Keep";
  }
  const keep = (held, said) =>
    status.attempt(async () => {
      list(await post("range/named", { name: name.value, text: held }));
      warnOfReplacing();
      where.prepend(`${said} “${name.value}”. `);
    });
  const tools = Object.entries(TOOLS).filter(([format]) => formats.includes(format));
  const tool = el(
    "select",
    { ariaLabel: "Tool" },
    ...tools.map(([format, words]) => new Option(words, format)),
  );

  async function converted() {
    try {
      const answer = await post("range/convert", { text: text(), to: tool.value });
      status.pass();
      return answer.text;
    } catch (error) {
      status.fail(error);
      throw error;
    }
  }

  const more = el(
    "details",
    {},
    el("summary", {}, "Name it, or copy it"),
    div(
      "controls",
      name,
      keeper,
      button("Forget", () => keep(null, "Forgot")),
    ),
    where,
    div("controls", copyButton(converted, "Copy for"), tool),
  );
  return { load, more: div("", problems, more) };
}
