// The line at the foot of the window that says what went wrong.

import { capitalised } from "../dom.js";

const SHOWN_MILLISECONDS = 6000;

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
let timer = 0;

/** @param {unknown} problem */
export function explain(problem) {
  // This is how `fetch` reports a failed connection.
  if (problem instanceof TypeError) return "Parlor cannot be reached. Is it still running?";
  return problem instanceof Error ? `${capitalised(problem.message)}.` : String(problem);
}

/** @param {unknown} problem */
export function notify(problem) {
  clearTimeout(timer);
  notice.textContent = explain(problem);
  timer = setTimeout(clearNotice, SHOWN_MILLISECONDS);
}

export function clearNotice() {
  notice.textContent = "";
}
