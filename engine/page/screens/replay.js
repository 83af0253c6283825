// Stepping through a finished game with nothing hidden: one's own, or a tournament's.

import { get } from "../api.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../parts/icons.js";
import { explain, notify } from "../parts/notice.js";
import { Pace } from "../parts/pace.js";
import { headline } from "../parts/results.js";
import { Stage } from "../parts/stage.js";
import { drawProspects, drawSummary, drawThoughts, drawVerdict, stepText } from "../parts/story.js";

/** @import { Frame, Review, Story, Verdict } from "../types.js" */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} key
 */
export async function showReview(main, signal, key) {
  const seat = `seats/${encodeURIComponent(key)}`;
  const replay = new Replay(await get(`${seat}/replay`, signal), `${seat}/replay`, signal);
  const coach = h("section", "panel coach");
  const title = h("h2", {}, "The coach");
  fill(coach, title, h("p", "aside", "Going through your moves…"));
  const back = h("a", { class: "button", href: `#/seat/${key}` }, "Result");
  await replay.open(main, { tools: back, panels: coach });
  try {
    /** @type {Review} */
    const review = await get(`${seat}/review`, signal);
    // A move with a thought is one that an agent made in the person's place.
    const verdicts = review.verdicts.filter(({ step }) => !replay.story.steps[step]?.thought);
    const summary = drawSummary(verdicts, replay.story.table, (step) => {
      replay.jump(step);
      replay.stage.element.scrollIntoView({ block: "nearest" });
    });
    fill(coach, title, summary, drawProspects(review));
    replay.mark(verdicts);
  } catch (error) {
    fill(coach, title, h("p", "aside", explain(error)));
  }
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} run
 * @param {string} number
 */
export async function showTournamentGame(main, signal, run, number) {
  const name = encodeURIComponent(run);
  const path = `runs/${name}/games/${encodeURIComponent(number)}`;
  const replay = new Replay(await get(path, signal), path, signal);
  const back = h("a", { class: "button", href: `#/run/${name}` }, "All games");
  await replay.open(main, { tools: back, panels: null });
  await replay.togglePlaying();
}

class Replay {
  pace = new Pace();
  step = 0;
  /** @type {object | null} Names the run of steps that is playing by itself. */
  playing = null;
  /** @type {Map<number, Frame>} */
  frames = new Map();
  /** @type {Verdict[]} */
  verdicts = [];
  thoughts = h("section", { class: "panel thoughts", tabindex: 0 });
  list = h("ol", "log steps");
  playButton = button("Play", () => this.togglePlaying(), { class: "button primary play" });

  /**
   * @param {Story} story
   * @param {string} path
   * @param {AbortSignal} signal
   */
  constructor(story, path, signal) {
    this.story = story;
    this.path = path;
    this.signal = signal;
    this.stage = new Stage(story.table);
    this.last = story.steps.length - 1;
    this.slider = h("input", { type: "range", max: this.last, "aria-label": "Move" });
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
  }

  /**
   * @param {HTMLElement} main
   * @param {{tools: Node, panels: Node | null}} extras
   */
  async open(main, { tools, panels }) {
    const back = button(icon("back"), () => this.jump(this.step - 1), { "aria-label": "Back" });
    const on = button(icon("forward"), () => this.jump(this.step + 1), { "aria-label": "Forward" });
    this.stage.board.after(
      h("div", "transport", back, this.playButton, on, this.slider),
      this.stage.controls,
    );
    const moves = h("section", "panel", h("h2", {}, "Moves"), this.list);
    const around = { tools: [this.pace.picker(), tools], panels: [panels, this.thoughts, moves] };
    fill(main, ...this.stage.screen(around));
    document.title = `Replay · ${this.stage.page.title} · Parlor`;
    document.addEventListener("keydown", (event) => this.onKey(event), { signal: this.signal });
    this.drawList();
    await this.go(0);
  }

  /** @param {KeyboardEvent} event */
  onKey({ key, target }) {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return;
    if (key === "ArrowLeft") this.jump(this.step - 1);
    if (key === "ArrowRight") this.jump(this.step + 1);
  }

  /** @param {Verdict[]} verdicts */
  mark(verdicts) {
    this.verdicts = verdicts;
    this.drawList();
    this.go(this.step);
  }

  drawList() {
    const { steps, table } = this.story;
    const items = steps.map((step, number) => {
      const isMistake = this.verdicts.some((it) => it.step === number && it.mistake);
      const flag = isMistake && h("span", "tag bad", icon("warning"), "Mistake");
      const attributes = { class: "step", tabindex: -1 };
      const label = [h("span", "grow", stepText(step, table)), flag];
      return h(
        "li",
        {},
        button(label, () => this.jump(number), attributes),
      );
    });
    fill(this.list, items);
  }

  /** @param {number} step */
  jump(step) {
    this.setPlaying(null);
    this.go(Math.max(0, Math.min(this.last, step)));
  }

  /** @param {object | null} run */
  setPlaying(run) {
    this.playing = run;
    this.playButton.textContent = run ? "Pause" : "Play";
  }

  async togglePlaying() {
    const run = this.playing ? null : {};
    this.setPlaying(run);
    if (!run) return;
    if (this.step === this.last) await this.go(0);
    while (this.step < this.last) {
      await this.pace.wait();
      if (this.playing !== run || this.signal.aborted) return;
      await this.go(this.step + 1);
    }
    if (this.playing === run) this.setPlaying(null);
  }

  /** @param {number} step */
  async go(step) {
    this.step = step;
    this.slider.value = String(step);
    try {
      if (!this.frames.has(step)) await this.fetchAround(step);
    } catch (error) {
      this.setPlaying(null);
      if (!this.signal.aborted) notify(error);
    }
    const frame = this.frames.get(step);
    if (frame && step === this.step) this.show(frame);
  }

  /** @param {number} step */
  async fetchAround(step) {
    const from = Math.max(0, step - 3);
    /** @type {Frame[]} */
    const frames = await get(`${this.path}/frames?from=${from}`, this.signal);
    for (const frame of frames) this.frames.set(frame.number, frame);
  }

  /** @param {Frame} frame */
  show(frame) {
    const { steps, table } = this.story;
    const isInterlude = this.stage.page.hasInterlude?.(frame) ?? false;
    this.stage.show(frame, { isInterlude });
    this.pace.hold(isInterlude ? 3 : 1);
    const step = steps[frame.number];
    const verdict = this.verdicts.find((it) => it.step === frame.number);
    const ending = frame.results && h("strong", "headline", headline(frame.results, table));
    fill(this.stage.status, step && h("span", "told", stepText(step, table)), ending);
    fill(this.stage.controls, verdict && drawVerdict(verdict, table));
    fill(this.thoughts, drawThoughts(steps.slice(0, frame.number + 1), table));

    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.list.children[frame.number];
    if (item instanceof HTMLElement) {
      item.setAttribute("aria-current", "step");
      this.list.scrollTop = item.offsetTop - this.list.clientHeight / 2;
    }
  }
}
