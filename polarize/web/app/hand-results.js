// A player's winnings, statistics and preflop ranges.
import { button, div, fill } from "../parts/dom.js";
import { report } from "../parts/report.js";
import { follower } from "./api.js";
import { saveText } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";

/** @param {ReturnType<typeof import("./hand-filters.js").handFilters>} filters */
export function handResults(filters) {
  let drawn = ""; // the request that is answered
  const body = div("");
  const status = statusBox();
  const request = () => ({ ...filters.whose(), ...filters.which() });

  function draw({ blocks, ranges, command, warnings }, form) {
    const save = button("Save your ranges", () => saveText("ranges.ini", ranges));
    status.pass(warnings);
    fill(body, report(blocks), ranges && div("controls", save), sameCommand(command));
    drawn = JSON.stringify(form);
    body.hidden = drawn !== JSON.stringify(request());
  }

  const follow = follower("hands/results", draw, status);

  function show(isShown) {
    if (!isShown) drawn = "";
    body.hidden = drawn !== JSON.stringify(request());
    follow(isShown ? request() : null);
  }

  return { root: div("", status.root, body), show };
}
