(function explorer() {
  const data = JSON.parse(document.getElementById("board-data").textContent);
  const RANKS = "AKQJT98765432", SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
  const state = { seat: 0, card: data.card, pointed: null };
  const byId = (id) => document.getElementById(id);
  const percent = (share) => (share === null ? "-" : `${(100 * share).toFixed(1)}%`);
  const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
  const meanEquity = (hands) => sum(hands, (h) => h.chance * h.equity) / sum(hands, (h) => h.chance);

  for (const player of data.players) {
    const bytes = Uint8Array.from(atob(player.runouts), (letter) => letter.charCodeAt(0));
    player.runouts = new DataView(bytes.buffer);
  }

  // A player's hands that can be dealt, now or once a card has come.
  function handsOf(player, card) {
    const column = data.cards.indexOf(card);
    return player.hands.map(([name, cell, kind, chance, now], row) => {
      const read = (offset) => player.runouts.getUint16(4 * (52 * row + column) + offset, true) / 65535;
      return { name, cell, kind, now, chance: card ? chance * read(0) : chance, equity: card ? read(2) : now };
    }).filter((hand) => hand.chance > 0);
  }

  function fill(holder, title, headers, rows) {
    const line = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    holder.querySelector("h3").textContent = title;
    holder.querySelector(".scroll").replaceChildren(make("table", {},
      make("thead", {}, line("th", headers)), make("tbody", {}, ...rows.map((row) => line("td", row)))));
  }

  // One stop for Tab, and arrow keys inside.
  function keypad(id, buttons) {
    const holder = byId(id);
    const rove = (chosen) => buttons.forEach((button) => { button.tabIndex = button === chosen ? 0 : -1; });
    holder.append(...buttons);
    rove(buttons.find((button) => !button.disabled));
    holder.addEventListener("focusin", (event) => rove(event.target));
    holder.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key];
      if (!step) return;
      event.preventDefault();
      let place = buttons.indexOf(event.target) + step;
      while (buttons[place]?.disabled) place += step;
      buttons[place]?.focus();
    };
    return buttons;
  }

  function chooser(properties, change, ...content) {
    return make("button", { type: "button", onclick: () => { change(); draw(); }, ...properties }, ...content);
  }

  const seatButtons = data.players.map((player, seat) => chooser({}, () => { state.seat = seat; }, player.name));
  const nowButton = chooser({ id: "now" }, () => { state.card = null; }, "No next card");
  byId("players").append(...seatButtons, nowButton);
  const cardButtons = keypad("cards", Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => chooser(
    { name: rank + suit, disabled: !(rank + suit in data.players[0].cards) },
    () => { state.card = rank + suit; },
    make("b", { className: `suit-${suit}` }, rank + SUITS[suit]), make("span")))));
  const grids = data.players.map((player, seat) => keypad(`${player.name}-grid`, data.classes.map((name, cell) => {
    const point = () => { state.pointed = { seat, cell }; drawCombos(); };
    return make("button", { type: "button", name, onmouseenter: point, onfocus: point, onclick: point },
      make("b", {}, name), make("span"));
  })));
  const isRiver = cardButtons.every((button) => button.disabled);
  byId("next-card").hidden = byId("by-bin").hidden = isRiver;
  if (isRiver) byId("players").remove();

  function drawCards(player) {
    const most = Math.max(...Object.values(player.cards).map((figures) => figures.index), 1e-9);
    for (const button of cardButtons) {
      const index = player.cards[button.name]?.index;
      button.lastChild.textContent = index === undefined ? "-" : index.toFixed(2).replace(/^0/, "");
      button.style.background = `color-mix(in srgb, var(--${player.name}) ${35 * (index ?? 0) / most}%, #8881)`;
      button.ariaPressed = button.name === state.card;
    }
  }

  function drawGraph() {
    const x = (share) => 45 + 385 * share, y = (share) => 260 - 235 * share;
    const shape = (tag, attributes, text = "") => {
      const node = document.createElementNS(byId("graph").namespaceURI, tag);
      for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
      node.textContent = text;
      return node;
    };
    const curve = (player, card, style) => {
      const hands = handsOf(player, card).sort((a, b) => a.equity - b.equity);
      const total = sum(hands, (hand) => hand.chance);
      let below = 0;
      const points = hands.flatMap((hand) => [below, (below += hand.chance / total)].map((at) => [x(at), y(hand.equity)]));
      return shape("polyline", { points: points.join(" "), style: `stroke: var(--${player.name}); ${style}` });
    };
    byId("graph").replaceChildren(
      ...[0, 0.25, 0.5, 0.75, 1].flatMap((tick) => [
        shape("line", { x1: x(0), x2: x(1), y1: y(tick), y2: y(tick) }),
        shape("text", { x: 40, y: y(tick) + 4, "text-anchor": "end" }, `${100 * tick}%`),
        shape("text", { x: x(tick), y: 277, "text-anchor": tick < 1 ? "middle" : "end" }, `${100 * tick}%`)]),
      shape("text", { x: x(0.5), y: 295, "text-anchor": "middle" }, "share of the range, weakest hands first"),
      shape("text", { x: x(1), y: 14, "text-anchor": "end" }, state.card ? `after ${state.card}; dashed: now` : "now"),
      ...data.players.flatMap((player, seat) => [
        shape("text", { x: x(seat / 6), y: 14, style: `fill: var(--${player.name})` }, player.name),
        ...(state.card ? [curve(player, null, "stroke-dasharray: 4 4; opacity: 0.5")] : []),
        curve(player, state.card, seat === state.seat ? "stroke-width: 3" : "")]));
  }

  function drawBins(player) {
    const rows = state.card ? player.cards[state.card].bins : player.bins;
    fill(byId("by-bin"), `${player.name} by bin, ${state.card ? `after ${state.card}` : "over all next cards"}`,
      ["equity now", "share", "mean", state.card ? "sd" : "floor", "index"],
      rows.map(([bin, share, mean, second, index]) => [
        data.bins[bin], percent(share), percent(mean), state.card ? percent(second) : second.toFixed(3), index.toFixed(3)]));
  }

  function drawGrid(player, seat) {
    const hands = handsOf(player, state.card);
    byId(`${player.name}-title`).textContent = `${player.name}: equity by class, ${state.card ? `after ${state.card}` : "now"}`;
    grids[seat].forEach((button, cell) => {
      const inClass = hands.filter((hand) => hand.cell === cell);
      const equity = meanEquity(inClass);
      button.lastChild.textContent = inClass.length ? Math.round(100 * equity) : "-";
      button.style.background = inClass.length ? data.colours[Math.round(equity * (data.colours.length - 1))] : "";
      button.style.color = inClass.length ? (equity < 0.55 ? "#fff" : "#000") : "#888";
    });
  }

  function drawCombos() {
    if (!state.pointed) return;
    const { seat, cell } = state.pointed, player = data.players[seat];
    const after = new Map(handsOf(player, state.card).map((hand) => [hand.name, hand.equity]));
    const hands = handsOf(player, null).filter((hand) => hand.cell === cell);
    fill(byId("combos"), `${player.name}: ${data.classes[cell]}${hands.length ? "" : " is not in the range"}`,
      ["hand", "kind", "now", ...(state.card ? [`after ${state.card}`] : [])],
      hands.map((hand) => [hand.name, hand.kind, percent(hand.now), ...(state.card ? [percent(after.get(hand.name) ?? null)] : [])]));
  }

  function draw() {
    const player = data.players[state.seat], after = player.cards[state.card];
    seatButtons.forEach((button, seat) => { button.ariaPressed = seat === state.seat; });
    nowButton.ariaPressed = !state.card;
    byId("headline").textContent = after
      ? `On ${state.card}, ${player.name} goes from ${percent(player.equity)} to ${percent(after.equity)}, ` +
        `with index ${after.index.toFixed(3)} (${data.bins.length} bins).`
      : `Now ${player.name} has ${percent(player.equity)}.`;
    drawCards(player);
    drawGraph();
    drawBins(player);
    data.players.forEach(drawGrid);
    drawCombos();
  }

  draw();
})();
