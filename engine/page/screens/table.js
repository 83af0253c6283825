// Playing: one seat's side of a live table.

import { get, getPatiently, post } from "../api.js";
import { button, fill, h } from "../dom.js";
import { Company } from "../parts/company.js";
import { goToNew, justDealt } from "../parts/deal.js";
import { Feed } from "../parts/feed.js";
import { drawHint } from "../parts/hint.js";
import { icon } from "../parts/icons.js";
import { drawInvitations } from "../parts/invitations.js";
import { Log } from "../parts/log.js";
import { notify } from "../parts/notice.js";
import { Pace } from "../parts/pace.js";
import { headline, standings } from "../parts/results.js";
import { Stage } from "../parts/stage.js";

/** @import { Frame, Hint, Result, Sitting, Table } from "../types.js" */

/** How long the end of a round stays on the table while a clock runs, in moves. */
const INTERLUDE = 5;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} path
 * @param {(string | null)[] | null} links Every seat's key, for the host.
 */
export async function showTable(main, signal, path, links) {
  /** @type {Sitting} */
  const { table, frame, earlier } = await getPatiently(path, signal);
  const seat = new Seat(table, path, signal, links !== null);
  const invitations = links && drawInvitations(table, links);
  const tools = [seat.pace.picker(), seat.hintButton];
  const panels = [seat.coach, invitations, seat.log.element, seat.company.element];
  fill(main, ...seat.stage.screen({ tools, panels }));
  const isNew = justDealt.delete(seat.key);
  if (isNew && invitations) invitations.scrollIntoView({ block: "nearest" });
  if (!isNew) {
    seat.log.add([...earlier, ...frame.lines]);
    seat.show(frame);
  }
  const listening = seat.feed.follow(path, isNew ? 0 : frame.number + 1, signal, () => seat.hear());
  await Promise.all([listening, seat.present()]);
}

class Seat {
  pace = new Pace();
  feed = new Feed();
  coach = h("section", { class: "panel coach", "aria-live": "polite" });
  hintButton = button([icon("bulb"), "Hint"], () => this.askForHint(), { disabled: true });
  skipButton = button("Skip ahead", () => this.skip(), { class: "button quiet", hidden: true });
  /** @type {Frame | null} The frame on the table, unless the end of a round is. */
  frame = null;
  /** Whether the table, as it is drawn, waits for this person. */
  isAsked = false;
  /** The number of the last frame in which they chose a move. */
  answered = -1;
  skipsInterludes = false;
  /** Whether this page has seen the table without a rematch. Then it follows the others to one. */
  awaitsRematch = false;

  /**
   * @param {Table} table
   * @param {string} path
   * @param {AbortSignal} signal
   * @param {boolean} isHost
   */
  constructor(table, path, signal, isHost) {
    this.table = table;
    this.path = path;
    this.key = path.slice("seats/".length);
    this.signal = signal;
    this.log = new Log(table);
    this.company = new Company(table, path, isHost);
    this.stage = new Stage(table, this.log.lines);
    this.stage.onmove = (action) => this.play(action);
    this.stage.prompt.append(this.company.countdown, this.skipButton);
    this.stage.controls.after(this.company.line);
    const ticking = setInterval(() => {
      this.company.tick(this.feed.status?.awaited.length ? this.feed.deadline : null);
    }, 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** Whether the server waits for this person. */
  get isAwaited() {
    return this.feed.status?.awaited.includes(this.table.seat ?? 0) ?? false;
  }

  get isCurrent() {
    return this.frame !== null && this.feed.frames.length === 0;
  }

  /** Takes in the news, and returns whether more can come. */
  hear() {
    const { status } = this.feed;
    document.title = `${this.isAwaited ? "Your turn · " : ""}${this.stage.page.title} · Parlor`;
    if (status && !status.rematch) this.awaitsRematch = true;
    const hasChanged = this.isAsked !== this.mayAnswer || (status?.rematch && this.isCurrent);
    if (this.frame && hasChanged) this.show(this.frame);
    this.showCompany();
    return !status?.rematch && !(status?.is_over && this.company.seats.length === 1);
  }

  get mayAnswer() {
    return this.isCurrent && this.isAwaited && this.frame?.number !== this.answered;
  }

  showCompany() {
    if (this.feed.status) this.company.show(this.feed.status, this.isCurrent);
    if (!this.skipButton.hidden && this.isCurrent) this.stage.guard();
    this.skipButton.hidden = this.pace.isInstant || this.feed.frames.length === 0;
  }

  /** Shows the frames at a pace that a person can follow, until the game ends. */
  async present() {
    while (!this.frame?.results) {
      await this.feed.untilFrame();
      await this.pace.wait();
      const frame = /** @type {Frame} */ (this.feed.frames.shift());
      this.log.add(frame.lines);
      if (!frame.results && this.stage.page.hasInterlude?.(frame)) await this.interlude(frame);
      this.signal.throwIfAborted();
      this.show(frame);
    }
  }

  /**
   * The end of a round stays until the person has read it.
   * @param {Frame} frame
   */
  async interlude(frame) {
    if (this.skipsInterludes || this.pace.isInstant) return;
    this.frame = null;
    this.pace.isHurried = false;
    this.stage.show(frame, { isInterlude: true });
    const look = { class: "button primary", "data-key": "onward" };
    fill(
      this.stage.controls,
      button("Go on", () => this.pace.release(), look),
    );
    this.showCompany();
    this.pace.hold(this.feed.status?.clock ? INTERLUDE : Infinity);
    await this.pace.wait();
    this.stage.guard();
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    this.isAsked = this.mayAnswer;
    const legal = this.isAsked ? frame.legal : [];
    this.stage.show({ ...frame, legal });
    if (this.isAsked && legal.length === 0) this.askForTap();
    this.hintButton.disabled = legal.length === 0;
    fill(this.coach);
    this.pace.hold(this.isAsked || frame.lines.length === 0 ? 0 : 1);
    if (this.isAsked) this.pace.isHurried = this.skipsInterludes = false;
    this.showCompany();
    if (frame.results) this.conclude(frame.results);
  }

  /** Everybody answers while it is a secret whose turn it is. */
  askForTap() {
    const look = { class: "button primary", "data-key": "ready", "data-action": "ready" };
    const why = h("small", {}, "Everybody taps, so that the wait gives nobody away.");
    fill(
      this.stage.controls,
      button("Ready", () => this.play(null), look),
      why,
    );
    this.stage.element.classList.add("my-turn");
  }

  skip() {
    this.skipsInterludes = this.frame === null;
    this.pace.isHurried = true;
    this.pace.release();
  }

  /** @param {string | null} action */
  async play(action) {
    const { frame } = this;
    if (!frame || !this.isAsked) return;
    if (action !== null) {
      this.answered = frame.number;
      this.show(frame);
    }
    try {
      await post(`${this.path}/moves`, { frame: frame.number, action });
    } catch (error) {
      notify(error);
      this.answered = -1;
      if (this.frame === frame) this.show(frame);
    }
  }

  async askForHint() {
    const { frame } = this;
    const isStale = () => this.frame !== frame || !this.isAsked || this.signal.aborted;
    const title = h("h2", {}, "The coach");
    fill(this.coach, title, h("p", "aside", "Thinking…"));
    try {
      /** @type {Hint} */
      const hint = await get(`${this.path}/hint`, this.signal);
      if (isStale()) return;
      fill(this.coach, title, drawHint(hint, this.table));
      this.stage.mark(hint.recommended);
      this.coach.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (isStale()) return;
      fill(this.coach);
      notify(error);
    }
  }

  /** @param {Result[]} results */
  conclude(results) {
    const { key, path, table } = this;
    const rematch = this.feed.status?.rematch;
    if (rematch && this.awaitsRematch) return goToNew(rematch);
    const again = rematch
      ? h("a", { class: "button primary", href: `#/seat/${rematch}` }, "Go to the next game")
      : button("Play again", () => post(`${path}/rematch`, {}).then(goToNew, notify), {
          "data-action": "again",
        });
    const transcript = { class: "button", href: `/api/${path}/transcript`, download: true };
    const reason = h("span", "told reason", this.stage.reason);
    fill(this.stage.status, h("strong", "headline", headline(results, table)), reason);
    fill(
      this.stage.controls,
      h("a", { class: "button primary", href: `#/review/${key}` }, "Review the game"),
      again,
    );
    const download = h("a", transcript, icon("download"), "Transcript");
    fill(this.coach, h("h2", {}, "Result"), standings(results, table), download);
  }
}
