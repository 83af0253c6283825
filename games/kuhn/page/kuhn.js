// Kuhn poker.

import { h } from "/dom.js";
import { card, drawBetting } from "/parts/betting.js";

/** @import { Scene, View } from "/parts/betting.js" */
/** @import { GamePage } from "/types.js" */

/** @type {GamePage<View, Scene>} */
export default {
  title: "Kuhn poker",
  levels: { Easy: "random", Medium: "honest" },
  beliefTitle: "Your opponent holds",
  emblem: () => h("div", "fan", ["J", "Q", "K"].map(card)),
  describe: (action) => (action === "pass" ? "check or fold" : "bet or call"),
  draw: (drawing) => drawBetting(drawing, { pass: ["Check", "Fold"], bet: ["Bet", "Call"] }),
};
