// Text only ever enters the page through append, so a user's words are never read as HTML.
function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

document.getElementById("theme").onclick = () => {
  const style = document.documentElement.style;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : systemIsDark;
  style.colorScheme = isDark ? "light" : "dark";
};

for (const steps of document.querySelectorAll(".steps")) {
  const sections = [...steps.children];
  const buttons = sections.map((section, k) =>
    make("button", { type: "button", onclick: () => pick(k) },
      section.dataset.name + (section.className ? " !" : "")));
  function pick(chosen) {
    sections.forEach((section, k) => { section.hidden = k !== chosen; });
    buttons.forEach((button, k) => { button.ariaPressed = String(k === chosen); });
  }
  steps.prepend(make("div", { className: "controls" }, ...buttons));
  pick(0);
}
