// Playing: one seat's side of a live table.

import { get, getPatiently, post } from "../api.js";
import { button, fill, h } from "../dom.js";
import { keepSeat, keptSeat } from "../memory.js";
import { justDealt, rematch } from "../parts/deal.js";
import { drawHint } from "../parts/hint.js";
import { icon } from "../parts/icons.js";
import { drawInvitations } from "../parts/invitations.js";
import { Log } from "../parts/log.js";
import { notify } from "../parts/notice.js";
import { Pace } from "../parts/pace.js";
import { headline, standings } from "../parts/results.js";
import { Stage } from "../parts/stage.js";

/** @import { Frame, Hint, Result, Sitting, Table } from "../types.js" */

/** How long the end of a round stays on the table, in moves. */
const INTERLUDE = 5;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} key
 */
export async function showTable(main, signal, key) {
  /** @type {Sitting} */
  const { table, frame, earlier } = await getPatiently(`seats/${encodeURIComponent(key)}`, signal);
  const seat = new Seat(table, key, signal);
  fill(main, ...seat.screen());
  if (justDealt.delete(key)) {
    main.querySelector(".invitations")?.scrollIntoView({ block: "nearest" });
    await seat.follow(0);
  } else {
    seat.log.add([...earlier, ...frame.lines]);
    seat.show(frame);
    if (!frame.results) await seat.follow(frame.number + 1);
  }
}

class Seat {
  pace = new Pace();
  coach = h("section", { class: "panel coach", "aria-live": "polite" });
  hintButton = button([icon("bulb"), "Hint"], () => this.askForHint(), { disabled: true });
  /** @type {Frame | null} The frame in which a move is awaited. */
  turn = null;

  /**
   * @param {Table} table
   * @param {string} key
   * @param {AbortSignal} signal
   */
  constructor(table, key, signal) {
    this.table = table;
    this.key = key;
    this.signal = signal;
    this.log = new Log(table);
    this.stage = new Stage(table);
    this.stage.onmove = (action) => this.play(action);
    const others = table.players.filter((_, seat) => seat !== table.seat);
    const company = others.map(({ name }) => name).join(", ");
    keepSeat({ key, game: table.game, company, isOver: false });
  }

  screen() {
    const invitations = keptSeat(this.key)?.invitations ?? [];
    return this.stage.screen({
      tools: [this.pace.picker(), this.hintButton],
      panels: [
        this.coach,
        invitations.length > 0 && drawInvitations(invitations),
        this.log.element,
      ],
    });
  }

  /**
   * Shows the frames from `next` on as they come, until the game ends.
   * @param {number} next
   */
  async follow(next) {
    for (;;) {
      await untilVisible();
      /** @type {Frame[]} */
      const frames = await getPatiently(`seats/${this.key}/frames?from=${next}`, this.signal);
      for (const frame of frames) {
        await this.pace.wait();
        this.log.add(frame.lines);
        if (!frame.results && this.stage.page.hasInterlude?.(frame)) await this.interlude(frame);
        this.signal.throwIfAborted();
        this.show(frame);
        if (frame.results) return;
        if (frame !== frames.at(-1)) this.offerToSkip();
        next = frame.number + 1;
      }
    }
  }

  /** @param {Frame} frame */
  async interlude(frame) {
    this.stage.show(frame, { isInterlude: true });
    const onward = button("Go on", () => this.pace.release(), { "data-key": "onward" });
    fill(this.stage.controls, onward);
    this.pace.hold(INTERLUDE);
    await this.pace.wait();
  }

  /** @param {Frame} frame */
  show(frame) {
    this.turn = frame.legal.length > 0 ? frame : null;
    this.stage.show(frame);
    this.hintButton.disabled = !this.turn;
    fill(this.coach);
    this.pace.hold(this.turn || frame.lines.length === 0 ? 0 : 1);
    document.title = `${this.turn ? "Your turn · " : ""}${this.stage.page.title} · Parlor`;
    if (this.turn) this.pace.isHurried = false;
    if (frame.results) this.conclude(frame.results);
  }

  offerToSkip() {
    const skip = () => {
      this.pace.isHurried = true;
      this.pace.release();
    };
    fill(this.stage.controls, button("Skip ahead", skip, { class: "button quiet" }));
  }

  /** @param {string} action */
  async play(action) {
    const frame = this.turn;
    if (!frame) return;
    this.turn = null;
    this.hintButton.disabled = true;
    this.stage.element.classList.remove("my-turn");
    try {
      await post(`seats/${this.key}/moves`, { frame: frame.number, action });
    } catch (error) {
      notify(error);
      if (this.stage.element.dataset.frame === String(frame.number)) this.show(frame);
    }
  }

  async askForHint() {
    const frame = this.turn;
    const title = h("h2", {}, "The coach");
    fill(this.coach, title, h("p", "aside", "Thinking…"));
    try {
      /** @type {Hint} */
      const hint = await get(`seats/${this.key}/hint`, this.signal);
      if (this.turn !== frame) return;
      fill(this.coach, title, drawHint(hint, this.table));
      this.coach.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (this.turn !== frame || this.signal.aborted) return;
      fill(this.coach);
      notify(error);
    }
  }

  /** @param {Result[]} results */
  conclude(results) {
    const { key, table } = this;
    keepSeat({ key, isOver: true });
    const transcript = { class: "button", href: `/api/seats/${key}/transcript`, download: true };
    fill(this.stage.status, h("strong", "headline", headline(results, table)));
    fill(
      this.stage.controls,
      h("a", { class: "button primary", href: `#/review/${key}` }, "Review the game"),
      button("Play again", () => rematch(key).catch(notify), { "data-action": "again" }),
      h("a", transcript, icon("download"), "Transcript"),
    );
    fill(this.coach, h("h2", {}, "Result"), standings(results, table));
  }
}

/** A browser has six connections to a server, so tabs in the background must not hold one. */
async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true });
    });
  }
}
