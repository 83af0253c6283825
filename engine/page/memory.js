// What this browser remembers: the host's key, and the seats that it has taken.

const KEPT_SEATS = 12;

/** Empty for a guest. Unlike a cookie, it is kept from the other ports of this computer. */
export function hostKey() {
  return encodeURIComponent(localStorage.getItem("host") ?? "");
}

/** @param {string} key */
export function keepHostKey(key) {
  localStorage.setItem("host", key);
}

/** @returns {string[]} Their keys, the latest first. */
export function keptSeats() {
  /** @type {{key: string}[]} */
  const seats = JSON.parse(localStorage.getItem("seats") ?? "[]");
  return seats.map(({ key }) => key);
}

/** @param {string} key */
export function hasTaken(key) {
  return keptSeats().some((kept) => isSameSeat(kept, key));
}

/** @param {string} key */
export function keepSeat(key) {
  const keys = [key, ...keptSeats().filter((kept) => !isSameSeat(kept, key))];
  localStorage.setItem("seats", JSON.stringify(keys.slice(0, KEPT_SEATS).map((key) => ({ key }))));
}

/**
 * A rematch is another table with the same secrets.
 * @param {string} key
 * @param {string} other
 */
function isSameSeat(key, other) {
  return key.split("-")[1] === other.split("-")[1];
}
