// Opens a new table, and goes to it.

import { post } from "../api.js";
import { keepSeat, keptSeat } from "../memory.js";

/** @import { Order } from "../types.js" */

/** Seats that have not been shown yet. They start at the deal, and others at the latest move. */
export const justDealt = new Set();

/**
 * @param {Order} order
 * @param {number} ownSeat
 */
export async function deal(order, ownSeat) {
  /** @type {{keys: (string | null)[]}} */
  const { keys } = await post("tables", order);
  const invitations = order.seats.flatMap(({ name }, seat) => {
    const key = keys[seat];
    return key && seat !== ownSeat ? [{ name, key }] : [];
  });
  const key = keys[ownSeat] ?? "";
  keepSeat({ key, invitations });
  goTo(key);
}

/**
 * Goes to the same seat in the game that follows a finished one.
 * @param {string} key
 */
export async function rematch(key) {
  goTo(await post(`seats/${key}/rematch`, {}));
}

/** @param {string} key */
function goTo(key) {
  // One who comes back to a game that they have seen goes to its latest move.
  if (!keptSeat(key)?.game) justDealt.add(key);
  location.hash = `#/seat/${key}`;
}
