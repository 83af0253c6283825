// A link asks before it takes its seat, since whoever sits down sees that seat's secrets.

import { get, getPatiently } from "../api.js";
import { button, fill, h } from "../dom.js";
import { hasTaken, keepSeat } from "../memory.js";
import { pageOf } from "../pages.js";
import { listed } from "../parts/players.js";
import { showTable } from "./table.js";

/** @import { ListedTable } from "../types.js" */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} key
 */
export async function showSeat(main, signal, key) {
  const path = `seats/${encodeURIComponent(key)}`;
  /** @type {ListedTable} */
  const table = await getPatiently(`${path}/invitation`, signal);
  /** @type {(string | null)[] | null} */
  const links = await get(`${path}/links`, signal);
  if (!hasTaken(key) && !(links && table.is_hosts)) await ask(main, table, links !== null);
  keepSeat(key);
  await showTable(main, signal, path, links);
}

/**
 * @param {HTMLElement} main
 * @param {ListedTable} table
 * @param {boolean} isHost
 */
function ask(main, { game, names, seat }, isHost) {
  const name = names[seat];
  const others = listed(names.filter((_, other) => other !== seat));
  const warning = isHost
    ? `The link works. If you are not ${name}, send it on: sitting down shows their secrets.`
    : `Sit down only if you are ${name}: you will see that seat's secrets.`;
  return new Promise((accept) => {
    const sit = button(`Sit down as ${name}`, () => accept(null), { class: "button primary" });
    const panel = h(
      "section",
      "panel empty",
      h("h1", {}, `A seat for ${name}`),
      h("p", {}, `${pageOf(game).title}, with ${others}.`),
      h("p", "aside", warning),
      h("div", "moves", sit, h("a", { class: "button", href: "#/" }, "Not now")),
    );
    fill(main, panel);
  });
}
