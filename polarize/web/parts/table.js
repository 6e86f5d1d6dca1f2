// Tables that sort, and long ones that also filter and copy. The first column stays in view.
import { faces } from "./cards.js";
import { button, copyButton, div, el } from "./dom.js";
import { found } from "./find.js";
import { FORMS, isKnown } from "./format.js";

const [FIRST_ROWS, MOST_CHOICES] = [25, 15];

/**
 * @typedef {object} Column
 * @property {string} label
 * @property {string} form "text", "cards", "class", "written" for a figure as text, or one of FORMS.
 * @typedef {{columns: Column[], rows: any[][]}} Table
 * @typedef {{label: string, run: (row: number) => void}} Action What a click on a row does.
 */

const isWords = ({ form }) => ["text", "cards", "class"].includes(form);
const written = (cell, { form }) => (isKnown(cell) ? (FORMS[form] ?? String)(cell) : "");

function sortKey(cell, column) {
  return column.form === "written" ? Number.parseFloat(cell.replaceAll(",", "")) : cell;
}

/**
 * A table whose rows are put in order by somebody else.
 * @param {Column[]} columns
 * @param {(column: number) => void} onSort
 * @param {Action} [action] It gets the row's place as it is drawn.
 */
export function drawnTable(columns, onSort, action) {
  let drawn = [];
  const body = el("tbody");
  const headers = columns.map((column, c) => {
    const label = column.label.trim() && button(column.label, () => onSort(c));
    return el("th", { scope: "col", className: isWords(column) ? "words" : "" }, label);
  });

  function rowOf(row, place) {
    const cells = row.map((cell, c) => {
      const [text, { form }] = [written(cell, columns[c]), columns[c]];
      const className = text.length > 32 ? "words long" : headers[c].className;
      const node = el("td", { className }, form === "cards" ? faces(text) : text);
      if (form === "gain" && Number(text)) node.classList.add(cell > 0 ? "won" : "lost");
      return node;
    });
    if (!action) return el("tr", {}, ...cells);
    cells[0].prepend(button(action.label, null, "small"), " ");
    const onclick = () => getSelection()?.isCollapsed !== false && action.run(place);
    return el("tr", { className: "opens", onclick }, ...cells);
  }

  /** A row that is as it was stays, so that a click on it or its focus is not lost. */
  function draw(rows, by, sign) {
    for (const [c, header] of headers.entries()) {
      header.ariaSort = c !== by ? null : sign > 0 ? "ascending" : "descending";
    }
    for (const [place, row] of rows.entries()) {
      if (place >= drawn.length) body.append(rowOf(row, place));
      else if (String(row) !== String(drawn[place]))
        body.rows[place].replaceWith(rowOf(row, place));
    }
    while (body.rows.length > rows.length) body.deleteRow(-1);
    drawn = rows;
  }

  function asText(rows = drawn) {
    // A spreadsheet would run a name such as =1+1.
    const safe = (cell, c) =>
      written(cell, columns[c])
        .replace(/\s+/g, " ")
        .replace(/^(?=[=+@-](?![\d.]+%?$))/, "'");
    const lines = [columns.map(({ label }) => label), ...rows.map((row) => row.map(safe))];
    return lines.map((cells) => cells.join("\t")).join("\n");
  }

  const table = el("table", {}, el("thead", {}, el("tr", {}, ...headers)), body);
  return { root: el("div", { className: "scroll", tabIndex: 0 }, table), draw, asText };
}

/**
 * @param {Table} table
 * @param {Action} [action]
 */
function sortedTable({ columns, rows }, action) {
  let [by, sign, limit] = [-1, 1, Number.POSITIVE_INFINITY];
  let kept = rows;
  const run = (place) => action?.run(rows.indexOf(kept[place]));
  const table = drawnTable(columns, sortBy, action && { ...action, run });

  function sortBy(column) {
    sign = by === column ? -sign : isWords(columns[column]) ? 1 : -1;
    by = column;
    show(kept, limit);
  }

  function compare(first, second) {
    const [a, b] = [first, second].map((row) => sortKey(row[by], columns[by]));
    return Number(isKnown(b)) - Number(isKnown(a)) || sign * (Number(a > b) - Number(a < b));
  }

  function show(some, most) {
    [kept, limit] = [by < 0 ? some : some.toSorted(compare), most];
    table.draw(kept.slice(0, limit), by, sign);
  }

  return { root: table.root, show, asText: () => table.asText(kept) };
}

/** @param {Table} table */
export function plainTable(table) {
  const { root, show } = sortedTable(table);
  show(table.rows, table.rows.length);
  return root;
}

/**
 * Its filters are kept under `name` in the browser's history, so that Back brings them again.
 * @param {Table & {name: string}} table
 * @param {Action} [action]
 */
export function longTable(table, action) {
  const { columns, rows, name } = table;
  const sorted = sortedTable(table, action);
  const before = history.state?.[name] ?? {};
  let limit = FIRST_ROWS;
  const search = el("input", { type: "search", autocomplete: "off", value: before.find ?? "" });
  const filters = columns.flatMap((column, c) => {
    if (!["text", "flag"].includes(column.form)) return [];
    const texts = [...new Set(rows.map((row) => written(row[c], column)))].filter(Boolean);
    const isUseful = texts.length > 1 && texts.length <= MOST_CHOICES && texts.length < rows.length;
    if (!isUseful || texts.some((text) => text.length > 24)) return [];
    const options = texts.map((text) => new Option(text, text, false, text === before[c]));
    return [
      { c, select: el("select", { autocomplete: "off" }, new Option("any", ""), ...options) },
    ];
  });
  const count = el("span", { className: "quiet", role: "status" });
  const more = button("Show more", () => {
    limit *= 4;
    draw();
  });

  function draw() {
    const kept = found(rows, columns, search.value).filter((row) =>
      filters.every(({ c, select }) => ["", written(row[c], columns[c])].includes(select.value)),
    );
    sorted.show(kept, limit);
    count.textContent = `${Math.min(limit, kept.length)} of ${kept.length.toLocaleString("en-US")} rows`;
    more.hidden = kept.length <= limit;
  }

  function filter() {
    const chosen = Object.fromEntries(filters.map(({ c, select }) => [c, select.value]));
    history.replaceState({ ...history.state, [name]: { ...chosen, find: search.value } }, "");
    draw();
  }

  const labels = filters.map(({ c, select }) => el("label", {}, columns[c].label, select));
  const controls = div("controls", el("label", {}, "Find", search), ...labels);
  controls.oninput = filter;
  draw();
  const below = div("controls", count, more, copyButton(sorted.asText, "Copy rows"));
  return el("div", { className: "long-table", id: name }, controls, sorted.root, below);
}
