// Line drawings on a 24-unit square. Emoji would look different on every device.

import { svg } from "../dom.js";

const PATHS = {
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
  tick: "M4 13l5 5L20 6",
  cross: "M6 6l12 12M18 6L6 18",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  download: "M12 3v12M7 11l5 5 5-5M4 20h16",
  crown: "M3 7l5 5 4-7 4 7 5-5-2 12H5z",
  heart: "M12 21C5 15 2 12 2 8a5 5 0 0 1 10-1 5 5 0 0 1 10 1c0 4-3 7-10 13z",
  moon: "M20 14A9 9 0 1 1 10 3a7 7 0 0 0 10 11z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
  wolf: "M4 2l5 5h6l5-5 1 11-5 4-2 5h-4l-2-5-5-4zM7.5 11.5l2 1M16.5 11.5l-2 1M11 18h2",
  prophet:
    "M2 13c5-8 15-8 20 0-5 8-15 8-20 0zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM12 2v2M5 4l1 2M19 4l-1 2",
  citizen: "M3 11l9-8 9 8M5 10v11h14V10M10 21v-6h4v6",
  unknown: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c0-8 16-8 16 0",
  rock: "M3 15l3-8 7-3 6 4 2 8-4 4H7zM6 7l5 4 8-3M11 11l-1 5-3 4M10 16l11 0",
  paper: "M5 2h10l4 4v16H5zM15 2v4h4M8 10h8M8 14h8M8 18h5",
  scissors:
    "M6 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM18 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM8 15.5L18 2M16 15.5L6 2",
  dice: "M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3zM8 8v.1M12 12v.1M16 16v.1",
  roundFlask: "M9 2h6M10 2v6.3a7 7 0 1 0 4 0V2",
  conicalFlask: "M9 2h6M10 2v7L3.5 20a1.3 1.3 0 0 0 1 2h15a1.3 1.3 0 0 0 1-2L14 9V2",
  diamond: "M7 4h10l5 6-10 11L2 10zM2 10h20M9 10l3 11 3-11",
  prism: "M12 1l6 6v10l-6 6-6-6V7zM12 1v22M6 7l6 3 6-3",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
