/** A page that cannot be shown: why not, and who can mend it. */

import { isRefusal } from "../core/api.js";
import { button } from "../core/button.js";
import { h } from "../core/dom.js";
import { inWords } from "../core/errors.js";

const REVOKED =
  "This link no longer works: it was revoked or cut short, or its campaign was deleted. " +
  "Ask the GM for a new invitation. If you are the GM, the host can run “handhold campaigns new-token”.";

/** @param {string} title @param {string} why @param {Child[]} ways */
export function blocked(title, why, ...ways) {
  const reason = h("p", { class: "error", role: "alert" }, why);
  return h("section", { class: "narrow stack tight" }, h("h1", {}, title), reason, h("div", { class: "row" }, ways));
}

/** @param {unknown} error @param {() => unknown} [retry] */
export function deadEnd(error, retry) {
  const campaigns = h("a", { href: "#play" }, "See your campaigns");
  if (isRefusal(error, "unauthorized")) return blocked("No way up from here", REVOKED, campaigns);
  return blocked("No way up from here", inWords(error), retry && button("Try again", retry), campaigns);
}
