// Opens a new table, and goes to it.

import { post } from "../api.js";
import { keepSeat } from "../memory.js";

/** @import { Order } from "../types.js" */

/** Seats that have not been shown yet. They start at the deal, and others at the latest move. */
export const justDealt = new Set();

/** @param {Order} order */
export async function deal(order) {
  /** @type {{keys: (string | null)[]}} */
  const { keys } = await post("tables", order);
  goToNew(keys[order.host_seat] ?? "");
}

/** @param {string} key */
export function goToNew(key) {
  keepSeat(key);
  justDealt.add(key);
  location.hash = `#/seat/${key}`;
}
