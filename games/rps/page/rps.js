// Rock-paper-scissors: the announcement, the throw, and the rounds so far.

import { capitalised, classes, figure, h } from "/dom.js";
import { bars, signed } from "/parts/bars.js";
import { icon } from "/parts/icons.js";
import { moveButton, nameOf, nameplate } from "/parts/players.js";

/** @import { Drawing, GamePage } from "/types.js" */

/** @typedef {"rock" | "paper" | "scissors"} Throw */
/**
 * @typedef {object} View
 * @property {number} seat
 * @property {number} round
 * @property {"announce" | "throw"} phase
 * @property {number[]} score
 * @property {(Throw | null)[]} announced
 */
/**
 * @typedef {object} Round
 * @property {(Throw | null)[]} announced
 * @property {Throw[]} thrown
 * @property {number | null} winner
 * @property {(boolean | null)[]} bluff_worked
 */
/** @typedef {{recent: Round[]}} Scene */
/** @typedef {Drawing<View, Scene>} Rps */

/** @type {Throw[]} */
const THROWS = ["rock", "paper", "scissors"];
const SHOWN_ROUNDS = 10;

/** @type {GamePage<View, Scene>} */
export default {
  title: "Rock, paper, scissors",
  levels: { Easy: "bluffer", Medium: "markov" },
  beliefTitle: "Your opponent is likely to throw",
  emblem: () => h("div", "fan", THROWS.map(hand)),
  drawThought,
  draw(drawing) {
    const { view, scene, table, legal, results } = drawing;
    const seats = [view.seat, 1 - view.seat];
    // The last round stays up until something is announced in this one.
    const ended = view.announced.some(Boolean) ? undefined : scene.recent.at(-1);
    const { target, rounds } = table.options;
    const goal = target === "0" ? "Most points win" : `First to ${target}`;
    const round = view.round - Number(Boolean(ended || results));
    const sides = seats.map((seat) => drawSide(drawing, seat, ended));
    const board = h(
      "div",
      "rps",
      h(
        "div",
        "bar",
        h("span", "eyebrow", `Round ${round} of ${target === "0" ? "" : "at most "}${rounds}`),
        h("span", "pill", goal),
      ),
      h("div", "duel", sides),
      h("p", "outcome", ended && outcome(ended, drawing)),
      drawRecent(drawing, seats),
    );
    if (results) {
      const isReached = target !== "0" && view.score.includes(Number(target));
      const cause = isReached ? `The first to ${target} wins` : "The last round is played";
      return {
        board,
        reason: `${cause}, and it is ${seats.map((seat) => view.score[seat]).join(" to ")}.`,
      };
    }
    if (legal.length === 0)
      return { board, status: `${nameOf(table, 1 - view.seat)} is thinking…` };
    const moves = THROWS.map((name) =>
      moveButton(drawing, name, [icon(name), capitalised(name)], { class: "button throw" }),
    );
    const status = view.phase === "announce" ? "Announce a throw. You may lie." : "Now throw.";
    return { board, status, controls: h("div", "throws", moves) };
  },
};

/** @param {Throw} name */
function hand(name) {
  return figure(`thrown ${name}`, name, icon(name));
}

/**
 * @param {Rps} drawing
 * @param {number} seat
 * @param {Round | undefined} ended
 */
function drawSide({ view, table }, seat, ended) {
  const announced = (ended ?? view).announced[seat];
  const thrown = ended?.thrown[seat];
  return h(
    "div",
    classes("duellist", { won: ended?.winner === seat }),
    nameplate(table, seat),
    figure("big", `points: ${view.score[seat]}`, view.score[seat]),
    h("div", "voice", announced && h("q", "speech", `I will throw ${announced}.`)),
    thrown ? hand(thrown) : figure("thrown unknown", "not thrown yet", "?"),
  );
}

/**
 * @param {Round} round
 * @param {Rps} drawing
 */
function outcome({ winner, announced, thrown, bluff_worked }, { table }) {
  const bluffs = bluff_worked.flatMap((worked, seat) => {
    const name = nameOf(table, seat);
    if (announced[seat] === thrown[seat]) return `${name} told the truth.`;
    return worked === null ? [] : `${name}’s bluff ${worked ? "worked" : "failed"}.`;
  });
  const point = winner === null ? "A tie." : `Point to ${nameOf(table, winner)}.`;
  return [h("b", {}, point), ` ${bluffs.join(" ")}`];
}

/**
 * @param {Rps} drawing
 * @param {number[]} seats
 */
function drawRecent({ scene, table }, seats) {
  const rows = seats.map((seat) => {
    const cells = scene.recent.slice(-SHOWN_ROUNDS).map(({ thrown, winner }) => {
      const name = thrown[seat] ?? "rock";
      const label = winner === seat ? `${name}, won` : name;
      return figure(classes("past", { won: winner === seat }), label, icon(name));
    });
    return h("div", {}, h("bdi", {}, nameOf(table, seat)), cells);
  });
  return h("div", { class: "recent", role: "group", "aria-label": "The latest throws" }, rows);
}

/**
 * Reads an agent's account: `predicted frequencies: rock 0.50, …; weights: rock 0.10, …; a note`.
 * @param {string} text
 */
function drawThought(text) {
  const [predicted = [], weights = []] = text.split("; ").map((list) => {
    const pairs = [...list.matchAll(/(rock|paper|scissors) (-?[\d.]+)/g)];
    return pairs.map(([, label = "", value]) => ({ label, share: Number(value) }));
  });
  if (weights.length === 0) return null;
  const heaviest = Math.max(1, ...weights.map(({ share }) => share));
  const weighed = weights.map(({ label, share }) => {
    return { label, share: share / heaviest, figure: signed(share) };
  });
  const note = text.split("; ")[2];
  return h(
    "div",
    {},
    h("div", "pair", bars("Predicted throw", predicted), bars("Its own weights", weighed)),
    note && h("p", "aside", `${capitalised(note)}.`),
  );
}
