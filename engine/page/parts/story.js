// What a replay says about a game: its steps, the coach's verdicts and the agents' thoughts.

import { button, capitalised, counted, h, svg } from "../dom.js";
import { describe, pageOf } from "../pages.js";
import { icon } from "./icons.js";
import { tidy } from "./log.js";
import { nameOf } from "./players.js";

/** @import { Review, Step, Table, Verdict } from "../types.js" */

const SHOWN_MISTAKES = 5;

/**
 * @param {Step} step
 * @param {Table} table
 */
export function stepText({ lines, seat, action }, table) {
  if (lines.length > 0) return tidy(lines.join("\n"), table);
  if (seat === null || action === null) return "The game begins.";
  return `${nameOf(table, seat)}, in secret: ${describe(action, table)}.`;
}

/**
 * @param {Verdict} verdict
 * @param {Table} table
 */
export function drawVerdict({ mistake, best, cost }, table) {
  if (!mistake) return h("p", "verdict good", icon("tick"), "A sound move.");
  const advice = `Better: ${describe(best, table)}, by ${cost}.`;
  const text = h("span", {}, h("b", {}, `Mistake: ${mistake}. `), advice);
  return h("p", "verdict bad", icon("warning"), text);
}

/**
 * @param {Verdict[]} verdicts
 * @param {Table} table
 * @param {(step: number) => void} jump
 */
export function drawSummary(verdicts, table, jump) {
  const mistakes = verdicts.filter(({ mistake }) => mistake).sort((a, b) => b.loss - a.loss);
  const found = mistakes.length > 0 ? counted(mistakes.length, "mistake") : "No mistakes";
  const worst = mistakes.slice(0, SHOWN_MISTAKES).map(({ step, mistake, played, best, cost }) => {
    const moves = `${describe(played, table)}. Better: ${describe(best, table)}, by ${cost}`;
    const label = [
      icon("warning"),
      h("span", "grow", h("b", {}, capitalised(mistake ?? "")), h("small", {}, moves)),
    ];
    return h(
      "li",
      {},
      button(label, () => jump(step), { class: "step" }),
    );
  });
  const count = `${found} in ${counted(verdicts.length, "decision")}`;
  return [
    h("p", "summary", `${count}, judged by what you could see.`),
    worst.length > 0 && h("ol", { class: "mistakes", "aria-label": "The worst mistakes" }, worst),
  ];
}

/**
 * The player's prospects at each decision and at the end, with a dot for each mistake.
 * @param {Review} review
 */
export function drawProspects({ verdicts, luck }) {
  if (!luck) return null;
  const worths = [...verdicts.map(({ worth }) => worth), luck.result];
  const [low, high] = [Math.min(0, ...worths), Math.max(1, ...worths)];
  const points = worths.map((worth, index) => ({
    cx: (300 * index) / verdicts.length,
    cy: (70 * (high - worth)) / (high - low),
  }));
  const line = svg("polyline", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") });
  const dots = points.map(
    (at, index) => verdicts[index]?.mistake && svg("circle", { ...at, r: 4 }),
  );
  const chart = svg("svg", { viewBox: "-6 -6 312 82", "aria-hidden": "true" }, line, dots);
  return h(
    "div",
    "prospects",
    h("b", {}, "Your prospects, move by move"),
    chart,
    h("p", "aside", luck.sentence),
  );
}

/**
 * What each agent believed at its latest move.
 * @param {Step[]} steps
 * @param {Table} table
 */
export function drawThoughts(steps, table) {
  const page = pageOf(table.game);
  const thoughts = table.players.flatMap(({ name }, seat) => {
    const thought = steps.findLast((step) => step.seat === seat && step.thought)?.thought;
    if (!thought) return [];
    const drawn =
      page.drawThought?.(thought, table) ?? h("p", "aside", capitalised(tidy(thought, table)));
    return [h("div", "thought", h("b", {}, name), drawn)];
  });
  return thoughts.length > 0 && [h("h2", {}, "What the agents believed"), ...thoughts];
}
