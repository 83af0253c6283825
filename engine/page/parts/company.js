// Who is at the table, whom it waits for, and what the host can do about it.

import { post } from "../api.js";
import { button, capitalised, fill, h } from "../dom.js";
import { levelOf } from "../pages.js";
import { notify } from "./notice.js";
import { listed, nameOf } from "./players.js";

/** @import { Status, Table } from "../types.js" */

const CLOCKS = {
  "No clock": null,
  "15 seconds": 15,
  "30 seconds": 30,
  "1 minute": 60,
  "3 minutes": 180,
};

export class Company {
  /** What holds the game up, beside the controls. */
  line = h("div", { class: "waiting", role: "status" });
  countdown = h("span", { class: "tag", role: "timer", hidden: true });
  #people = h("ul", "company");
  #clock = h(
    "select",
    {},
    Object.keys(CLOCKS).map((label) => h("option", {}, label)),
  );
  #drawn = "";

  /**
   * @param {Table} table
   * @param {string} path
   * @param {boolean} isHost
   */
  constructor(table, path, isHost) {
    this.table = table;
    this.path = path;
    this.isHost = isHost;
    this.seats = table.players.flatMap(({ agent }, seat) => (agent === null ? [seat] : []));
    this.#clock.disabled = !isHost;
    this.#clock.addEventListener("change", () => {
      this.#ask({ clock: Object.values(CLOCKS)[this.#clock.selectedIndex] });
    });
    const note = h("small", {}, "When it runs out, the champion makes that move.");
    const clock = h("label", "field", h("span", {}, "Time for a move"), this.#clock, note);
    const friends = this.seats.length > 1 && [this.#people, clock];
    this.element = h("section", "panel", h("h2", {}, "Players"), friends, drawAgents(table));
  }

  /**
   * @param {Status} status
   * @param {boolean} isCurrent Whether the page has caught up with it.
   */
  show(status, isCurrent) {
    // A button that is drawn anew loses the click that is on its way.
    const drawn = JSON.stringify([status, isCurrent]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#clock.selectedIndex = Object.values(CLOCKS).indexOf(status.clock);
    fill(
      this.#people,
      this.seats.map((seat) => this.#row(seat, status)),
    );

    const own = this.table.seat ?? 0;
    const awaited = status.awaited.filter((seat) => isCurrent && seat !== own);
    const away = awaited.filter((seat) => status.away.includes(seat));
    const names = awaited.map(
      (it) => nameOf(this.table, it) + (away.includes(it) ? " (away)" : ""),
    );
    const isReplaced = status.handed_over.includes(own) && !status.is_over;
    fill(
      this.line,
      names.length > 0 && h("span", {}, `Waiting for ${listed(names)}.`),
      this.isHost &&
        away
          .slice(0, 1)
          .map((seat) => this.#handOver(seat, `Let an agent play for ${nameOf(this.table, seat)}`)),
      isReplaced && [
        h("span", {}, "An agent plays for you."),
        this.#takeBack(own, "Take my seat back"),
      ],
      status.was_late && h("span", {}, "Time ran out, so the champion made your last move."),
      status.notices.map((notice) => h("span", {}, notice)),
    );
  }

  /** @param {number | null} deadline */
  tick(deadline) {
    this.countdown.hidden = deadline === null;
    const seconds = Math.ceil(((deadline ?? 0) - performance.now()) / 1000);
    this.countdown.textContent = `${Math.max(0, seconds)} s`;
  }

  /**
   * @param {number} seat
   * @param {Status} status
   */
  #row(seat, { away, handed_over, is_over }) {
    const isReplaced = handed_over.includes(seat);
    const isAway = away.includes(seat);
    const change = isReplaced
      ? this.#takeBack(seat, "Give back")
      : this.#handOver(seat, "Give to an agent");
    return h(
      "li",
      {},
      h(
        "span",
        "grow",
        h("bdi", {}, nameOf(this.table, seat)),
        isReplaced && h("small", {}, " · the champion plays"),
      ),
      h("span", isAway ? "tag bad" : "tag", isAway ? "Away" : "Here"),
      this.isHost && !is_over && change,
    );
  }

  /** @type {(seat: number, label: string) => Node} */
  #handOver = (seat, label) => button(label, () => this.#ask({ hand_over: seat }));
  /** @type {(seat: number, label: string) => Node} */
  #takeBack = (seat, label) => button(label, () => this.#ask({ take_back: seat }));

  /** @param {object} change */
  #ask(change) {
    post(`${this.path}/arrangement`, change).catch(notify);
  }
}

/**
 * A line for each kind of agent.
 * @param {Table} table
 */
function drawAgents({ players, game }) {
  return [...new Set(players.flatMap(({ agent }) => agent ?? []))].map((agent) => {
    const copies = players.filter((player) => player.agent === agent);
    const summary = capitalised(copies[0]?.summary ?? "one of your models");
    const names = listed(copies.map(({ name }) => name));
    return h(
      "p",
      "opponents",
      `${names}: `,
      h("b", {}, levelOf(agent, game)),
      h("small", {}, `${summary}.`),
    );
  });
}
