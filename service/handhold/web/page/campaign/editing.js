/** Editing a character or an obstacle, which another window may be editing too. */

import { ask, confirmed } from "../core/dialog.js";
import { NAME } from "../forms/fields.js";
import { changesTo, group } from "../forms/group.js";

/** @import { Client } from "../core/api.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Values } from "../core/types.js" */

const CLASH = "Something that you have edited has also been changed somewhere else, since you opened it here.";

/** Whether a merge patch touches anything that differs. @param {any} patch @param {any} was @param {any} now @returns {boolean} */
function clashes(patch, was, now) {
  if (patch === undefined) return false;
  const isMerged = [patch, was, now].every((each) => each?.constructor === Object);
  if (isMerged) return Object.keys(patch).some((name) => clashes(patch[name], was[name], now[name]));
  return JSON.stringify(was) !== JSON.stringify(now);
}

/**
 * Only what is edited is sent, so the rest stays as the service now has it.
 * @param {Client} api @param {string} path
 * @param {(record: any) => Promise<{ nodes: Child[], patch: () => Values }>} formFor
 */
export async function editRecord(api, path, formFor) {
  const opened = await api.get(path);
  const [name, { nodes, patch }] = [group("", [NAME], opened), await formFor(opened)];
  const renaming = changesTo(name);
  return ask(`Edit ${opened.name}`, [name.node, ...nodes], {
    async Save() {
      const [changes, now] = [{ ...renaming(), ...patch() }, await api.get(path)];
      if (clashes(changes, opened, now) && !(await confirmed("Overwrite that change?", CLASH, "Save mine"))) {
        throw new Error("Nothing has been saved. Cancel, and edit it again to see the newer figures.");
      }
      return api.patch(path, { ...changes, expected_version: now.version });
    },
  });
}
