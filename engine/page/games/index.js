// From a game's name to the module that draws it.

import { capitalised } from "../dom.js";
import { alchemize } from "./alchemize.js";
import { coyote } from "./coyote.js";
import { dominoes } from "./dominoes.js";
import { plain } from "./plain.js";
import { kuhn, leduc } from "./poker.js";
import { rps } from "./rps.js";
import { werewolf } from "./werewolf.js";

/** @import { GamePage, Table } from "../types.js" */

/** @type {Map<string, GamePage>} */
const PAGES = new Map(Object.entries({ coyote, dominoes, werewolf, rps, alchemize, kuhn, leduc }));

/**
 * @param {string} game
 * @returns {GamePage}
 */
export function pageOf(game) {
  return PAGES.get(game) ?? { ...plain, title: capitalised(game.replaceAll("_", " ")) };
}

/**
 * A move in words.
 * @param {string} action
 * @param {Table} table
 */
export function describe(action, table) {
  return pageOf(table.game).describe?.(action, table) ?? action;
}
