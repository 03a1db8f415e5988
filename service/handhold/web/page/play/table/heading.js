/** A climb's name, and the tools that concern the whole of it. */

import { invite } from "../../campaign/invite.js";
import { buttonRow } from "../../core/button.js";
import { h, say } from "../../core/dom.js";
import { addressOf } from "../../core/seats.js";
import { dotted, GAMES } from "../../core/words.js";
import { peopleOf } from "../../forms/ticks.js";

/** @param {Table} table @param {(() => unknown) | null} chooseOwn Null for someone who has no choice of climber. */
export function climbHeading(table, chooseOwn) {
  const { seat, api, path, follow } = table;
  const [title, line, tools] = [h("h1"), h("span"), buttonRow("row")];
  const names = h("div", {}, title, h("p", { class: "soft" }, h("a", { href: addressOf(seat) }, seat.name), line));
  const node = h("header", { class: "heading climb-heading row spread unbroken" }, names, tools.node);

  function show() {
    const { name, system, hidden, climbers } = follow.climb();
    say(title, name);
    title.title = name;
    say(line, ` · ${dotted(GAMES[system], hidden && "hidden from players")}`);
    const toggle = () => api.patch(path, { hidden: !hidden });
    tools.show([
      table.isGm && { label: "Invite players", work: () => invite(seat, peopleOf(climbers), follow.climb()) },
      table.isGm && { id: "hiding", label: hidden ? "Reveal" : "Hide", work: toggle },
      chooseOwn && { label: "Change my climber", work: chooseOwn, look: "quiet" },
    ]);
  }

  return { node, show };
}
