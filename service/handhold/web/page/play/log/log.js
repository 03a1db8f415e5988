/** The log, newest first. Each entry shows its number and its news, and opens to show its working. */

import { button, buttonRow } from "../../core/button.js";
import { h, panel } from "../../core/dom.js";
import { duration } from "../../core/words.js";
import { working } from "../../draw/dice.js";
import { COLOURS } from "../../draw/wall.js";
import { undoFrom } from "../choices/undo.js";
import { newsOf, stillStanding } from "./news.js";

/** @import { ClimbEvent } from "../../core/types.js" */
/** @import { Table } from "../table/table.js" */

/** @param {ClimbEvent} event */
function footnote({ actor, role, at, reason }) {
  const time = new Date(at).toLocaleTimeString([], { timeStyle: "short" });
  return `By ${actor ?? (role === "gm" ? "the GM" : "a player")}, at ${time}.${reason ? ` Reason: ${reason}` : ""}`;
}

/** @param {Table} table @param {ClimbEvent} event */
function entry(table, event) {
  const { version, character_id, result, undoes } = event;
  const place = table.follow.climb().climbers.findIndex((climber) => climber.character_id === character_id);
  const news = newsOf(event);
  const lines = result.summary.split("\n").filter((line) => !news.includes(line));
  const isFall = result.effects.some(({ code }) => code === "fallen");
  const summary = h(
    "summary",
    {},
    h("b", { class: "number" }, version),
    h("span", { class: isFall ? "what is-fall" : "what" }, news.join(" ")),
    h("small", {}, duration(result.seconds ?? 0)),
  );
  const undo = undoes === null && button("Undo from here", () => undoFrom(table, event), { class: "rewind" });
  const details = h("details", {}, summary, working([...lines, footnote(event)]), undo);
  return h("li", { class: place >= 0 && `colour-${place % COLOURS}` }, details);
}

/** @param {Table} table */
export function logPanel(table) {
  const [list, more] = [h("ol", { class: "entries" }), buttonRow("row")];
  const node = panel("Log", h("div", { class: "scroll" }, list, more.node));
  node.classList.add("log");
  /** Entries are kept, so that an open one stays open. @type {Map<number, HTMLElement>} */
  const entries = new Map();

  function show() {
    const { events, hasEarlier, earlier } = table.follow;
    const kept = new Set(stillStanding(events));
    /** @type {HTMLElement | null} */
    let older = null;
    for (const event of events) {
      /** @type {HTMLElement} */
      const item = entries.get(event.version) ?? list.insertBefore(entry(table, event), older);
      entries.set(event.version, item);
      item.classList.toggle("undone", event.undoes === null && !kept.has(event));
      older = item;
    }
    node.classList.toggle(
      "may-undo",
      table.choicesOf(null).some(({ action }) => action === "undo"),
    );
    more.show([hasEarlier() && { label: "Show earlier", work: earlier, look: "quiet" }]);
  }

  return { node, show };
}
