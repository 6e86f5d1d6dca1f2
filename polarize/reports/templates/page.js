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

