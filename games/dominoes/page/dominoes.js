// Dominoes: a snake that winds across the felt.

import { button, classes, counted, figure, h } from "/dom.js";
import { moveButton, nameOf, nameplate } from "/parts/players.js";

/** @import { Drawing, GamePage } from "/types.js" */

/**
 * @typedef {object} View
 * @property {number} seat
 * @property {string[]} hand
 * @property {string[]} snake
 * @property {number[]} hand_sizes
 * @property {number} stock
 * @property {{seat: number, action: string}[]} moves
 */
/** @typedef {Drawing<View>} Dominoes */

/** For each number, the places of its pips on a grid of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @type {GamePage<View>} */
export default {
  title: "Dominoes",
  levels: { Easy: "random", Medium: "rarity", Hard: "minimax" },
  beliefTitle: "Your opponent may hold",
  emblem: () => h("div", "fan", tile("6-3"), tile("3-5"), tile("5-1")),
  describe: (action) => action.replace(":", " on the "),
  draw(drawing) {
    const { view, views, table, legal, choice } = drawing;
    const other = 1 - view.seat;
    const theirs =
      views[other]?.hand.map((name) => tile(name)) ??
      Array.from({ length: view.hand_sizes[other] ?? 0 }, () => figure("tile back", "a tile"));
    const isLive = views.length === 0;
    const stock = h("span", "pill", `${counted(view.stock, "tile")} in the stock`);
    const drawn = justDrawn(drawing);
    const own = view.hand.map((name) => {
      const held = heldTile(drawing, name);
      return name === drawn ? h("span", "drawn", held, h("small", {}, "new")) : held;
    });
    const board = h(
      "div",
      "dominoes",
      h("div", "bar", nameplate(table, other, isLive && legal.length === 0), stock),
      h("div", "hand theirs", theirs),
      h("div", "snake-room", drawSnake(drawing)),
      h("div", "hand", own),
      h("div", "bar", nameplate(table, view.seat, legal.length > 0)),
    );
    if (legal.length === 0) return { board, status: `${nameOf(table, other)} is thinking…` };
    if (choice) return { board, status: "It fits both ends. Which?", controls: whichEnd(drawing) };
    const draw = view.stock > 0 ? "Draw a tile" : "Pass";
    const mustDraw = legal.length === 1;
    return {
      board,
      status: mustDraw ? "Your turn. No tile fits." : "Your turn. Lay a raised tile.",
      controls: moveButton(drawing, "draw", draw, {
        class: classes("button large", { primary: mustDraw }),
      }),
    };
  },
};

/**
 * The tile that the viewer drew with their latest move. Only the log tells it from the others.
 * @param {Dominoes} drawing
 */
function justDrawn({ view, log }) {
  const own = view.moves.filter(({ seat }) => seat === view.seat).map(({ action }) => action);
  const tiles = log.flatMap((line) => / draws \[(\d\|\d)\]\.$/.exec(line)?.[1] ?? []);
  // From an empty stock, a draw brings no tile.
  const draws = own.filter((action) => action === "draw").length;
  return own.at(-1) === "draw" && tiles[draws - 1]?.replace("|", "-");
}

/** @param {string} name Such as `3-5`. */
function tile(name, look = "tile") {
  const halves = name.split("-").map((number) => {
    const pips = [...(PIPS[Number(number)] ?? "")].map(Number).map((at) => {
      return h("i", { style: { row: Math.floor(at / 3) + 1, column: (at % 3) + 1 } });
    });
    return h("span", "half", pips);
  });
  return figure(look, name, halves);
}

/**
 * @param {Dominoes} drawing
 * @param {string} name
 */
function heldTile(drawing, name) {
  const [lay, otherLay] = drawing.legal.filter((action) => action.startsWith(`${name}:`));
  if (!lay) return tile(name, classes("tile", { idle: drawing.legal.length > 0 }));
  if (!otherLay) return moveButton(drawing, lay, tile(name), { class: "held" });
  const isChosen = drawing.choice === name;
  const attributes = { class: "held", "data-key": name, "aria-pressed": String(isChosen) };
  return button(tile(name), () => drawing.choose(isChosen ? null : name), attributes);
}

/** @param {Dominoes} drawing */
function whichEnd(drawing) {
  const look = { class: "button primary large" };
  return h(
    "div",
    "moves",
    moveButton(drawing, `${drawing.choice}:left`, "Left end", look),
    moveButton(drawing, `${drawing.choice}:right`, "Right end", look),
  );
}

/**
 * Where the snake's half-tiles go: along a row, one step down, and back along the next row.
 * @param {number} index
 * @param {number} width
 */
function cellAt(index, width) {
  const lap = Math.floor(index / (width + 1));
  const along = index % (width + 1);
  const steps = Math.min(along, width - 1);
  const row = 2 * lap + (along === width ? 2 : 1);
  return { row, column: lap % 2 === 0 ? steps + 1 : width - steps };
}

/** @param {Dominoes} drawing */
function drawSnake({ view }) {
  const cells = 2 * view.snake.length + 2;
  const width = window.matchMedia("(min-width: 700px)").matches ? 16 : 11;
  const side = view.moves.at(-1)?.action.split(":")[1];
  const latest = side && (side === "left" ? 0 : view.snake.length - 1);
  const tiles = view.snake.map((name, index) => {
    const [from, to] = [cellAt(2 * index + 1, width), cellAt(2 * index + 2, width)];
    const lie = { across: from.row === to.row, backwards: to.column < from.column };
    const laid = tile(name, classes("tile", { ...lie, latest: index === latest }));
    const style = { row: from.row, column: Math.min(from.column, to.column) };
    return h("span", { class: classes("laid", { across: lie.across }), style }, laid);
  });
  return h(
    "div",
    { class: "snake", role: "group", "aria-label": "The snake", style: { width } },
    h("span", { class: "end", style: cellAt(0, width) }, "left"),
    tiles,
    h("span", { class: "end", style: cellAt(cells - 1, width) }, "right"),
  );
}
