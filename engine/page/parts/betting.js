// A table for two who bet on a card each: the cards, a board and the chips.

import { classes, counted, figure, h } from "../dom.js";
import { moveButton, nameOf, nameplate } from "./players.js";

/** @import { Drawing } from "../types.js" */

/** @typedef {{seat: number, card: string, board?: string | null}} View */
/** @typedef {{stakes: number[]}} Scene */
/** @typedef {Drawing<View, Scene>} Poker */

/** @type {Record<string, string>} */
const SUITS = { s: "♠\uFE0E", h: "♥\uFE0E" };

/** @param {string | null} name Null for a card that is face down. */
export function card(name) {
  if (name === null) return figure("card back", "a card, face down");
  const [rank, suit = ""] = name;
  return figure(
    classes("card", { negative: suit === "h" }),
    name,
    rank,
    h("small", {}, SUITS[suit]),
  );
}

/**
 * @param {Poker} drawing
 * @param {Record<string, [string, string]>} labels Each move's name without and with a bet to match.
 */
export function drawBetting(drawing, labels) {
  const { view, scene, table, legal } = drawing;
  const pot = scene.stakes.reduce((sum, stake) => sum + stake);
  const shared = view.board
    ? card(view.board)
    : figure("card gap", "no board card yet", h("small", {}, "board"));
  const board = h(
    "div",
    "poker",
    drawSeat(drawing, 1 - view.seat),
    h(
      "div",
      "middle",
      view.board !== undefined && shared,
      h("div", "pot", h("span", "eyebrow", "Pot"), h("b", "big", pot)),
    ),
    drawSeat(drawing, view.seat),
  );
  if (legal.length === 0) return { board, status: `${nameOf(table, 1 - view.seat)} is thinking…` };
  const owed = Math.max(...scene.stakes) - (scene.stakes[view.seat] ?? 0);
  const moves = legal.map((action) =>
    moveButton(drawing, action, labels[action]?.[owed > 0 ? 1 : 0], { class: "button large" }),
  );
  const status = owed > 0 ? `Your turn. It costs ${counted(owed, "chip")} to call.` : "Your turn.";
  return { board, status, controls: h("div", "moves", moves) };
}

/**
 * @param {Poker} drawing
 * @param {number} seat
 */
function drawSeat({ view, views, scene, table, legal }, seat) {
  const isOwn = seat === view.seat;
  const stake = scene.stakes[seat] ?? 0;
  const chips = Array.from({ length: stake }, () => h("i"));
  return h(
    "div",
    "player",
    nameplate(table, seat, views.length === 0 && isOwn === legal.length > 0),
    card(isOwn ? view.card : (views[seat]?.card ?? null)),
    h("div", "stake", h("span", "chips", chips), counted(stake, "chip")),
  );
}
