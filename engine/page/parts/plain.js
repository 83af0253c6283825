// Any game without a page of its own: its text, and a button for each move.

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { moveButton } from "./players.js";

/** @import { GamePage } from "../types.js" */

/** @type {Omit<GamePage, "title">} */
export const plain = {
  levels: { Easy: "random" },
  emblem: () => icon("dice"),
  draw(drawing) {
    const moves = drawing.legal.map((action) => moveButton(drawing, action, action));
    return { board: h("pre", "plain", drawing.text), controls: h("div", "moves", moves) };
  },
};
