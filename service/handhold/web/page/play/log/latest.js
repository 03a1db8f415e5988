/** What has just happened: a result with its dice, or a fast-forward's digest. */

import { fill, h, panel } from "../../core/dom.js";
import { told } from "../../draw/dice.js";
import { newsOf } from "./news.js";

/** @param {Table} table */
export function latestPanel(table) {
  const result = h("div", { class: "told stack tight", role: "status", tabindex: 0 });
  const node = panel("The dice", result, table.typing.node);
  node.classList.add("latest", "tight");
  // On a phone the dice are under the player's card, so their headline is repeated under the wall.
  const caption = h("p", { class: "caption", "aria-hidden": "true" });
  /** @type {unknown} */
  let drawn;

  function show() {
    const latest = table.follow.latest();
    table.typing.show(table.isGm || table.follow.menu().choices.some(({ rolls }) => rolls?.length));
    node.hidden = !latest && table.typing.node.hidden;
    if (!latest || latest === drawn) return;
    drawn = latest;
    fill(result, told(latest, newsOf(latest).slice(1)));
    result.scrollTop = 0;
    fill(caption, newsOf(latest).join(" "));
  }

  return { node, caption, show };
}
