// Leduc poker.

import { h } from "/dom.js";
import { card, drawBetting } from "/parts/betting.js";

/** @import { Scene, View } from "/parts/betting.js" */
/** @import { GamePage } from "/types.js" */

/** @type {GamePage<View, Scene>} */
export default {
  title: "Leduc poker",
  levels: { Easy: "random", Medium: "honest" },
  beliefTitle: "Your opponent holds",
  emblem: () => h("div", "fan", ["Qs", "Kh", null].map(card)),
  describe: (action) => (action === "call" ? "check or call" : action),
  draw: (drawing) =>
    drawBetting(drawing, {
      fold: ["Fold", "Fold"],
      call: ["Check", "Call"],
      raise: ["Bet", "Raise"],
    }),
};
