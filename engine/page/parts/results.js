// How a game ended.

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { nameOf } from "./players.js";

/** @import { Result, Table } from "../types.js" */

/**
 * @param {Result[]} results
 * @param {Table} table
 */
export function headline(results, table) {
  const winners = results.flatMap(({ outcome }, seat) => (outcome === "win" ? [seat] : []));
  if (winners.length === 0) return "It is a draw.";
  if (table.seat !== null && winners.includes(table.seat)) return "You win!";
  const names = new Intl.ListFormat("en").format(winners.map((seat) => nameOf(table, seat)));
  return `${names} ${winners.length === 1 ? "wins" : "win"}.`;
}

/**
 * @param {Result[]} results
 * @param {Table} table
 */
export function standings(results, table) {
  const ranked = results.map((result, seat) => ({ ...result, seat }));
  const rows = ranked
    .sort((a, b) => a.place - b.place)
    .map(({ seat, place, outcome, payoff }) => {
      const caption = seat === table.seat ? "you" : table.players[seat]?.agent;
      return h(
        "tr",
        {},
        h("td", {}, place),
        h(
          "th",
          { scope: "row" },
          h("bdi", {}, nameOf(table, seat)),
          outcome === "win" && icon("crown"),
          caption && h("small", {}, ` ${caption}`),
        ),
        h("td", {}, Number(payoff.toFixed(2))),
      );
    });
  const headings = ["Place", "Player", "Payoff"].map((text) => h("th", { scope: "col" }, text));
  return h("table", "standings", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}
