function sortableTable(section) {
  const PAGE = 25, MOST_CHOICES = 15;
  const { columns, fractional, rows } = JSON.parse(section.querySelector("script").textContent);
  const isWords = columns.map((_, c) => rows.some((row) => typeof row[c] === "string"));
  const shown = (cell, c) =>
    cell === null ? "" : fractional.includes(columns[c]) ? cell.toFixed(3) : String(cell);
  const state = { column: -1, sign: 1, limit: PAGE };

  const search = make("input", { type: "search", oninput: draw });
  const filters = columns.flatMap((name, c) => {
    const choices = [...new Set(rows.map((row) => shown(row[c], c)))];
    if (fractional.includes(name) || choices.length < 2 || choices.length > MOST_CHOICES) return [];
    if (!isWords[c]) choices.sort((a, b) => a - b);
    const options = choices.filter(Boolean).map((text) => make("option", { value: text }, text));
    const any = make("option", { value: "" }, "any");
    return [{ c, select: make("select", { name, onchange: draw }, any, ...options) }];
  });
  const headers = columns.map((name, c) => {
    const onclick = () => {
      state.sign = state.column === c ? -state.sign : isWords[c] ? 1 : -1;
      state.column = c;
      draw();
    };
    const button = make("button", { type: "button", onclick }, name.replace("_", "\n"));
    return make("th", { scope: "col", className: isWords[c] ? "words" : "" }, button);
  });
  const body = make("tbody"), count = make("span", { className: "quiet", role: "status" });
  const more = make("button", { type: "button" }, "Show more");
  more.onclick = () => { state.limit *= 4; draw(); };

  function compare(first, second) {
    const a = first[state.column], b = second[state.column];
    return (a === null) - (b === null) || state.sign * ((a > b) - (a < b));
  }

  function draw() {
    const wanted = search.value.toLowerCase();
    const kept = rows.filter((row) =>
      filters.every(({ c, select }) => !select.value || shown(row[c], c) === select.value) &&
      (!wanted || row.some((cell, c) => isWords[c] && shown(cell, c).toLowerCase().includes(wanted))));
    if (state.column >= 0) kept.sort(compare);
    headers.forEach((header, c) => {
      header.ariaSort = c !== state.column ? null : state.sign > 0 ? "ascending" : "descending";
    });
    body.replaceChildren(...kept.slice(0, state.limit).map((row) => make("tr", {},
      ...row.map((cell, c) => make("td", { className: headers[c].className }, shown(cell, c))))));
    count.textContent = `${Math.min(state.limit, kept.length)} of ${kept.length} rows`;
    more.hidden = kept.length <= state.limit;
  }

  const labels = filters.map(({ select }) => make("label", {}, `${select.name} `, select));
  section.append(
    make("div", { className: "controls" }, ...labels, make("label", {}, "find ", search)),
    make("div", { className: "scroll" }, make("table", {}, make("thead", {}, make("tr", {}, ...headers)), body)),
    make("div", { className: "controls" }, count, more));
  draw();
}

document.querySelectorAll(".sortable").forEach(sortableTable);

