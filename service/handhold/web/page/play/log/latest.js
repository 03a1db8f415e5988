/** What has just happened: one result with its dice, a fast-forward's digest, or all that came at once. */

import { fill, h, panel } from "../../core/dom.js";
import { told } from "../../draw/dice.js";
import { newsOf } from "./news.js";

/** @import { ClimbEvent } from "../../core/types.js" */
/** @import { Table } from "../table/table.js" */

/** Only whoever asks for a fast-forward gets its digest, so the rest are told each turn. @param {ClimbEvent[]} events */
function recap(events) {
  const items = events.map((event) => h("li", {}, newsOf(event).join(" ")));
  return [
    h("p", { class: "headline" }, `The last ${events.length} actions, in order:`),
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
    const [{ version, choices }, news] = [table.follow.menu(), table.follow.news()];
    table.typing.show(table.isGm || choices.some(({ rolls }) => rolls?.length));
    node.hidden = !news.length && table.typing.node.hidden;

    const digest = table.digest?.version === version ? table.digest : null;
    if (drawn === (digest ?? news)) return;
    drawn = digest ?? news;
    if (digest) fill(result, told({ ...digest, rolls: [] }, digest.summary.split("\n").slice(1)));
    else if (news.length > 1) fill(result, recap(news));
    else fill(result, news[0] && told(news[0].result, newsOf(news[0]).slice(1)));
    result.scrollTop = 0;
    fill(caption, digest ? digest.summary : news.length > 0 && newsOf(news[news.length - 1]).join(" "));
  }

  return { node, caption, show };
}
