// What this browser remembers. The server keeps no list of who sits where.

/**
 * @typedef {object} KeptSeat
 * @property {string} key
 * @property {string} game
 * @property {string} company The other players' names.
 * @property {boolean} isOver
 * @property {{name: string, key: string}[]} [invitations]
 */

const KEPT_SEATS = 12;

/** @returns {KeptSeat[]} The latest first. */
export function keptSeats() {
  return JSON.parse(localStorage.getItem("seats") ?? "[]");
}

/** @param {string} key */
export function keptSeat(key) {
  return keptSeats().find((seat) => seat.key === key);
}

/** @param {Partial<KeptSeat> & {key: string}} news */
export function keepSeat(news) {
  const others = keptSeats().filter((seat) => seat.key !== news.key);
  const seats = [{ ...keptSeat(news.key), ...news }, ...others];
  localStorage.setItem("seats", JSON.stringify(seats.slice(0, KEPT_SEATS)));
}
