// Alchemize: potions and crystals on a board, with a preview of what a move would do.

import { classes, counted, fill, h } from "/dom.js";
import { icon } from "/parts/icons.js";
import { moveButton, nameOf, nameplate } from "/parts/players.js";

/** @import { IconName } from "/parts/icons.js" */
/** @import { Drawing, GamePage } from "/types.js" */

/** @typedef {{seat: number, board: string[], crystals: number[], moves: string[]}} View */
/**
 * @typedef {object} Scene
 * @property {string[]} secured
 * @property {Record<string, {board: string[], crystals: number[]}>} previews By legal move.
 */
/** @typedef {Drawing<View, Scene>} Alchemize */

/** @type {Record<string, {look: string, label: string, icon?: IconName}>} */
const CONTENTS = {
  ".": { look: "vacant", label: "empty" },
  "#": { look: "black", label: "black" },
  R: { look: "red potion", label: "red potion", icon: "roundFlask" },
  B: { look: "blue potion", label: "blue potion", icon: "conicalFlask" },
  r: { look: "red crystal", label: "red crystal", icon: "diamond" },
  b: { look: "blue crystal", label: "blue crystal", icon: "prism" },
};
/** @type {Record<string, [number, number]>} Rows and columns. */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {GamePage<View, Scene>} */
export default {
  title: "Alchemize",
  levels: { Easy: "easy", Medium: "medium", Hard: "hard", Insane: "insane" },
  emblem: () => h("div", "fan", [..."RbB"].map(piece)),
  draw(drawing) {
    const { view, table, legal, choice } = drawing;
    const effect = h("p", "effect");
    const scores = [0, 1].map((seat) => drawScore(drawing, seat));
    const board = h("div", "alchemize", h("div", "bar", scores), drawGrid(drawing, effect), effect);
    if (legal.length === 0)
      return { board, status: `${nameOf(table, 1 - view.seat)} is thinking…` };
    const look = { class: "button primary large", "data-key": "place" };
    return {
      board,
      status: choice ? "Tap it again to place your potion." : "Your turn. Place a potion.",
      controls: choice !== null && moveButton(drawing, choice, `Place at ${choice}`, look),
    };
  },
};

/** @param {string} symbol */
function piece(symbol) {
  const content = CONTENTS[symbol];
  return h("span", `piece ${content?.look}`, content?.icon && icon(content.icon));
}

/**
 * @param {number} row
 * @param {number} column
 */
function cellName(row, column) {
  return `${String.fromCharCode("a".charCodeAt(0) + column)}${row + 1}`;
}

/**
 * @param {Alchemize} drawing
 * @param {number} seat
 */
function drawScore({ view, views, table, legal }, seat) {
  const isToMove = views.length === 0 && (seat === view.seat) === legal.length > 0;
  const [potion = "", crystal = ""] = seat === 0 ? "Rr" : "Bb";
  const count = view.crystals[seat] ?? 0;
  const tally = h("b", { title: counted(count, "crystal") }, piece(crystal), count);
  return h("div", "score", piece(potion), nameplate(table, seat, isToMove), tally);
}

/**
 * @param {Alchemize} drawing
 * @param {HTMLElement} effect Where the preview is put into words.
 */
function drawGrid(drawing, effect) {
  const { view, scene, legal, choice } = drawing;
  const size = view.board.length;
  const cells = view.board.flatMap((symbols, row) =>
    [...symbols].map((symbol, column) => {
      const name = cellName(row, column);
      const element = drawCell(drawing, name, symbol);
      return { row, column, name, symbol, element };
    }),
  );

  /** @param {string | null} move */
  function preview(move) {
    const after = move !== null && legal.includes(move) ? scene.previews[move] : undefined;
    for (const { row, column, symbol, element } of cells) {
      const next = after?.board[row]?.[column] ?? symbol;
      // Chromium drops a click on a cell that is filled anew while the button is down.
      if (element.dataset.shows === next) continue;
      element.dataset.shows = next;
      const isLost = next === "#" && /[rb]/.test(symbol);
      element.classList.toggle("changing", next !== symbol);
      fill(element, piece(isLost ? symbol : next), isLost && icon("cross"));
    }
    const [own, other] = [view.seat, 1 - view.seat].map((seat) => after?.crystals[seat]);
    const tally = after && `After ${move}: you have ${counted(own ?? 0, "crystal")} to ${other}.`;
    fill(effect, tally ?? (scene.secured.length > 0 && "A framed crystal is secured."));
  }

  for (const { row, column, name, element } of cells) {
    element.addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType !== "touch") preview(name);
    });
    element.addEventListener("focus", () => {
      if (element.matches(":focus-visible")) preview(name);
    });
    element.addEventListener("keydown", (event) => {
      const [down, right] = ARROWS[event.key] ?? [];
      if (down === undefined || right === undefined || legal.length === 0) return;
      event.preventDefault();
      const neighbour = cellName(row + down, column + right);
      cells.find((cell) => cell.name === neighbour)?.element.focus();
    });
  }
  preview(choice);

  const letters = view.board.map((_, column) => h("span", "axis", cellName(0, column)[0]));
  const rows = view.board.flatMap((_, row) => [
    h("span", "axis", row + 1),
    ...cells.filter((cell) => cell.row === row).map(({ element }) => element),
  ]);
  const attributes = { class: "grid", style: { size }, onpointerleave: () => preview(choice) };
  return h("div", attributes, h("span"), letters, rows);
}

/**
 * @param {Alchemize} drawing
 * @param {string} name
 * @param {string} symbol
 */
function drawCell({ view, scene, legal, choice, choose, play }, name, symbol) {
  const isOpen = legal.includes(name);
  const isSecured = scene.secured.includes(name);
  const cell = h("button", {
    type: "button",
    class: classes("cell", { secured: isSecured, latest: name === view.moves.at(-1) }),
    "aria-label": `${name}, ${CONTENTS[symbol]?.label}${isSecured ? ", secured" : ""}`,
    "aria-disabled": String(!isOpen),
    "data-key": name,
    // The board is one stop for the Tab key, and the arrows move within it.
    tabindex: name === legal[0] ? 0 : -1,
  });
  // A finger cannot hover, so its first tap is the preview.
  let isTouched = false;
  cell.addEventListener("pointerdown", ({ pointerType }) => {
    isTouched = pointerType === "touch";
  });
  if (isOpen) {
    cell.addEventListener("click", () =>
      isTouched && choice !== name ? choose(name) : play(name),
    );
  }
  return cell;
}
