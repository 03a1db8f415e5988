/** What has just happened: one result with its dice, a fast-forward's digest, or all that came at once. */

import { fill, h, panel } from "../../core/dom.js";
import { told } from "../../draw/dice.js";
import { newsOf } from "./news.js";

/** @import { Result } from "../../core/types.js" */
/** @import { Table } from "../table/table.js" */

/** @param {Result[]} results */
function recap(results) {
  const items = results.map((result) => h("li", {}, newsOf(result).join(" ")));
  return [
    h("p", { class: "headline" }, `The last ${results.length} actions, in order:`),
    h("ol", { class: "recap" }, items),
  ];
}

/** @param {Table} table */
export function latestPanel(table) {
  const result = h("div", { class: "told", role: "status", tabindex: 0 });
  const node = panel("The dice", result, table.typing.node);
  node.classList.add("latest");
  // On a phone the dice are under the player's card, so their headline is repeated under the wall.
  const caption = h("p", { class: "caption", "aria-hidden": "true" });
  /** @type {unknown} */
  let drawn;

  function show() {
    const [{ choices }, news] = [table.follow.menu(), table.follow.news()];
    table.typing.show(table.isGm || choices.some(({ rolls }) => rolls?.length));
    node.hidden = !news.length && table.typing.node.hidden;

    const last = news.at(-1);
    if (drawn === news || !last) return;
    drawn = news;
    fill(result, news.length > 1 ? recap(news) : told(last, newsOf(last).slice(1)));
    result.scrollTop = 0;
    fill(caption, newsOf(last).join(" "));
  }

  return { node, caption, show };
}
