// The account of a game, in the game's own words.

import { h } from "../dom.js";

/** @import { Table } from "../types.js" */

/**
 * A line with names in place of the seat numbers that a terminal needs, as in `Ada#2` or `#2`.
 * @param {string} line
 * @param {Table} table
 */
export function tidy(line, table) {
  return line.replace(/#(\d+)/g, (whole, seat, at) => {
    const name = table.players[Number(seat)]?.name;
    const before = line.slice(0, at);
    if (name && before.endsWith(name)) return "";
    return name && /(^|\s)$/.test(before) && !isInName(whole, table) ? name : whole;
  });
}

export class Log {
  /** @type {string[]} */
  lines = [];
  #lines = h("div", { class: "log", role: "log", tabindex: 0, "aria-label": "What happened" });
  element = h("section", "panel", h("h2", {}, "What happened"), this.#lines);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {string[]} lines */
  add(lines) {
    this.lines.push(...lines);
    for (const line of lines) this.#lines.append(h("p", {}, tidy(line, this.table)));
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}

/**
 * @param {string} text
 * @param {Table} table
 */
function isInName(text, table) {
  return table.players.some(({ name }) => name.includes(text));
}
