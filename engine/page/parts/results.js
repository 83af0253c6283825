// How a game ended.

import { h } from "../dom.js";
import { levelOf } from "../pages.js";
import { icon } from "./icons.js";
import { listed, nameOf } from "./players.js";

/** @import { Result, Table } from "../types.js" */

const OUTCOMES = { win: "Won", draw: "Drew", loss: "Lost" };

/**
 * @param {Result[]} results
 * @param {Table} table
 */
export function headline(results, table) {
  const winners = results.flatMap(({ outcome }, seat) => (outcome === "win" ? [seat] : []));
  if (winners.length === 0) return "It is a draw.";
  if (table.seat !== null && winners.includes(table.seat)) return "You won!";
  return `${listed(winners.map((seat) => nameOf(table, seat)))} won.`;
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
      const agent = table.players[seat]?.agent;
      const caption = seat === table.seat ? "you" : agent && levelOf(agent, table.game);
      const points = Number(payoff.toFixed(2));
      const score = table.is_for_points && ` (${points > 0 ? "+" : ""}${points})`;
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
        h("td", {}, OUTCOMES[outcome], score),
      );
    });
  const headings = ["Place", "Player", "Result"].map((text) => h("th", { scope: "col" }, text));
  return h("table", "standings", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}
