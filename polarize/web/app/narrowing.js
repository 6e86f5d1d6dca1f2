// Click kinds of hand to narrow a range, street by street.
import { button, choices, div, el, fill, note } from "../parts/dom.js";
import { amount } from "../parts/format.js";

export const STREETS = ["flop", "turn", "river"];

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {string[][]} ladders The made hands and the draws, each from the best down.
 */
export function narrowing(study, ladders) {
  let [player, called, street, streets] = ["hero", "", "", /** @type {any} */ ({})];
  const picker = choices("Street", ["Flop", "Turn", "River"], (place) => {
    street = STREETS[place];
    show(player, called, streets);
  });
  const orBetter = el("input", { type: "checkbox", autocomplete: "off" });
  const [title, kept, list] = [el("h2"), note(), div("kinds")];
  const typed = el("input", {
    type: "text",
    ariaLabel: "Filter",
    autocomplete: "off",
    spellcheck: false,
  });
  typed.placeholder = "or type: top 30%";
  const key = () => `${player} ${street}`;
  typed.oninput = () => study.set({ [key()]: typed.value.trim() }, "amend");
  const terms = () =>
    (study.all[key()] ?? "")
      .split(",")
      .map((term) => term.trim())
      .filter(Boolean);

  /** The kinds that a term stands for: top-pair+ is top pair and all above it. */
  function kindsIn(term) {
    const ladder = ladders.find((kinds) => term.endsWith("+") && kinds.includes(term.slice(0, -1)));
    return ladder ? ladder.slice(0, ladder.indexOf(term.slice(0, -1)) + 1) : [term];
  }

  function toggled(name) {
    if (terms().flatMap(kindsIn).includes(name)) {
      const left = terms().filter((term) => term !== `${name}+`);
      const spelled = left.flatMap((term) => (kindsIn(term).includes(name) ? kindsIn(term) : term));
      return spelled.filter((term) => term !== name);
    }
    const added = orBetter.checked && ladders.flat().includes(name) ? `${name}+` : name;
    const isCovered = (term) => kindsIn(term).every((kind) => kindsIn(added).includes(kind));
    return [...terms().filter((term) => !isCovered(term)), added];
  }

  function kindKey({ name, kind, before, after }, most) {
    const isOn = terms().flatMap(kindsIn).includes(name);
    const figure = after < before - 1e-9 ? `${amount(after)} of ${amount(before)}` : amount(before);
    const one = button(name, () => study.set({ [key()]: toggled(name).join(", ") }), kind);
    one.append(el("span", {}, figure));
    one.style.backgroundSize = `${(100 * after) / most}% 100%, ${(100 * before) / most}% 100%`;
    return Object.assign(one, { name, ariaPressed: String(isOn) });
  }

  function show(who, name, found) {
    const names = Object.keys(found);
    if (names.length !== Object.keys(streets).length || !street) street = names.at(-1) ?? "";
    [player, called, streets] = [who, name, found];
    for (const [place, one] of picker.buttons.entries()) one.disabled = place >= names.length;
    picker.mark(STREETS.indexOf(street));
    title.textContent = `Narrow ${called}'s range`;
    if (document.activeElement !== typed) typed.value = study.all[key()] ?? "";
    if (!street) return;
    const { before, after, kinds } = streets[street];
    const count = `${amount(after)} of ${amount(before)} combos go on.`;
    kept.textContent = terms().length
      ? count
      : `Click the kinds of hand that go on from the ${street}.`;
    const focused =
      list.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    const most = Math.max(...kinds.map((kind) => kind.before));
    const groups = ["category", "draw", "trait"].map((sort) =>
      div("", ...kinds.filter(({ kind }) => kind === sort).map((kind) => kindKey(kind, most))),
    );
    const absent = terms().filter(
      (term) => /^[a-z-]{3,}$/.test(term) && !kinds.some(({ name }) => name === term),
    );
    const gone = absent.map((name) => kindKey({ name, kind: "", before: 0, after: 0 }, most));
    fill(list, ...groups, div("", ...gone));
    for (const one of list.querySelectorAll("button")) if (one.name === focused) one.focus();
  }

  return {
    root: div(
      "narrowing",
      title,
      div("controls", picker.root, el("label", {}, orBetter, "or better")),
      kept,
      list,
      typed,
      note("A combo draw also counts as each of its two draws here."),
    ),
    show,
  };
}
