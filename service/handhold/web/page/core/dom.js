/** Building elements. A string child becomes a text node, so a user's text is never read as markup. */

import { build, element as h, nodesOf } from "../../common/elements.js";

export { h };

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * Writes only when the words differ, so that a screen reader does not repeat them.
 * @param {Element} element @param {string} words
 */
export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** @param {string} selector */
export function must(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * Notes the keyboard's place, and gives a function that returns there if that control has since been redrawn: to the
 * one with its `data-key`, or else to what held it. Never to another button, where Enter would do something unmeant.
 */
export function bookmark() {
  const focused = document.activeElement;
  /** @type {HTMLElement[]} */
  const holders = [];
  for (let each = focused?.parentElement; each; each = each.parentElement) holders.push(each);
  return () => {
    const holder = holders.find((each) => each.isConnected);
    if (!focused || !holder || document.activeElement !== document.body) return;
    const twin = holder.querySelector(`[data-key="${CSS.escape(focused.getAttribute("data-key") ?? "")}"]`);
    holder.tabIndex = -1;
    (twin instanceof HTMLElement ? twin : holder).focus({ preventScroll: true });
  };
}

/** Like `fill`, but keeps the keyboard's place. @param {Element} element @param {(Child | Child[])[]} children */
export function refill(element, ...children) {
  const goBack = bookmark();
  fill(element, ...children);
  goBack();
}

/** @param {string} title @param {(Child | Child[])[]} children */
export function panel(title, ...children) {
  return h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);
}

/** @param {string} title @param {Child} line @param {Child[]} tools */
export function heading(title, line, ...tools) {
  return h(
    "header",
    { class: "heading row spread" },
    h("div", {}, h("h1", {}, title), h("p", { class: "soft" }, line)),
    h("div", { class: "row" }, tools),
  );
}
