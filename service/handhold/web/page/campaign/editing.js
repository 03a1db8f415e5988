/** Editing a character or an obstacle, which another window may be editing too. */

import { ask, confirmed } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { GAMES, SYSTEMS } from "../core/words.js";
import { NAME } from "../forms/fields.js";
import { changesTo, filledIn, group } from "../forms/group.js";

const CLASH = "Something that you have edited has also been changed somewhere else, since you opened it here.";

/** Whether a merge patch touches anything that differs. @param {any} patch @param {any} was @param {any} now @returns {boolean} */
function clashes(patch, was, now) {
  if (patch === undefined) return false;
  const isMerged = [patch, was, now].every((each) => each?.constructor === Object);
  if (isMerged) return Object.keys(patch).some((name) => clashes(patch[name], was[name], now[name]));
  return JSON.stringify(was) !== JSON.stringify(now);
}

/**
 * One game's figures, which can be added or taken away.
 * @param {System} system @param {boolean} had @param {Editor} editor
 */
function gamePart(system, had, editor) {
  const label = `Has ${GAMES[system]} figures`;
  const has = group("", [{ name: "has", label, kind: "checkbox", wide: true }], { has: had });
  const [figures, changes] = [h("div", {}, had && editor.node), changesTo(editor)];
  has.onEdit("has", () => fill(figures, Boolean(has.read().has) && editor.node));

  function patch() {
    if (!has.read().has) return had ? null : undefined;
    return had ? changes() : filledIn(editor.read());
  }
  return { nodes: [has.node, figures], patch };
}

/**
 * Only what is edited is sent, so the rest stays as the service now has it.
 * @param {Client} api @param {string} path
 * @param {(system: System, figures?: Values) => Editor | Promise<Editor>} editorFor
 * @param {(record: any) => { node: HTMLElement, patch?: () => Values }} footFor What goes under the figures.
 */
export async function editRecord(api, path, editorFor, footFor) {
  const opened = await api.get(path);
  const [name, foot] = [group("", [NAME], opened), footFor(opened)];
  const renaming = changesTo(name);
  const editors = await Promise.all(SYSTEMS.map((system) => editorFor(system, opened[system] ?? undefined)));
  const [cp, tgs] = SYSTEMS.map((system, index) => gamePart(system, Boolean(opened[system]), editors[index]));
  return ask(`Edit ${opened.name}`, [name.node, ...cp.nodes, ...tgs.nodes, foot.node], {
    async Save() {
      const changes = { ...renaming(), cp: cp.patch(), tgs: tgs.patch(), ...foot.patch?.() };
      const now = await api.get(path);
      if (clashes(changes, opened, now) && !(await confirmed("Overwrite that change?", CLASH, "Save mine"))) {
        throw new Error("Nothing has been saved. Cancel, and edit it again to see the newer figures.");
      }
      return api.patch(path, { ...changes, expected_version: now.version });
    },
  });
}
