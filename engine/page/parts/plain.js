// Any game without a page of its own: its text, and a button for each move.

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { moveButton } from "./players.js";

/** @import { GamePage } from "../types.js" */

const RECENT_LINES = 4;

/** @type {Omit<GamePage, "title">} */
export const plain = {
  levels: { Easy: "random" },
  emblem: () => icon("dice"),
  draw(drawing) {
    const moves = drawing.legal.map((action) => moveButton(drawing, action, action));
    const news = drawing.log.slice(-RECENT_LINES).map((line) => h("p", "aside", line));
    return {
      board: h("div", "plain", h("pre", {}, drawing.text), news),
      controls: h("div", "moves", moves),
    };
  },
};
