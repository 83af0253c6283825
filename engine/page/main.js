// Shows the screen that the address names.

import { Refusal } from "./api.js";
import { button, fill, h } from "./dom.js";
import { keepHostKey } from "./memory.js";
import { loadPages } from "./pages.js";
import { clearNotice, explain } from "./parts/notice.js";
import { showHome } from "./screens/home.js";
import { showSeat } from "./screens/join.js";
import { showReview, showTournamentGame } from "./screens/replay.js";
import { showRun, showRuns } from "./screens/runs.js";
import { showSetup } from "./screens/setup.js";

/**
 * `signal` is aborted when the visitor moves on. `parts` are the rest of the address.
 * @typedef {(main: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>} Screen
 */

/** @type {Record<string, Screen>} */
const SCREENS = {
  new: showSetup,
  seat: showSeat,
  review: showReview,
  runs: showRuns,
  run: showRun,
  watch: showTournamentGame,
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

/** Done before anything is awaited, or a click while the page loads would lose the key. */
function takeHostKey() {
  const [, name, key] = location.hash.split("/");
  if (name !== "host" || !key) return;
  keepHostKey(key);
  history.replaceState(null, "", "#/");
}

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  clearNotice();
  fill(main);
  document.title = "Parlor";
  window.scrollTo(0, 0);
  main.focus({ preventScroll: true });
  try {
    takeHostKey();
    const [, name = "", ...parts] = location.hash.split("/").map(decodeURIComponent);
    await loadPages(signal);
    signal.throwIfAborted();
    await (SCREENS[name] ?? showHome)(main, signal, ...parts);
  } catch (error) {
    if (signal.aborted) return;
    visit.abort();
    if (!(error instanceof Refusal)) console.error(error);
    const back = h("a", { class: "button", href: "#/" }, "Back to the games");
    const ways = h("div", "moves", button("Try again", route), back);
    fill(main, h("section", "panel empty", h("h1", {}, "Sorry"), h("p", {}, explain(error)), ways));
  }
}

window.addEventListener("hashchange", route);
route();
