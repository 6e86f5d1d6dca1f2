// Starts the app, and shows the screen that the address names.
import { choices, fill } from "../parts/dom.js";
import { themeButton } from "../parts/theme.js";
import { go, undo, watchAddress } from "./address.js";
import { get } from "./api.js";
import { boardScreen } from "./board-screen.js";
import { drillScreen } from "./drill-screen.js";
import { handsScreen } from "./hands-screen.js";
import { preflopScreen } from "./preflop-screen.js";
import { solveScreen } from "./solve-screen.js";
import { tableScreen } from "./table-screen.js";
import { taskChip } from "./task.js";

const SCREENS = {
  board: boardScreen,
  solve: solveScreen,
  table: tableScreen,
  hands: handsScreen,
  drill: drillScreen,
  preflop: preflopScreen,
};
const names = Object.keys(SCREENS);
const titles = names.map((name) => name[0].toUpperCase() + name.slice(1));

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const [tabs, chip] = [choices("Screens", titles, (place) => go(names[place])), taskChip()];
document.querySelector("header")?.append(tabs.root, chip.root, themeButton());

document.body.append(undo.root);

// A file that misses its place would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(
    name,
    (event) => event.target instanceof HTMLTextAreaElement || event.preventDefault(),
  );
}

const start = await get("start");
const made = new Map();
const isFresh = !location.hash;
let tasks = "";

watchAddress((asked) => {
  const name = names.includes(asked) ? asked : names[0];
  if (!made.has(name)) made.set(name, SCREENS[name](start));
  const screen = made.get(name);
  if (main.firstChild !== screen.root) {
    fill(main, screen.root);
    scrollTo(0, 0);
  }
  tabs.mark(names.indexOf(name));
  document.title = `${titles[names.indexOf(name)]} · polarize`;
  screen.show();
  const latest = `${name} ${location.hash.match(/\b(task|split|simplify|counter|leaks)=\w+/g)}`;
  if (latest !== tasks) chip.look();
  tasks = latest;
});

if (isFresh && start.study.screen) go(start.study.screen, { ...start.study, screen: "" }, "amend");
