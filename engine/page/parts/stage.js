// The felt with a game on it, and the controls below: the same for playing and for watching.

import { fill, h } from "../dom.js";
import { pageOf } from "../pages.js";
import { tidy } from "./log.js";
import { rulesButton } from "./rules.js";

/** @import { Child } from "../dom.js" */
/** @import { Frame, Table } from "../types.js" */

const GUARD_MILLISECONDS = 500;

export class Stage {
  board = h("div", "felt");
  status = h("p", { class: "status", role: "status" });
  prompt = h("div", "prompt", this.status);
  controls = h("div", "controls");
  element = h("section", { class: "stage", "aria-label": "The table", tabindex: -1 });
  /** @type {(action: string) => void} */
  onmove = () => {};
  /** The control that last had the keyboard's focus, which gets it back when it is drawn anew. */
  #focused = "";
  /** @type {{frame: string | undefined, action: string} | null} */
  #hint = null;
  /** Why the game ended as it did, once it has. */
  reason = "";

  /**
   * @param {Table} table
   * @param {string[]} log The lines that the viewer has been told, as they grow.
   */
  constructor(table, log = []) {
    this.table = table;
    this.log = log;
    this.page = pageOf(table.game);
    this.element.append(this.board, h("div", "dock", this.prompt, this.controls));
    this.element.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.#focused = target.dataset.key ?? this.#focused;
    });
    // The second half of a double click would land on the next turn's button.
    this.element.addEventListener("click", ignoreRepeat, { capture: true });
  }

  /**
   * @param {Frame} frame
   * @param {{isInterlude?: boolean, choice?: string | null}} moment
   */
  show(frame, { isInterlude = false, choice = null } = {}) {
    const legal = isInterlude ? [] : frame.legal;
    const picture = this.page.draw({
      ...frame,
      legal,
      table: this.table,
      log: this.log,
      isInterlude,
      choice,
      choose: (chosen) => this.show(frame, { choice: chosen }),
      play: (action) => this.onmove(action),
    });
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.board, picture.board);
    fill(this.status, picture.status ?? (legal.length ? "Your turn." : "Waiting for the others…"));
    fill(this.controls, legal.length > 0 && picture.controls);
    this.element.classList.toggle("my-turn", legal.length > 0);
    this.element.dataset.frame = String(frame.number);
    this.reason = picture.reason ?? tidy(frame.lines.slice(-2).join("\n"), this.table);
    if (legal.length > 0 && this.#hint?.frame === String(frame.number))
      this.mark(this.#hint.action);
    if (hadFocus) this.#restoreFocus();
  }

  /**
   * Marks the control or the piece that makes the coach's move.
   * @param {string} action
   */
  mark(action) {
    this.#hint = { frame: this.element.dataset.frame, action };
    for (const control of this.element.querySelectorAll("[data-key]")) {
      const key = control.getAttribute("data-key");
      control.classList.toggle("hinted", key === action || action.startsWith(`${key}:`));
    }
  }

  /** A finger that is on its way to a button that has just gone must not make a move. */
  guard() {
    this.controls.classList.add("guarded");
    setTimeout(() => this.controls.classList.remove("guarded"), GUARD_MILLISECONDS);
  }

  #restoreFocus() {
    const key = CSS.escape(this.#focused);
    const control = this.element.querySelector(`[data-key="${key}"]:enabled`);
    (control instanceof HTMLElement ? control : this.element).focus({ preventScroll: true });
  }

  /**
   * The whole screen: a title with `tools`, the stage, and `panels` beside it.
   * @param {{tools: Child, panels: Child}} around
   */
  screen({ tools, panels }) {
    const { title } = this.page;
    const rules = rulesButton(title, () => this.table.rules);
    return [
      h("header", "bar", h("h1", {}, title), h("div", "tools", tools, rules)),
      h("div", "room", this.element, h("aside", "side", panels)),
    ];
  }
}

/** @param {MouseEvent} event */
function ignoreRepeat(event) {
  const isMove = event.target instanceof Element && event.target.closest("[data-action]");
  if (event.detail > 1 && isMove) {
    event.stopPropagation();
    event.preventDefault();
  }
}
