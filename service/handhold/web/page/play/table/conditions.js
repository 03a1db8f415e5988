/** How long is left, and what else bears on the whole wall. */

import { fill, h, say } from "../../core/dom.js";

/** @param {Table} table */
export function conditionsStrip(table) {
  const [clock, list] = [h("p", { class: "countdown", role: "status" }), h("ul", { "aria-label": "Conditions" })];
  const node = h("div", { class: "conditions" }, clock, list);

  function show() {
    const { countdown, conditions } = table.follow.menu();
    say(clock, countdown ?? "");
    fill(list, ...conditions.map((text) => h("li", {}, text)));
  }

  return { node, show };
}
