// The choice of games, and the tables that this browser has sat at.

import { get, remove } from "../api.js";
import { button, capitalised, counted, fill, h } from "../dom.js";
import { keptSeats } from "../memory.js";
import { pageOf } from "../pages.js";
import { icon } from "../parts/icons.js";
import { notify } from "../parts/notice.js";
import { listed } from "../parts/players.js";

/** @import { ListedTable, Listing } from "../types.js" */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export async function showHome(main, signal) {
  /** @type {{games: Listing[], is_host: boolean}} */
  const { games, is_host } = await get("games", signal);
  const tables = h("section", "tables");
  const welcome = is_host
    ? "Play against Parlor's agents or your friends, with a coach at your elbow."
    : "You are a guest here. Ask your host for a link to your seat. If you are the host, open the address that Parlor printed.";
  fill(
    main,
    h("header", "welcome", h("h1", {}, "Pull up a chair"), h("p", {}, welcome)),
    is_host && h("ul", "games", games.map(gameCard)),
    tables,
  );
  await showTables(tables, signal, is_host);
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

/**
 * The host's are all that are stored, and a guest's those that this browser has sat at.
 * @param {HTMLElement} holder
 * @param {AbortSignal} signal
 * @param {boolean} isHost
 */
async function showTables(holder, signal, isHost) {
  /** @type {(key: string) => Promise<ListedTable | never[]>} */
  const unlessGone = (key) => get(`seats/${key}/invitation`, signal).catch(() => []);
  /** @type {ListedTable[]} */
  const tables = isHost
    ? await get("tables", signal)
    : (await Promise.all(keptSeats().map(unlessGone))).flat();

  /** @type {(doomed: ListedTable[], what: string) => Promise<void>} */
  async function discard(doomed, what) {
    if (!confirm(`Delete ${what}? This cannot be undone.`)) return;
    for (const { id } of doomed) await remove(`tables/${id}`).catch(notify);
    await showTables(holder, signal, isHost).catch(notify);
  }

  const rows = tables.map((table) => {
    const what = table.is_over || table.fault ? "this table" : "this table, which is still in play";
    const look = { class: "button quiet", "aria-label": "Delete", title: "Delete" };
    return h(
      "li",
      {},
      tableLink(table),
      isHost && button(icon("cross"), () => discard([table], what), look),
    );
  });
  const finished = tables.filter(({ is_over }) => is_over);
  const tidyUp = () => discard(finished, counted(finished.length, "finished table"));
  const tools = isHost && finished.length > 0 && button("Delete all finished", tidyUp);
  const header = h("header", "bar", h("h2", {}, "Your tables"), tools);
  fill(holder, tables.length > 0 && [header, h("ul", "rows", rows)]);
}

/** @param {ListedTable} table */
function tableLink({ id, key, game, names, seat, is_hosts, is_over, fault }) {
  // An old table does not say which seat is the host's, but this browser may know.
  const own = (!is_hosts && keptSeats().find((kept) => kept.startsWith(id))) || key;
  const company = `with ${listed(names.filter((_, other) => other !== seat || own !== key))}`;
  const [look, state] = fault
    ? ["tag bad", "Cannot open"]
    : is_over
      ? ["tag", "Finished"]
      : ["tag live", "In play"];
  return h(
    "a",
    { href: own && `#/seat/${own}` },
    h("span", "grow", h("b", {}, pageOf(game).title), h("small", {}, fault ?? company)),
    h("span", look, state),
  );
}
