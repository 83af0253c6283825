// Werewolf: the villagers, with what each has said and how each has voted.

import { button, capitalised, classes, counted, figure, h } from "/dom.js";
import { bars } from "/parts/bars.js";
import { icon } from "/parts/icons.js";
import { moveButton, nameOf, nameplate } from "/parts/players.js";

/** @import { Drawing, GamePage, Table } from "/types.js" */

/** @typedef {"citizen" | "wolf" | "prophet"} Role */
/**
 * @typedef {object} Day
 * @property {number | null} killed
 * @property {(string | null)[]} speeches
 * @property {(string | null)[]} votes
 * @property {number | null} voted_out
 */
/**
 * @typedef {object} View
 * @property {number} seat
 * @property {"kill" | "check" | "speak" | "vote" | "over"} phase
 * @property {boolean[]} alive
 * @property {(Role | null)[]} roles
 * @property {{seat: number, wolf: boolean}[]} checks
 * @property {Day[]} days
 */
/** @typedef {Drawing<View>} Werewolf */

const PROMPTS = {
  kill: "Choose whom the wolves kill.",
  check: "Choose whom to check.",
  speak: "Your turn to speak.",
  vote: "Vote for who should leave.",
  over: "",
};
const WAITS = {
  kill: "The village sleeps…",
  check: "The village sleeps…",
  speak: "The village is talking…",
  vote: "The village is voting…",
  over: "",
};

/** @type {GamePage<View>} */
export default {
  title: "Werewolf",
  levels: { Easy: "random", Medium: "logic", Hard: "bayes" },
  emblem: () => h("div", "fan", portrait("prophet"), portrait("wolf"), portrait("citizen")),
  hasInterlude: ({ view, lines }) => lines.length > 0 && (isDusk(view) || isDawn(view)),
  describe(action, table) {
    const { kind, target } = parse(action, table);
    if (kind === "citizen") return "say “I am a citizen”";
    return `${kind === "vote" ? "vote for" : kind} ${target}`.trim();
  },
  drawThought,
  draw(drawing) {
    const { view, legal, isInterlude, table } = drawing;
    const showsVote = isInterlude && isDusk(view);
    const day = view.days.at(showsVote ? -2 : -1);
    const endsByNight = view.phase === "over" && !day?.speeches.some(Boolean);
    const isNight = isInterlude
      ? !showsVote
      : endsByNight || ["kill", "check"].includes(view.phase);
    const time = `${isNight ? "Night" : "Day"} ${view.days.length - Number(showsVote)}`;
    const role = table.seat !== null && h("span", "pill", `You are a ${view.roles[view.seat]}`);
    const villagers = view.alive.map((_, seat) => drawVillager(drawing, seat, day));
    const news =
      day &&
      (showsVote || day.voted_out !== null ? voteNews(drawing, day) : nightNews(drawing, day));
    const board = h(
      "div",
      classes("village", { night: isNight, crowded: villagers.length > 6 }),
      h("div", "bar", h("b", "time", icon(isNight ? "moon" : "sun"), time), role),
      news && !isInterlude && h("p", "news", news),
      h("ul", {}, villagers),
    );
    if (isInterlude) return { board, status: news };
    if (!view.alive[view.seat]) return { board, status: ownFate(view) };
    if (legal.length === 0) return { board, status: WAITS[view.phase] };
    const honesty = table.options.claims === "trusted" ? "Claims must be true." : "Anyone may lie.";
    const status = `${PROMPTS[view.phase]} ${view.phase === "speak" ? honesty : ""}`;
    return { board, status, controls: drawControls(drawing) };
  },
};

/**
 * Whether a vote has just ended.
 * @param {View} view
 */
function isDusk({ phase, days }) {
  return phase === "kill" && days.length > 1;
}

/**
 * Whether a night has just ended, for everybody or for its victim.
 * @param {View} view
 */
function isDawn({ phase, days, seat }) {
  const today = days.at(-1);
  return (
    phase !== "over" &&
    !today?.speeches.some(Boolean) &&
    (phase === "speak" || today?.killed === seat)
  );
}

/**
 * @param {Werewolf} drawing
 * @param {number} seat One who is out.
 */
function unmasked({ view, table }, seat) {
  return seat === table.seat ? "you" : `${nameOf(table, seat)}, a ${view.roles[seat]}`;
}

/**
 * @param {Werewolf} drawing
 * @param {Day} day
 */
function nightNews(drawing, { killed }) {
  if (killed === null) return "";
  const check = drawing.table.seat !== null && drawing.view.checks[drawing.view.days.length - 1];
  const found = check
    ? ` You found that ${nameOf(drawing.table, check.seat)} is ${check.wolf ? "" : "not "}a wolf.`
    : "";
  return `In the night, the wolves killed ${unmasked(drawing, killed)}.${found}`;
}

/**
 * @param {Werewolf} drawing
 * @param {Day} day
 */
function voteNews(drawing, { votes, voted_out }) {
  if (voted_out === null) return "All abstained, so nobody leaves.";
  const counts = votes.map((_, seat) => votes.filter((vote) => vote === `vote ${seat}`).length);
  const most = Math.max(...counts);
  const isTied = counts.filter((count) => count === most).length > 1;
  const how = isTied
    ? "The vote was tied, and the lot"
    : `With ${counted(most, "vote")}, the village`;
  return `${how} sent away ${unmasked(drawing, voted_out)}.`;
}

/** @param {View} view Of one who is out. */
function ownFate({ days, seat }) {
  const night = days.findIndex(({ killed }) => killed === seat) + 1;
  const day = days.findIndex(({ voted_out }) => voted_out === seat) + 1;
  const fate = night
    ? `The wolves killed you in night ${night}`
    : `You were voted out on day ${day}`;
  return `${fate}. You still win if your side does.`;
}

/**
 * @param {string} action Such as `accuse 2`.
 * @param {Table} table
 */
function parse(action, table) {
  const [kind = "", seat] = action.split(" ");
  return { kind, target: seat ? nameOf(table, Number(seat)) : "" };
}

/** @param {Role | null} role */
function portrait(role) {
  return figure(`portrait ${role ?? "unknown"}`, role ?? "role unknown", icon(role ?? "unknown"));
}

/**
 * @param {Werewolf} drawing
 * @param {number} seat
 * @param {Day | undefined} day
 */
function drawVillager({ view, views, table }, seat, day) {
  const role = (views[seat] ?? view).roles[seat] ?? null;
  const night = view.checks.findIndex((check) => check.seat === seat) + 1;
  const wasKilled = view.days.some(({ killed }) => killed === seat);
  const fate = view.alive[seat] ? "" : wasKilled ? ", killed" : ", voted out";
  const caption = capitalised((role ?? (night ? "not a wolf" : "unknown")) + fate);
  const earlierClaims = view.days
    .filter((other) => other !== day)
    .flatMap(({ speeches }, index) => {
      const finding = claim(speeches[seat] ?? "", table);
      return finding ? [h("small", {}, `Day ${index + 1}, as prophet: ${finding}`)] : [];
    });
  const speech = day?.speeches[seat];
  const finding = claim(speech ?? "", table);
  const words = finding ? `I am the prophet: ${finding}.` : "I am a citizen.";
  return h(
    "li",
    classes("villager", { out: !view.alive[seat] }),
    h("div", "who", portrait(role), h("div", {}, nameplate(table, seat), h("small", {}, caption))),
    night > 0 && table.seat !== null && h("small", {}, `You checked them in night ${night}`),
    earlierClaims,
    speech && h("q", classes("speech", { claim: finding }), words),
    day && drawVote(day, seat, table),
  );
}

/**
 * What a speech says that the prophet found, if anything.
 * @param {string} speech
 * @param {Table} table
 */
function claim(speech, table) {
  const { kind, target } = parse(speech, table);
  return target && `${target} is ${kind === "accuse" ? "a wolf" : "not a wolf"}`;
}

/**
 * @param {Day} day
 * @param {number} seat
 * @param {Table} table
 */
function drawVote({ votes }, seat, table) {
  const vote = votes[seat];
  if (!vote) return null;
  const { target } = parse(vote, table);
  const against = votes.filter((other) => other === `vote ${seat}`).length;
  const received = against > 0 && h("b", "against", counted(against, "vote"));
  return h("div", "ballot", h("span", {}, target ? `Votes for ${target}` : "Abstains"), received);
}

/** @param {Werewolf} drawing */
function drawControls(drawing) {
  const { view, legal, table, choice } = drawing;
  /** @param {string} kind */
  const targets = (kind) =>
    legal
      .filter((action) => action.startsWith(`${kind} `))
      .map((action) => moveButton(drawing, action, parse(action, table).target));
  if (view.phase !== "speak") {
    const abstain = legal.includes("abstain") && moveButton(drawing, "abstain", "Abstain");
    return h("div", "moves", targets(view.phase), abstain);
  }
  const claims = Object.entries({ accuse: "Accuse…", clear: "Clear…" })
    .filter(([kind]) => targets(kind).length > 0)
    .map(([kind, label]) => {
      const attributes = { "data-key": kind, "aria-pressed": String(choice === kind) };
      return button(label, () => drawing.choose(choice === kind ? null : kind), attributes);
    });
  const citizen = moveButton(drawing, "citizen", "I am a citizen");
  const sentence = `“I am the prophet, and this player is ${choice === "clear" ? "not " : ""}a wolf.”`;
  return h(
    "div",
    "speaking",
    h("div", "moves", citizen, claims),
    choice && [h("p", "aside", sentence), h("div", "moves", targets(choice))],
  );
}

/**
 * Reads an agent's account. It comes as `believed wolf: #0 50%, #2 50%; prophet: #1 100%`, or as
 * `#0 is a wolf (50%)`.
 * @param {string} text
 * @param {Table} table
 */
function drawThought(text, table) {
  const charts = ["wolf", "prophet"].flatMap((role) => {
    const list = new RegExp(`${role}: ([^;]*)`).exec(text)?.[1];
    const entries =
      list?.matchAll(/#(\d+) (\d+)%/g) ??
      text.matchAll(new RegExp(`#(\\d+) is a ${role} \\((\\d+)%`, "g"));
    const rows = [...entries].map(([, seat, chance]) => {
      return { label: nameOf(table, Number(seat)), share: Number(chance) / 100 };
    });
    return rows.length > 0 ? [bars(`A ${role}?`, condensed(rows))] : [];
  });
  return charts.length > 0 ? h("div", "pair", charts) : null;
}

/**
 * The likeliest first, and one row for the crowd that is tied for last.
 * @param {{label: string, share: number}[]} rows
 */
function condensed(rows) {
  const share = Math.min(...rows.map((row) => row.share));
  const crowd = rows.filter((row) => row.share === share);
  const ahead = rows.filter((row) => row.share > share).sort((a, b) => b.share - a.share);
  return [...ahead, ...(crowd.length > 2 ? [{ label: `Each of ${crowd.length}`, share }] : crowd)];
}
