/** A list of like things that can be added to and taken from: a route's sections, or a table's consequences. */

import { button } from "../core/button.js";
import { h, refill } from "../core/dom.js";
import { edited } from "./group.js";

/** @typedef {{ node: HTMLElement, read: () => Values }} Row */

/**
 * @param {string} noun @param {number} least How many must remain.
 * @param {(values: Values, index: number, count: number) => Row} makeRow
 * @param {(list: Values[]) => Values} next What a new row starts as.
 */
export function rows(noun, least, makeRow, next = () => ({})) {
  const list = h("ol", { class: "stack tight" });
  /** @type {Row[]} */
  let shown = [];
  const read = () => shown.map((row) => row.read());

  /** @param {Values[]} given */
  function change(given) {
    write(given);
    edited(list);
  }

  /** @param {Row} row @param {number} index */
  function item(row, index) {
    if (shown.length <= least) return h("li", {}, row.node);
    const title = `${noun} ${index + 1}`;
    const remove = button("Remove", () => change(read().toSpliced(index, 1)), {
      class: "quiet",
      "aria-label": `Remove ${title.toLowerCase()}`,
    });
    const header = h("header", { class: "row spread" }, h("span", { class: "eyebrow" }, title), remove);
    return h("li", { class: "boxed", role: "group", "aria-label": title }, header, row.node);
  }

  /** @param {Values[]} given */
  function write(given) {
    shown = given.map((values, index) => makeRow(values, index, given.length));
    refill(list, shown.map(item));
  }

  const add = button(`Add a ${noun.toLowerCase()}`, () => change([...read(), next(read())]));
  const tools = h("div", { class: "fields row" }, add);
  return { node: h("div", { class: "stack tight" }, list, tools), tools, read, write };
}
