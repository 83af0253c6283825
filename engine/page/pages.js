// From a game's name to the page that draws it. The server offers those that the games brought.

import { get } from "./api.js";
import { capitalised } from "./dom.js";
import { notify } from "./parts/notice.js";
import { plain } from "./parts/plain.js";

/** @import { GamePage, Table } from "./types.js" */

/** @type {Map<string, GamePage>} */
const PAGES = new Map();
let isLoaded = false;

/**
 * Must have finished before `pageOf` is called.
 * @param {AbortSignal} signal
 */
export async function loadPages(signal) {
  if (isLoaded) return;
  /** @type {string[]} */
  const games = await get("pages", signal);
  await Promise.all(games.map(loadPage));
  isLoaded = true;
}

/**
 * A fault in one game's script must not close the other games.
 * @param {string} game
 */
async function loadPage(game) {
  try {
    const { default: page } = await import(`/games/${encodeURIComponent(game)}`);
    if (!page?.draw) throw new Error("its default export has no `draw`");
    PAGES.set(game, { ...plainPage(game), ...page });
  } catch (error) {
    console.error(error);
    notify(`The page of ${game} did not load, so the game is shown as text. ${error}`);
  }
}

/** @param {string} game */
function plainPage(game) {
  // A name may be a path, as in `games/skull.py::Skull`.
  const name = game.replace(/^.*[/\\:]|\.py$/g, "");
  return { ...plain, title: capitalised(name.replaceAll("_", " ")) };
}

/**
 * @param {string} game
 * @returns {GamePage}
 */
export function pageOf(game) {
  return PAGES.get(game) ?? plainPage(game);
}

/**
 * An agent as players know it: by its level, if it has one.
 * @param {string} agent
 * @param {string} game
 */
export function levelOf(agent, game) {
  const levels = Object.entries({ ...pageOf(game).levels, Champion: "champion" });
  return levels.find((level) => level[1] === agent)?.[0] ?? agent;
}

/**
 * A move in words.
 * @param {string} action
 * @param {Table} table
 */
export function describe(action, table) {
  return pageOf(table.game).describe?.(action, table) ?? action;
}
