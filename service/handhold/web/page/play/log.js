/** The latest result with its dice, and the log, newest first. */

import { fill, h, panel, refill } from "../core/dom.js";
import { button } from "../core/notice.js";
import { told, working } from "../draw/dice.js";
import { COLOURS } from "../draw/wall.js";

/** @import { Climb, ClimbEvent } from "../core/types.js" */

/** @param {Climb} climb @param {ClimbEvent} event */
function entry({ climbers }, { result, reason, role, at, character_id }) {
  const [headline, ...lines] = result.summary.split("\n");
  const place = climbers.findIndex((climber) => climber.character_id === character_id);
  const time = new Date(at).toLocaleTimeString([], { timeStyle: "short" });
  const footnote = `${role === "gm" ? "The GM" : "A player"}, at ${time}.${reason ? ` Reason: ${reason}` : ""}`;
  const summary = h("summary", {}, h("span", {}, headline));
  return h(
    "li",
    { class: place >= 0 && `colour-${place % COLOURS}` },
    h("details", {}, summary, working([...lines, footnote])),
  );
}

/** @param {() => Promise<void>} earlier */
export function logPanels(earlier) {
  const latest = h(
    "div",
    { class: "told", role: "status" },
    h("p", { class: "soft" }, "No dice have been rolled yet."),
  );
  const [list, more] = [h("ol", { class: "entries" }), h("div")];
  /** Entries are kept, so that an open one stays open. @type {Map<number, HTMLElement>} */
  const entries = new Map();
  let newest = 0;

  /** @param {Climb} climb @param {ClimbEvent[]} events @param {boolean} hasEarlier */
  function show(climb, events, hasEarlier) {
    const undone = new Set(events.map((event) => event.undoes));
    /** @type {HTMLElement | null} */
    let older = null;
    for (const event of events) {
      /** @type {HTMLElement} */
      const item = entries.get(event.version) ?? list.insertBefore(entry(climb, event), older);
      entries.set(event.version, item);
      item.classList.toggle("undone", undone.has(event.version));
      older = item;
    }
    const last = events.at(-1);
    if (last && last.version !== newest) fill(latest, told(last.result));
    newest = last?.version ?? 0;
    refill(more, hasEarlier && button("Show earlier", earlier, { class: "quiet" }));
  }

  const [dice, log] = [panel("The dice", latest), panel("Log", h("div", { class: "scroll" }, list, more))];
  dice.classList.add("latest");
  log.classList.add("log");
  return { dice, log, show };
}
