// The news of one seat. It is fetched as it comes, however slowly the page shows it.

import { getPatiently, sleep } from "../api.js";

/** @import { Frame, News, Status } from "../types.js" */

const BACKGROUND_MILLISECONDS = 2000;

export class Feed {
  /** @type {Frame[]} Those that have yet to be shown. */
  frames = [];
  /** @type {Status | null} Of the moment of the last frame. */
  status = null;
  /** @type {number | null} When the clock runs out, by `performance.now()`. */
  deadline = null;
  #wake = () => {};

  /**
   * Fetches the frames from `next` on, until `onnews` returns false.
   * @param {string} path
   * @param {number} next
   * @param {AbortSignal} signal
   * @param {() => boolean} onnews
   */
  async follow(path, next, signal, onnews) {
    for (let seen = ""; ; ) {
      // A browser has six connections to a server, so a tab in the background must not hold one.
      const query = `from=${next}&seen=${document.hidden ? "" : seen}`;
      /** @type {News} */
      const news = await getPatiently(`${path}/frames?${query}`, signal);
      this.frames.push(...news.frames);
      this.status = news.status;
      this.deadline =
        news.seconds_left === null ? null : performance.now() + 1000 * news.seconds_left;
      next += news.frames.length;
      seen = news.status ? news.seen : "";
      this.#wake();
      if (!onnews()) return;
      if (document.hidden && news.status) await sleep(BACKGROUND_MILLISECONDS);
    }
  }

  /** Waits until there is a frame to show. */
  async untilFrame() {
    while (this.frames.length === 0) {
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
      });
    }
  }
}
