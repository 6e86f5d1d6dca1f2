// Starts a page that stands alone.
import { report } from "./report.js";
import { themeButton } from "./theme.js";

const blocks = JSON.parse(document.getElementById("blocks")?.textContent ?? "[]");
document.querySelector("header")?.append(themeButton());
document.querySelector("main")?.append(report(blocks));
