// The list of seats in which the host chooses who plays.

import { button, capitalised, fill, h } from "../dom.js";

/** @import { GamePage, Occupant, Offer } from "../types.js" */

/**
 * @typedef {object} Choice
 * @property {string} group
 * @property {string} label
 * @property {string} summary
 * @property {Occupant} occupant
 */

/** @typedef {{choice: Choice, typedName: string}} Chair */

const NAME_LENGTH = 20;
const AGENT_NAMES = "Ada Basil Cleo Dov Esme Finn Gus Hana Ivo Juno Kit Lev".split(" ");

/** @type {Choice} */
const YOU = { group: "People", label: "You", summary: "", occupant: "person" };
/** @type {Choice} */
const FRIEND = { ...YOU, label: "A friend", summary: "joins by a link that you get next" };

export class Seating {
  #list = h("ol", "chairs");
  #levelButtons = h("div", { class: "segments", role: "group", "aria-label": "All opponents" });
  element = h(
    "section",
    "panel",
    h("header", "bar", h("h2", {}, "Players"), this.#levelButtons),
    this.#list,
  );
  /** @type {Chair[]} */
  #chairs = [];
  #levels;
  #choices;
  /** @type {Choice} Who takes a seat that is added. */
  #usual;

  /**
   * @param {Offer} offer
   * @param {GamePage} page
   * @param {string} [run] One whose model should guide the opponents.
   */
  constructor(offer, page, run) {
    /** @type {(group: string, label: string, agent: string) => Choice} */
    const agentChoice = (group, label, agent) => {
      const summary = offer.agents.find(({ name }) => name === agent)?.summary ?? "";
      return { group, label, summary, occupant: { agent } };
    };
    this.#usual = agentChoice("Levels", "Champion", "champion");
    const lower = Object.entries(page.levels);
    this.#levels = [...lower.map((level) => agentChoice("Levels", ...level)), this.#usual];
    const others = offer.agents.filter(
      ({ name }) => name !== "champion" && !Object.values(page.levels).includes(name),
    );
    const agents = others.map(({ name, summary }) =>
      agentChoice("Other agents", `${name}: ${summary}`, name),
    );
    const models = offer.models.map((model) => ({
      group: "Your models",
      label: model,
      summary: `the model in runs/${model}`,
      occupant: { model },
    }));
    const champions = offer.models.map((champion) => ({
      group: "Your models",
      label: `${champion}, as champion`,
      summary: `the champion's search, guided by the model in runs/${champion}`,
      occupant: { champion },
    }));
    this.#usual = champions.find(({ occupant }) => occupant.champion === run) ?? this.#usual;
    this.#choices = [YOU, FRIEND, ...this.#levels, ...agents, ...champions, ...models];
    this.resize(offer.seats, offer.usual_seat);
  }

  get ownSeat() {
    return this.#chairs.findIndex(({ choice }) => choice === YOU);
  }

  /**
   * @param {number} seats
   * @param {number} ownSeat Where the host goes, if left without a seat.
   */
  resize(seats, ownSeat = 0) {
    if (seats === this.#chairs.length) return;
    this.#chairs = Array.from(
      { length: seats },
      (_, seat) => this.#chairs[seat] ?? { choice: this.#usual, typedName: "" },
    );
    if (this.ownSeat < 0) {
      this.#chairs[ownSeat] = { choice: YOU, typedName: localStorage.getItem("name") ?? "" };
    }
    this.#draw();
  }

  order() {
    return this.#chairs.map((chair, seat) => ({
      name: chair.typedName.trim() || usualName(chair, seat),
      occupant: chair.choice.occupant,
    }));
  }

  /**
   * @param {Chair} chair
   * @param {Choice} choice
   */
  #seat(chair, choice) {
    const own = this.#chairs[this.ownSeat];
    if (choice === YOU && own) {
      const swap = (/** @type {Chair} */ other) => (other === own ? chair : other);
      this.#chairs = this.#chairs.map((other) => (other === chair ? own : swap(other)));
    } else {
      chair.choice = choice;
    }
    this.#draw();
  }

  #draw() {
    const focused = document.activeElement?.id;
    const agents = this.#chairs.filter(({ choice }) => choice.occupant !== "person");
    const levelButtons = this.#levels.map((level) => {
      const isChosen = agents.length > 0 && agents.every(({ choice }) => choice === level);
      const seatAll = () => {
        for (const chair of agents) chair.choice = level;
        this.#usual = level;
        this.#draw();
      };
      const attributes = { id: `level-${level.label}`, "aria-pressed": String(isChosen) };
      return button(level.label, seatAll, attributes);
    });
    fill(this.#levelButtons, levelButtons);
    const rows = this.#chairs.map((chair, seat) => this.#row(chair, seat));
    fill(this.#list, rows);
    if (focused) document.getElementById(focused)?.focus();
  }

  /**
   * @param {Chair} chair
   * @param {number} seat
   */
  #row(chair, seat) {
    const name = h("input", {
      "aria-label": `Name in seat ${seat + 1}`,
      value: chair.typedName,
      placeholder: usualName(chair, seat),
      maxlength: NAME_LENGTH,
      oninput: () => {
        chair.typedName = name.value;
        if (chair.choice === YOU) localStorage.setItem("name", name.value);
      },
    });
    const groups = [...new Set(this.#choices.map(({ group }) => group))].map((label) => {
      const members = this.#choices.filter(({ group }) => group === label);
      const option = (/** @type {Choice} */ choice) =>
        h("option", { selected: choice === chair.choice }, choice.label);
      return h("optgroup", { label }, members.map(option));
    });
    const attributes = {
      id: `seat-${seat}`,
      "aria-label": `Player in seat ${seat + 1}`,
      // The host moves by choosing "You" in another seat.
      disabled: chair.choice === YOU,
      onchange: () => this.#seat(chair, this.#choices[select.selectedIndex] ?? chair.choice),
    };
    const select = h("select", attributes, groups);
    const isFirst = this.#chairs.find(({ choice }) => choice === chair.choice) === chair;
    const summary =
      isFirst && chair.choice.summary && h("small", {}, capitalised(chair.choice.summary));
    return h("li", {}, h("span", "number", seat + 1), name, select, summary);
  }
}

/**
 * @param {Chair} chair
 * @param {number} seat
 */
function usualName({ choice }, seat) {
  if (choice === YOU) return "Player";
  return choice === FRIEND ? `Friend ${seat + 1}` : (AGENT_NAMES[seat] ?? "");
}
