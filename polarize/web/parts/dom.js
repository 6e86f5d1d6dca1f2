// Text enters the page only through append, so a user's words are never read as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} properties
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  fill(node, ...children);
  return node;
}

/** Replace a node's children, leaving out any that are false or missing. */
export function fill(node, ...children) {
  node.replaceChildren(...children.filter(Boolean));
}

/** Setting the same text again would have a whole grid laid out. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function div(className, ...children) {
  return el("div", { className }, ...children);
}

export function note(text = "") {
  return el("p", { className: "quiet" }, text);
}

export function button(label, onclick, className = "") {
  return el("button", { type: "button", onclick, className }, label);
}

/** Scroll to a node, unless its start is well in view already. */
export function reveal(node) {
  const { top, bottom, left } = node.getBoundingClientRect();
  const seen = document.elementFromPoint(left + 8, top + 8);
  const hasRoom = bottom <= innerHeight || top < innerHeight / 3;
  if (!hasRoom || !node.contains(seen)) node.scrollIntoView({ block: "start" });
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label
 * @param {string[]} names
 * @param {(place: number) => void} onPick
 */
export function choices(label, names, onPick) {
  const buttons = names.map((name, place) => button(name, () => onPick(place)));
  const root = el("div", { className: "choices", role: "group", ariaLabel: label }, ...buttons);
  function mark(chosen) {
    for (const [place, one] of buttons.entries()) one.ariaPressed = String(place === chosen);
  }
  return { root, buttons, mark };
}

/** @param {() => string | Promise<string>} text */
export function copyButton(text, label = "Copy") {
  const node = button(label, async () => {
    try {
      await copy(text());
      node.textContent = "Copied";
    } catch {
      node.textContent = "Not copied";
    }
    setTimeout(() => fill(node, label), 1500);
  });
  node.className = "small";
  return node;
}

/** Safari lets a click copy text that is still on its way only as a promised item. */
function copy(text) {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  const blob = text.then((found) => new Blob([found], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Give the buttons of some `choices` new names, and hide those that are left over. */
export function nameChoices({ buttons }, names) {
  for (const [place, one] of buttons.entries()) {
    one.textContent = names[place] ?? "";
    one.hidden = place >= names.length;
  }
}
