// Setting a table: the game's options, and who sits where.

import { get } from "../api.js";
import { capitalised, fill, h } from "../dom.js";
import { pageOf } from "../pages.js";
import { deal } from "../parts/deal.js";
import { explain } from "../parts/notice.js";
import { rulesButton } from "../parts/rules.js";
import { Seating } from "../parts/seating.js";

/** @import { GameOption, Offer } from "../types.js" */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {string} [run] One to play against.
 * @param {string} spec The game with the options to start from.
 */
export async function showSetup(main, signal, name, run, spec = name) {
  const page = pageOf(name);
  /** @type {Offer} */
  let offer = await get(`games/${encodeURIComponent(spec)}`, signal);
  const seating = new Seating(offer, page, run);
  const options = h("form", "options", offer.options.map(optionField));
  const problem = h("p", { class: "problem", role: "alert" });
  const start = h("button", "button primary large", "Start the game");

  /** The options decide the number of seats. Returns the game with its options. */
  async function applyOptions() {
    const chosen = [...new FormData(options)].map(([key, value]) => `${key}=${value}`);
    const spec = chosen.length > 0 ? `${name}:${chosen.join(",")}` : name;
    offer = await get(`games/${encodeURIComponent(spec)}`, signal);
    seating.resize(offer.seats);
    fill(problem);
    return spec;
  }

  /** @param {unknown} error */
  function complain(error) {
    fill(problem, explain(error));
    problem.scrollIntoView({ block: "nearest" });
    start.disabled = false;
  }

  options.addEventListener("change", () => applyOptions().catch(complain));
  options.addEventListener("submit", (event) => event.preventDefault());
  start.addEventListener("click", () => {
    start.disabled = true;
    applyOptions()
      .then((game) => deal({ game, seats: seating.order(), host_seat: seating.ownSeat }))
      .catch(complain);
  });

  document.title = `${page.title} · Parlor`;
  const rules = rulesButton(page.title, () => offer.rules);
  fill(
    main,
    h(
      "header",
      "panel banner",
      h("div", { class: "felt emblem", "aria-hidden": "true" }, page.emblem()),
      h("div", "grow", h("h1", {}, page.title), h("p", {}, `${capitalised(offer.summary)}.`)),
      h("div", "tools", start, rules),
    ),
    problem,
    h(
      "div",
      "setup",
      seating.element,
      offer.options.length > 0 && h("section", "panel", h("h2", {}, "Options"), options),
    ),
  );
}

/** @param {GameOption} option */
function optionField({ key: name, value, help }) {
  const [, meaning, list] = /^(.*) \((\S+(?:, \S+)+)\)$/.exec(help) ?? [];
  const items = list
    ?.split(", ")
    .map((item) => h("option", { selected: item === `${value}` }, item));
  const type = typeof value === "number" ? "number" : "text";
  const input = items ? h("select", { name }, items) : h("input", { name, value, type });
  const title = h("span", {}, capitalised(name.replaceAll("_", " ")));
  return h("label", "field", title, input, h("small", {}, capitalised(meaning ?? help)));
}
