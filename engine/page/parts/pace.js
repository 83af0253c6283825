// Agents answer at once. The page shows their moves at a pace that a person can follow.

import { h } from "../dom.js";

/** @type {Record<string, number>} Milliseconds for a move. */
const PACES = { Slow: 1800, Normal: 1000, Fast: 400, Instant: 0 };

export class Pace {
  #name = localStorage.getItem("pace") ?? "Normal";
  #due = 0;
  #wake = () => {};
  /** While this is set, nothing is waited for. */
  isHurried = false;

  picker() {
    const options = Object.keys(PACES).map((name) =>
      h("option", { selected: name === this.#name }, name),
    );
    const select = h("select", { "aria-label": "Pace", title: "Pace" }, options);
    select.addEventListener("change", () => {
      this.#name = select.value;
      localStorage.setItem("pace", select.value);
    });
    return select;
  }

  get isInstant() {
    return !PACES[this.#name];
  }

  /** @param {number} moves How long what is shown now should stay, in moves. */
  hold(moves) {
    this.#due = performance.now() + moves * (PACES[this.#name] ?? 0);
  }

  /** Ends the current hold. */
  release() {
    this.#due = 0;
    this.#wake();
  }

  /** @returns {Promise<void>} */
  async wait() {
    const left = this.#due - performance.now();
    if (this.isHurried || left <= 0) return;
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (Number.isFinite(left)) setTimeout(resolve, left);
    });
  }
}
