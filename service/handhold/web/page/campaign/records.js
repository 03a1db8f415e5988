/** A list of a campaign's things, each with its own buttons. */

import { button } from "../core/button.js";
import { h, refill } from "../core/dom.js";

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} label
 * @property {string} [href]
 * @property {Child[]} about
 * @property {Record<string, () => unknown>} tools By their labels. The list is loaded again after each.
 */

/**
 * @template T @param {() => Promise<T[]> | T[]} fetchAll @param {(item: T) => Listed} describe @param {string} empty
 */
export async function records(fetchAll, describe, empty) {
  const node = h("ul", { class: "records" });
  let [asked, drawn] = [0, ""];

  /** @param {Listed} item */
  function row({ id, label, href, about, tools }) {
    const buttons = Object.entries(tools).map(([verb, work], index) => {
      const attributes = { class: "quiet", "aria-label": `${verb} ${label}`, "data-key": `${id}.${index}` };
      return button(verb, () => Promise.resolve(work()).then(load), attributes);
    });
    const title = href ? h("a", { href, "data-key": id }, label) : h("strong", {}, label);
    const lines = about.map((line) => line && h("small", {}, line));
    return h("li", { class: "row" }, h("div", {}, title, lines), h("span", {}, buttons));
  }

  async function load() {
    const mine = ++asked;
    const items = await fetchAll();
    if (mine !== asked || JSON.stringify(items) === drawn) return;
    drawn = JSON.stringify(items);
    refill(node, items.length ? items.map(describe).map(row) : h("li", { class: "soft" }, empty));
  }

  await load();
  return { node, load };
}
