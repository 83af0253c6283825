// The page of liars_dice.rs in the browser. Parlor serves what it imports.

import { figure, h } from "/dom.js";
import { moveButton } from "/parts/players.js";

/** @import { GamePage } from "/types.js" */

/** @type {Pick<GamePage<{die: number, bids: string[]}>, "title" | "draw">} */
export default {
  title: "Liar's dice",
  draw(drawing) {
    const { die, bids } = drawing.view;
    const board = h(
      "div",
      "liars-dice",
      figure("die", `your die shows ${die}`, die),
      h("p", {}, bids.length > 0 ? `Bids: ${bids.join(", ")}` : "Nobody has bid yet."),
    );
    const moves = drawing.legal.map((action) => moveButton(drawing, action, action));
    return { board, controls: h("div", "moves", moves) };
  },
};
