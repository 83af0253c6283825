// The coach's hint: its move and its reason, with the figures behind a tap.

import { capitalised, h } from "../dom.js";
import { describe, pageOf } from "../pages.js";
import { bars, meter, percent, signed } from "./bars.js";
import { tidy } from "./log.js";

/** @import { Analysis, Hint, Table } from "../types.js" */

const SHOWN_MOVES = 5;
const SHOWN_POSSIBILITIES = 6;

/**
 * @param {Hint} hint
 * @param {Table} table
 */
export function drawHint(hint, table) {
  const best = ("moves" in hint && hint.moves[0]) || { action: hint.recommended };
  const advice = h("p", "suggestion", capitalised(inWords(best, table)));
  if (!("moves" in hint)) return [advice, h("p", {}, "That is what the coach would play.")];
  const figures = h(
    "details",
    "figures",
    h("summary", {}, "The figures"),
    drawFigures(hint, table),
  );
  return [advice, h("p", "why", tidy(hint.reason, table)), figures];
}

/**
 * The game's words for a move in this position, or else its page's.
 * @param {{action: string, words?: string}} move
 * @param {Table} table
 */
function inWords({ action, words = action }, table) {
  return words === action ? describe(action, table) : tidy(words, table);
}

/**
 * @param {Analysis} analysis
 * @param {Table} table
 */
function drawFigures({ moves, belief, unit }, table) {
  const page = pageOf(table.game);
  const shown = moves.filter((move, rank) => rank < SHOWN_MOVES || move.probability > 0.1);
  const rows = shown.map((move) => {
    const error = move.value_error >= 0.005 && h("small", {}, ` ±${move.value_error.toFixed(2)}`);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, inWords(move, table)),
      h(
        "td",
        {},
        move.win_chance === undefined ? [signed(move.value), error] : percent(move.win_chance),
      ),
      h("td", {}, h("span", "share", meter(move.probability), percent(move.probability))),
    );
  });
  const worth = moves[0]?.win_chance === undefined ? capitalised(unit) : "Win chance";
  const headings = ["Move", worth, "Coach plays"].map((text) => h("th", { scope: "col" }, text));
  const likeliest = Object.entries(belief)
    .map(([label, share]) => ({ label: tidy(label, table), share }))
    .filter(({ share }) => share >= 0.005)
    .sort((a, b) => b.share - a.share)
    .slice(0, SHOWN_POSSIBILITIES);
  return [
    h("table", "values", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
    h("p", "aside", "The coach sees only what you see."),
    likeliest.length > 0 && bars(page.beliefTitle ?? "What is likely", likeliest),
  ];
}
