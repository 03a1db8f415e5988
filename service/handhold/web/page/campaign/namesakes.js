/** Things that share a name: telling them apart, and asking before another is added. */

import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { GAMES } from "../core/words.js";

/**
 * Gives each a label that no other has. The first keeps its name, and a later one is numbered.
 * @template {{ name: string }} T @param {T[]} oldestFirst
 */
export function toldApart(oldestFirst) {
  const taken = new Set();
  return oldestFirst.map((item) => {
    let label = item.name;
    for (let count = 2; taken.has(label.toLowerCase()); count++) label = `${item.name} (${count})`;
    taken.add(label.toLowerCase());
    return { ...item, label };
  });
}

/** All of a campaign's records of one kind, oldest first, with their labels. @param {Client} api @param {string} kind */
export const allLabelled = async (api, kind) => /** @type {any[]} */ (toldApart((await api.all(kind)).reverse()));

/** @param {string} moment */
export const when = (moment) => new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * A namesake is often the very same thing, stored by a request whose reply was lost.
 * @param {Client} api @param {"characters" | "obstacles"} kind @param {System} system
 * @param {Values} record With null for what is not given, so that it can also replace another.
 * @returns {Promise<any>} What was stored, or null if the GM keeps what was there.
 */
export async function addOnce(api, kind, system, record) {
  const add = () => api.post(kind, record);
  const typed = String(record.name).toLowerCase();
  const namesake = (await allLabelled(api, kind)).findLast(({ name }) => name.toLowerCase() === typed);
  if (!namesake) return add();
  const save = () => api.patch(`${kind}/${namesake.id}`, { ...record, expected_version: namesake.version });
  const made = `That one was added on ${when(namesake.created_at)}`;
  const [question, ways] = namesake[system]
    ? [`${made}. Keep it, or replace its ${GAMES[system]} figures?`, { "Keep that one": () => null, Replace: save }]
    : [`${made}, for the other game. It can have these figures too.`, { "Add these figures": save }];
  const stored = await ask(`${namesake.label} is already here`, [h("p", {}, question)], { ...ways, "Keep both": add });
  if (stored === undefined) throw new Error("Nothing has been saved.");
  return stored;
}
