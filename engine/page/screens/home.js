// The choice of games, and the tables that this browser has sat at.

import { get } from "../api.js";
import { capitalised, fill, h } from "../dom.js";
import { keptSeats } from "../memory.js";
import { pageOf } from "../pages.js";

/** @import { KeptSeat } from "../memory.js" */
/** @import { Listing } from "../types.js" */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export async function showHome(main, signal) {
  /** @type {{games: Listing[], is_host: boolean}} */
  const { games, is_host } = await get("games", signal);
  const seats = keptSeats().filter((seat) => seat.game);
  const welcome = is_host
    ? "Play against Parlor's agents or your friends, with a coach at your elbow."
    : "You are a guest here. Ask your host for a link to your seat. If you are the host, open the address that Parlor printed.";
  fill(
    main,
    h("header", "welcome", h("h1", {}, "Pull up a chair"), h("p", {}, welcome)),
    is_host && h("ul", "games", games.map(gameCard)),
    seats.length > 0 && [h("h2", "section", "Your tables"), h("ul", "rows", seats.map(seatRow))],
  );
}

/** @param {Listing} game */
function gameCard({ name, summary }) {
  const page = pageOf(name);
  const link = h(
    "a",
    { class: "panel game", href: `#/new/${encodeURIComponent(name)}` },
    h("div", { class: "felt emblem", "aria-hidden": "true" }, page.emblem()),
    h("div", {}, h("h2", {}, page.title), h("p", {}, `${capitalised(summary)}.`)),
  );
  return h("li", {}, link);
}

/** @param {KeptSeat} seat */
function seatRow({ key, game, company, isOver }) {
  const link = h(
    "a",
    { href: `#/seat/${key}` },
    h("span", "grow", h("b", {}, pageOf(game).title), h("small", {}, `with ${company}`)),
    h("span", isOver ? "tag" : "tag live", isOver ? "Finished" : "In play"),
  );
  return h("li", {}, link);
}
