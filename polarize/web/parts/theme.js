import { button } from "./dom.js";

const KEY = "polarize-theme";

/** A page in a mail preview may have no storage, and then forgets its theme. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function themeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const set = (theme) => {
    dataset.theme = theme;
    toggle.textContent = theme === "dark" ? "Light" : "Dark";
  };
  const toggle = button("", () => {
    set(dataset.theme === "dark" ? "light" : "dark");
    stored((storage) => storage.setItem(KEY, dataset.theme));
  });
  const follow = () =>
    set(stored((storage) => storage.getItem(KEY)) ?? (system.matches ? "dark" : "light"));
  system.onchange = follow;
  follow();
  return Object.assign(toggle, { id: "theme", title: "Switch the theme" });
}
