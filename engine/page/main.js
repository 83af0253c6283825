// Shows the screen that the address names.

import { Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { loadPages } from "./pages.js";
import { clearNotice, explain } from "./parts/notice.js";
import { showHome } from "./screens/home.js";
import { showReview, showTournamentGame } from "./screens/replay.js";
import { showRun, showRuns } from "./screens/runs.js";
import { showSetup } from "./screens/setup.js";
import { showTable } from "./screens/table.js";

/**
 * `signal` is aborted when the visitor moves on. `parts` are the rest of the address.
 * @typedef {(main: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>} Screen
 */

/** @type {Record<string, Screen>} */
const SCREENS = {
  new: showSetup,
  seat: showTable,
  review: showReview,
  runs: showRuns,
  run: showRun,
  watch: showTournamentGame,
  async host(_main, _signal, key) {
    // Cookies are shared by all ports of a computer, hence the port in the name.
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore exists only on https.
    document.cookie = `parlor${location.port}=${encodeURIComponent(key)}; SameSite=Strict`;
    location.replace("#/");
  },
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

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
    const [, name = "", ...parts] = location.hash.split("/").map(decodeURIComponent);
    await loadPages(signal);
    signal.throwIfAborted();
    await (SCREENS[name] ?? showHome)(main, signal, ...parts);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) console.error(error);
    const back = h("a", { class: "button", href: "#/" }, "Back to the games");
    fill(main, h("section", "panel empty", h("h1", {}, "Sorry"), h("p", {}, explain(error)), back));
  }
}

window.addEventListener("hashchange", route);
route();
