// What every game draws: names, and buttons that make a move.

import { classes, h } from "../dom.js";
import { levelOf } from "../pages.js";

/** @import { Child, Value } from "../dom.js" */
/** @import { Drawing, Table } from "../types.js" */

/**
 * @param {Table} table
 * @param {number} seat
 */
export function nameOf(table, seat) {
  return table.players[seat]?.name ?? "";
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en").format(names);
}

/**
 * A player's name, marked if it is the viewer's or if the table waits for them.
 * @param {Table} table
 * @param {number} seat
 * @param {boolean} isToMove
 */
export function nameplate(table, seat, isToMove = false) {
  const name = nameOf(table, seat);
  const agent = table.players[seat]?.agent;
  return h(
    "span",
    {
      class: classes("nameplate", { "to-move": isToMove }),
      title: agent ? `${name}: ${levelOf(agent, table.game)}` : name,
    },
    h("bdi", {}, name),
    seat === table.seat && h("small", {}, "you"),
  );
}

/**
 * @param {Drawing} drawing
 * @param {string} action
 * @param {Child} label
 * @param {Record<string, Value>} attributes
 */
export function moveButton(drawing, action, label, attributes = {}) {
  const usual = {
    type: "button",
    class: "button",
    "data-key": action,
    "data-action": action,
    disabled: !drawing.legal.includes(action),
    onclick: () => drawing.play(action),
  };
  return h("button", { ...usual, ...attributes }, label);
}
