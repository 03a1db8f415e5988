/** The log, newest first. Each entry shows its number and its news, and opens to show its working, or its turns. */

import { isTold } from "../../../common/requests.js";
import { button, buttonRow } from "../../core/button.js";
import { h, panel } from "../../core/dom.js";
import { dotted, duration } from "../../core/words.js";
import { working } from "../../draw/dice.js";
import { undoFrom } from "../choices/undo.js";
import { harmsOf, newsOf, stillStanding } from "./news.js";

/** @param {ClimbEvent} event */
function footnote({ actor, role, at, reason }) {
  const time = new Date(at).toLocaleTimeString([], { timeStyle: "short" });
  return `By ${actor ?? (role === "gm" ? "the GM" : "a player")}, at ${time}.${reason ? ` Reason: ${reason}` : ""}`;
}

/** @param {Table} table @param {ClimbEvent} event */
function entry(table, event) {
  const { version, character_id, back_to, digest, undoes } = event;
  const result = digest ?? event.result;
  const place = table.follow.climb().climbers.findIndex((each) => !digest && each.character_id === character_id);
  const [news, harms] = [newsOf(result), harmsOf(table, result)];
  const turns = table.follow.events.filter((each) => digest && each.back_to === back_to);
  const lines = [
    ...result.summary.split("\n").filter((line) => !news.includes(line)),
    ...turns.map((turn) => newsOf(turn.result)[0]),
  ];
  const summary = h(
    "summary",
    {},
    h("small", { class: "number" }, version),
    h("span", { class: "what" }, harms.length > 0 && h("b", { class: "harm" }, dotted(...harms)), news.join(" ")),
    h("small", {}, !digest && duration(event.result.seconds ?? 0)),
  );
  const undo = undoes === null && button("Undo from here", () => undoFrom(table, event), { class: "rewind" });
  const details = h("details", {}, summary, working([...lines, footnote(event)]), undo);
  const item = h("li", {}, details);
  if (place >= 0) item.style.setProperty("--place", String(place));
  return item;
}

/** @param {Table} table */
export function logPanel(table) {
  const [list, more] = [h("ol", { class: "entries fine" }), buttonRow("row")];
  const node = panel("Log", h("div", { class: "scroll" }, list, more.node));
  node.classList.add("log", "tight");
  /** Entries are kept, so that an open one stays open. @type {Map<number, HTMLElement>} */
  const entries = new Map();

  function show() {
    const { events, hasEarlier, earlier } = table.follow;
    const kept = new Set(stillStanding(events));
    /** @type {HTMLElement | null} */
    let older = null;
    for (const event of events.filter(isTold)) {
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
