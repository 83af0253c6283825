// The rules, one click away.

import { button, h } from "../dom.js";
import { icon } from "./icons.js";

const TERM = /^ *(-|\w+:|\S+(?= {2})) +(.*)/s;
const COLUMNS = /\S {2,}\S.* {2,}\S/;

/**
 * @param {string} title
 * @param {() => string} rules
 */
export function rulesButton(title, rules) {
  return button([icon("book"), "Rules"], () =>
    openDialog(title, h("div", "rules", paragraphs(rules()))),
  );
}

/**
 * @param {string} title
 * @param {Node} content
 */
export function openDialog(title, content) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "panel", "aria-label": title, onclose: () => dialog.remove() },
    h(
      "header",
      "bar",
      h("h2", {}, title),
      button("Close", () => dialog.close()),
    ),
    content,
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

/**
 * Rules are written for a terminal. This lets their prose flow, keeps their lists and columns, and
 * leaves out the last paragraph if it is about what to type.
 * @param {string} rules
 */
function paragraphs(rules) {
  const parts = rules.trim().split("\n\n");
  if (parts.length > 1 && /^(Type |To .*, type | +\d )/.test(parts.at(-1) ?? "")) parts.pop();
  return parts.flatMap(blocks).map(({ kind, text }) => {
    if (kind === "columns") return h("pre", { tabindex: 0 }, text);
    const [, term, meaning] = (kind === "term" && TERM.exec(text)) || [];
    return term ? h("p", "term", h("b", {}, term), h("span", {}, meaning)) : h("p", {}, text);
  });
}

/**
 * Gathers a paragraph's lines into prose, terms with their meanings, and columns.
 * @param {string} paragraph
 */
function blocks(paragraph) {
  /** @type {{kind: string, text: string}[]} */
  const found = [];
  for (const line of paragraph.split("\n")) {
    const kind = COLUMNS.test(line) ? "columns" : TERM.test(line) ? "term" : "prose";
    const last = found.at(-1);
    const isContinued = kind === last?.kind ? kind !== "term" : kind === "prose" && line[0] === " ";
    if (last && isContinued) last.text += `\n${line}`;
    else found.push({ kind, text: line });
  }
  return found;
}
