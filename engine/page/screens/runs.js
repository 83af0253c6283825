// The runs in runs/, kept up to date while they run.

import { get, getPatiently, sleep } from "../api.js";
import { button, capitalised, counted, fill, h } from "../dom.js";
import { hostKey } from "../memory.js";
import { icon } from "../parts/icons.js";
import { notify } from "../parts/notice.js";

/** @import { LoggedGames, Run } from "../types.js" */

const REFRESH_MILLISECONDS = 3000;
const GAMES_A_PAGE = 10;

/**
 * Calls `draw` with what is at `path`, and again whenever that changes.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(answer: T) => unknown} draw
 */
async function watch(path, signal, draw) {
  for (let shown = ""; ; ) {
    /** @type {T} */
    const answer = await getPatiently(path, signal);
    const began = performance.now();
    if (JSON.stringify(answer) !== shown) await draw(answer);
    shown = JSON.stringify(answer);
    // A long log takes long to read, and the run should keep most of the processor.
    await sleep(Math.max(REFRESH_MILLISECONDS, 3 * (performance.now() - began)));
  }
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export async function showRuns(main, signal) {
  document.title = "Runs · Parlor";
  const purpose = h("p", {}, "Everything in the folder runs/.");
  const list = h("div");
  fill(main, h("header", "welcome", h("h1", {}, "Runs"), purpose), list);
  await watch("runs", signal, (/** @type {Run[]} */ runs) => {
    const none = h(
      "section",
      "panel empty",
      h("p", {}, "There are none yet. Start one in a terminal, and it will show up here."),
      h("pre", {}, "parlor tournament GAME\nparlor train GAME --minutes 1"),
    );
    fill(list, runs.length > 0 ? h("ul", "rows", runs.map(runRow)) : none);
  });
}

/** @param {Run} run */
function runRow(run) {
  const link = h(
    "a",
    { href: `#/run/${encodeURIComponent(run.name)}` },
    h("span", "grow", h("b", {}, run.name), h("small", {}, runSummary(run))),
    runState(run),
  );
  return h("li", {}, link);
}

/** @param {Run} run */
function runSummary({ kind, game }) {
  return capitalised(kind) + (game && ` · ${game.replace(":", " · ").replaceAll(",", ", ")}`);
}

/** @param {Run} run */
function runState({ is_live, ends, is_finished, changed }) {
  if (is_live) return h("span", "state", h("span", "tag live", "Running"), ends && timeLeft(ends));
  if (!is_finished) return h("span", "tag bad", "Stopped early");
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
  return h("span", "tag", format.format(changed));
}

/** @param {number} ends */
function timeLeft(ends) {
  const minutes = Math.round((ends - Date.now()) / 60_000);
  const time =
    minutes < 90 ? counted(minutes, "minute") : counted(Math.round(minutes / 60), "hour");
  return h("small", {}, minutes < 1 ? "under a minute left" : `about ${time} left`);
}

/** @param {Run} run */
function challenge({ name, game, model_of, is_finished }) {
  if (!model_of || !is_finished) return null;
  const href = `#/new/${[model_of, name, game].map(encodeURIComponent).join("/")}`;
  return h("a", { class: "button primary", href }, "Play against it");
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} name
 */
export async function showRun(main, signal, name) {
  document.title = `${name} · Parlor`;
  const path = `runs/${encodeURIComponent(name)}`;
  const header = h("header", "bar");
  const games = new GameList(name, signal);
  const report = h("section", { class: "report", "aria-label": "Report" });
  fill(main, header, games.element, report);
  await watch(path, signal, async (/** @type {Run} */ run) => {
    fill(
      header,
      h("div", "grow", h("h1", {}, name), h("p", "aside", runSummary(run))),
      runState(run),
      challenge(run),
    );
    if (run.has_games) await games.load();
    await showReport(report, name);
  });
}

/**
 * Loads the report out of sight, and then swaps it in, so that a live one does not flicker.
 * @param {HTMLElement} holder
 * @param {string} run
 */
async function showReport(holder, run) {
  const src = `/api/runs/${encodeURIComponent(run)}/report?key=${hostKey()}`;
  const frame = h("iframe", { title: "Report", sandbox: "allow-same-origin", src });
  await new Promise((onload) => {
    frame.addEventListener("load", onload);
    holder.append(frame);
  });
  const page = frame.contentDocument?.documentElement;
  if (page) {
    const fit = () => frame.style.setProperty("height", `${page.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(page);
    fit();
    // A sweep's report links to those of its trainings, which are runs of their own here.
    for (const link of page.querySelectorAll('a[href$="/report.html"]')) {
      const inner = link.getAttribute("href")?.replace(/\/report.html$/, "");
      link.addEventListener("click", (event) => {
        event.preventDefault();
        location.hash = `#/run/${encodeURIComponent(`${run}/${inner}`)}`;
      });
    }
  }
  while (holder.firstChild !== frame) holder.firstChild?.remove();
}

class GameList {
  #rows = h("ul", "rows");
  #from = h("input", { type: "number", min: 1, value: 1, onchange: () => this.#turn(0) });
  #earlier = button(icon("back"), () => this.#turn(-1), { "aria-label": "Earlier games" });
  #later = button(icon("forward"), () => this.#turn(1), { "aria-label": "Later games" });
  #first = 1;
  element = h(
    "details",
    { class: "panel logged", hidden: true },
    h("summary", {}, "Watch a game"),
    h("div", "pager", this.#earlier, h("label", {}, "From game ", this.#from), this.#later),
    this.#rows,
  );

  /**
   * @param {string} run
   * @param {AbortSignal} signal
   */
  constructor(run, signal) {
    this.run = encodeURIComponent(run);
    this.signal = signal;
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#first = Math.max(1, Math.floor(this.#from.valueAsNumber || 1) + pages * GAMES_A_PAGE);
    this.#from.value = String(this.#first);
    this.load();
  }

  async load() {
    try {
      /** @type {LoggedGames} */
      const page = await get(`runs/${this.run}/games?from=${this.#first - 1}`, this.signal);
      const rows = page.games.map((game) => this.#row(game));
      fill(this.#rows, rows.length > 0 ? rows : h("li", "empty", "The log does not go that far."));
      this.#earlier.disabled = this.#first === 1;
      this.#later.disabled = !page.has_more;
      this.element.hidden = false;
    } catch (error) {
      if (!this.signal.aborted) notify(error);
    }
  }

  /** @param {LoggedGames["games"][number]} game */
  #row({ number, seats }) {
    const players = seats.map(({ label, outcome }) =>
      outcome === "win" ? h("b", { title: "Won" }, icon("crown"), label) : h("span", {}, label),
    );
    const link = h(
      "a",
      { href: `#/watch/${this.run}/${number}` },
      h("span", "tag", `Game ${number}`),
      h("span", "grow lineup", players),
    );
    return h("li", {}, link);
  }
}
