// The links that seat the host's friends.

import { button, h } from "../dom.js";

/** @import { Table } from "../types.js" */

/**
 * @param {Table} table
 * @param {(string | null)[]} keys By seat.
 */
export function drawInvitations({ players, seat: own }, keys) {
  const invitations = players.flatMap(({ name }, seat) => {
    const key = keys[seat];
    return key && seat !== own ? [{ name, key }] : [];
  });
  if (invitations.length === 0) return null;
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const advice = isLocal
    ? "These links work on this computer only. For phones, start Parlor with --host 0.0.0.0."
    : "Send each friend their own link. It also leads to every rematch.";
  return h(
    "details",
    { class: "panel invitations", open: true },
    h("summary", {}, "Invite your friends"),
    invitations.map(invitation),
    h("p", "aside", advice),
  );
}

/** @param {{name: string, key: string}} friend */
function invitation({ name, key }) {
  const value = `${location.origin}/#/seat/${key}`;
  const link = h("input", { readonly: true, value, onfocus: () => link.select() });
  const copy = button("Copy", () => {
    link.select();
    // `navigator.clipboard` exists only on https and localhost.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return h("div", "invitation", h("label", "field", h("span", {}, `Link for ${name}`), link), copy);
}
