// The coach's hint: its move and its reason, and behind them what the moves are worth, and what may be hidden.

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
  const advice = h("p", "suggestion", capitalised(describe(hint.recommended, table)));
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
 * @param {Analysis} analysis
 * @param {Table} table
 */
function drawFigures({ moves, belief, unit }, table) {
  const page = pageOf(table.game);
  // Among moves that look equally good, the coach's own favourite comes first.
  const cents = (/** @type {number} */ value) => Math.round(100 * value);
  const ranked = [...moves].sort(
    (a, b) => cents(b.value) - cents(a.value) || b.probability - a.probability,
  );
  const shown = ranked.filter((move, rank) => rank < SHOWN_MOVES || move.probability > 0.1);
  const rows = shown.map((move) => {
    const error = move.value_error >= 0.005 && h("small", {}, ` ±${move.value_error.toFixed(2)}`);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, describe(move.action, table)),
      h("td", {}, signed(move.value), error),
      h("td", {}, h("span", "share", meter(move.probability), percent(move.probability))),
    );
  });
  const headings = ["Move", "Value", "Coach plays"].map((text) => h("th", { scope: "col" }, text));
  const likeliest = Object.entries(belief)
    .map(([label, share]) => ({ label: tidy(label, table), share }))
    .filter(({ share }) => share >= 0.005)
    .sort((a, b) => b.share - a.share)
    .slice(0, SHOWN_POSSIBILITIES);
  const meaning = page.valueMeaning ?? "the payoff that you can expect";
  return [
    h("table", "values", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
    h("p", "aside", `A value is ${meaning}. The coach sees only what you see.`),
    likeliest.length > 0 && bars(page.beliefTitle ?? "What is likely", likeliest),
  ];
}
