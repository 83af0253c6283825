// Small bar charts, always with their figures written out.

import { h } from "../dom.js";

/** @param {number} share */
export function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

/** @param {number} value */
export function signed(value) {
  const digits = Math.abs(value).toFixed(2);
  return Number(digits) === 0 ? digits : `${value < 0 ? "−" : "+"}${digits}`;
}

/** @param {number} share */
export function meter(share) {
  return h("span", { class: "meter", style: { share: Math.max(0, Math.min(1, share)) } });
}

/**
 * @param {string} title
 * @param {{label: string, share: number, figure?: string}[]} rows
 */
export function bars(title, rows) {
  const cells = rows.flatMap(({ label, share, figure }) => [
    h("dt", {}, label),
    h("dd", {}, meter(share), h("span", "figure", figure ?? percent(share))),
  ]);
  return h("div", "bars", h("h3", {}, title), h("dl", {}, cells));
}
