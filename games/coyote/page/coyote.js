// Coyote: cards round a table, one's own face down.

import { button, classes, figure, h } from "/dom.js";
import { icon } from "/parts/icons.js";
import { moveButton, nameOf, nameplate } from "/parts/players.js";
import { openDialog } from "/parts/rules.js";

/** @import { Drawing, GamePage } from "/types.js" */

/** @typedef {{seat: number, bid: number}} Bid */
/** @typedef {(string | null)[]} Cards */
/** @typedef {{cards: Cards, drawn: string | null, bids: Bid[], caller: number, loser: number}} Round */
/**
 * @typedef {object} View
 * @property {number} seat
 * @property {number} round
 * @property {number[]} lives
 * @property {Cards} cards
 * @property {Bid[]} bids
 * @property {Round[]} history
 */
/**
 * @typedef {object} Scene
 * @property {number} mover
 * @property {number} visible_total
 * @property {number | null} last_total
 * @property {{card: string, copies: number}[]} unseen
 */
/** @typedef {Drawing<View, Scene>} Coyote */

const CALL = "coyote";
const MOST_HEARTS = 4;

/** @type {GamePage<View, Scene>} */
export default {
  title: "Coyote",
  levels: { Easy: "sampler", Medium: "counter", Hard: "learned" },
  beliefTitle: "Your card is likely to be",
  emblem: () => h("div", "fan", card("20"), card(null), card("x2")),
  hasInterlude: ({ view }) => view.bids.length === 0 && view.history.length > 0,
  describe: (action) => (action === CALL ? "call Coyote" : `bid ${action}`),
  draw(drawing) {
    const { view, scene, table, legal } = drawing;
    const ended = drawing.isInterlude || drawing.results ? view.history.at(-1) : undefined;
    const seats = view.lives.map((_, seat) => drawSeat(drawing, seat, ended));
    const ring = h(
      "div",
      { class: classes("ring", { crowded: seats.length > 6 }) },
      ended ? drawReveal(drawing, ended) : drawBid(drawing),
      seats,
    );
    const isGuessing = !ended && drawing.views.length === 0 && view.lives[view.seat] !== 0;
    const board = h(
      "div",
      "coyote",
      ring,
      ended
        ? drawSum(drawing, ended)
        : h("div", "unseen", isGuessing && drawUnseen(scene), lastRoundButton(drawing)),
    );
    if (ended)
      return {
        board,
        status: loss(drawing, ended),
        reason: `${loss(drawing, ended)} The last one left wins.`,
      };
    if (legal.length === 0) return { board, status: `${nameOf(table, scene.mover)} is thinking…` };
    const status = legal.includes(CALL) ? "Bid higher, or call." : "Open the bidding.";
    return { board, status: `Your turn. ${status}`, controls: drawControls(drawing) };
  },
};

/** @param {string | number | null} number */
function minus(number) {
  return String(number).replace("-", "−");
}

/** @param {string | null} name Null for a card that is face down. */
function card(name) {
  if (name === null) return figure("card back", "a card, face down");
  const isSpecial = Number.isNaN(Number(name));
  const faces = { x2: "×2", max0: [h("small", {}, "max"), "→0"], night: icon("moon") };
  const face = Object.entries(faces).find(([special]) => special === name)?.[1];
  const look = classes("card", {
    special: isSpecial,
    wide: name === "-10",
    negative: Number(name) < 0,
  });
  return figure(look, name, face ?? minus(name));
}

/**
 * @param {Coyote} drawing
 * @param {number} seat
 * @param {Round | undefined} ended
 */
function drawSeat({ view, views, scene, table }, seat, ended) {
  const { cards, bids } = ended ?? view;
  const lives = view.lives[seat] ?? 0;
  const seenByOthers = ended ? null : views.map((other) => other.cards[seat]).find(Boolean);
  const held = cards[seat] ?? seenByOthers ?? null;
  const isOut = lives === 0 && held === null;
  const bid = bids.findLast((made) => made.seat === seat);
  const isCaller = ended?.caller === seat;
  const said = isCaller ? "Coyote!" : bid?.bid;
  const isLoser = ended?.loser === seat;
  return h(
    "div",
    {
      class: classes("chair", { out: isOut }),
      style: place(seat - view.seat, view.lives.length),
      "data-seat": seat,
    },
    isOut ? figure("card gap", "out of the game", h("small", {}, "out")) : card(held),
    said !== undefined &&
      h("span", classes("said", { latest: bid === bids.at(-1), call: isCaller }), said),
    nameplate(table, seat, !ended && seat === scene.mover),
    figure("lives", `lives: ${lives}`, hearts(lives), isLoser && h("b", "lost", "−1")),
  );
}

/** @param {number} lives */
function hearts(lives) {
  if (lives > MOST_HEARTS) return [icon("heart"), `×${lives}`];
  return Array.from({ length: lives }, () => icon("heart"));
}

/**
 * A point on a rounded square from -1 to 1, clockwise from the viewer at the bottom.
 * @param {number} steps
 * @param {number} seats
 */
function place(steps, seats) {
  const angle = (2 * Math.PI * steps) / seats;
  const [x, y] = [-Math.sin(angle), Math.cos(angle)];
  const squareness = seats > 6 ? 6 : 2.5;
  const radius = (Math.abs(x) ** squareness + Math.abs(y) ** squareness) ** (1 / squareness);
  return { x: (x / radius).toFixed(3), y: (y / radius).toFixed(3) };
}

/** @param {Coyote} drawing */
function drawBid({ view, scene, table }) {
  const last = view.bids.at(-1);
  const isWatching = table.seat === null || view.lives[view.seat] === 0;
  return h(
    "div",
    "centre",
    h("span", "eyebrow", `Round ${view.round}`),
    h("b", "big", last?.bid ?? "–"),
    h("span", {}, last ? `bid by ${nameOf(table, last.seat)}` : "no bid yet"),
    !isWatching && h("span", "pill", `You see ${minus(scene.visible_total)}`),
  );
}

/**
 * @param {Coyote} drawing
 * @param {Round} round
 */
function drawReveal({ scene }, { bids, caller, loser }) {
  const verdict = `${bids.at(-1)?.bid} ${caller === loser ? "stands" : "is too high"}`;
  return h(
    "div",
    "centre reveal",
    h("span", "eyebrow", "The total"),
    h("b", "big", minus(scene.last_total)),
    h("span", "pill", verdict),
  );
}

/**
 * @param {Coyote} drawing
 * @param {Round} round The latest.
 */
function loss({ view, table }, { loser }) {
  const left = view.lives[loser];
  return `${nameOf(table, loser)} loses a life, and ${left ? `has ${left} left` : "is out"}.`;
}

/**
 * How the total of the latest round comes about, in the order in which the cards apply.
 * @param {Coyote} drawing
 * @param {Round} round
 */
function drawSum({ scene, table }, { cards, drawn, bids, caller, loser }) {
  const all = [...cards, drawn].flatMap((name) => name ?? []);
  const numbers = all.map(Number).filter((number) => !Number.isNaN(number));
  const sum = numbers.reduce((total, number) => total + number, 0);
  const highest = Math.max(...numbers);
  const total = minus(scene.last_total);
  const terms = numbers.flatMap((number, index) => [index > 0 && "+", card(String(number))]);
  /** @type {(name: string, effect: string) => Node | false} */
  const special = (name, effect) =>
    all.includes(name) && h("li", {}, card(name), h("span", {}, effect));
  const { seat = 0, bid } = bids.at(-1) ?? {};
  const verdict =
    caller === loser
      ? `is not above ${total}, so ${nameOf(table, caller)} was wrong`
      : `is above ${total}, so ${nameOf(table, caller)} was right`;
  return h(
    "ol",
    "sum",
    special("?", drawn ? `drew ${minus(drawn)} from the pile` : "had no card to draw"),
    h("li", "terms", terms, h("b", {}, `= ${minus(sum)}`)),
    special(
      "max0",
      numbers.length > 0
        ? `turns the ${minus(highest)} into 0, which makes ${minus(sum - highest)}`
        : "finds no number",
    ),
    special("x2", `doubles that to ${total}`),
    special("night", "counts 0, and all cards are shuffled back"),
    h("li", {}, `${nameOf(table, seat)}’s bid of ${bid} ${verdict} to call.`),
  );
}

/** @param {Coyote} drawing */
function lastRoundButton(drawing) {
  const round = drawing.view.history.at(-1);
  if (!round) return null;
  const open = () => {
    const held = round.cards.map(
      (name, seat) => name && h("li", {}, card(name), nameOf(drawing.table, seat)),
    );
    const account = [
      h("ul", "sum held-cards", held),
      drawSum(drawing, round),
      loss(drawing, round),
    ];
    openDialog("The last round", h("div", "coyote", account));
  };
  return button("Last round", open, { class: "button last-round" });
}

/** @param {Scene} scene */
function drawUnseen({ unseen }) {
  const kinds = unseen.map((kind) => h("li", {}, card(kind.card), kind.copies));
  return [
    h("span", "eyebrow", "Yours may be · copies left"),
    h("ul", { "aria-label": "Cards, and the copies left" }, kinds),
  ];
}

/** @param {Coyote} drawing */
function drawControls(drawing) {
  const bids = drawing.legal.filter((action) => action !== CALL);
  const call = moveButton(drawing, CALL, "Coyote!", { class: "button danger large" });
  const [min, max] = [bids[0], bids.at(-1)];
  if (!min) return call;
  const range = { type: "number", min, max, value: min, required: true };
  const amount = h("input", { ...range, "aria-label": "Your bid", "data-key": "amount" });
  const submit = { class: "button primary large", "data-key": "bid", "data-action": "bid" };
  const form = h(
    "form",
    "bidding",
    button("−", () => amount.stepDown(), { "aria-label": "Lower" }),
    amount,
    button("+", () => amount.stepUp(), { "aria-label": "Higher" }),
    h("button", submit, "Bid"),
    call,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    drawing.play(String(amount.valueAsNumber));
  });
  return form;
}
