/** Keeps a climb's choices and its log in step. */

import { isTold, newQueue } from "../../../common/requests.js";

const VERSIONS_AT_ONCE = 100;

/** @param {Client} api @param {string} path @param {() => void} draw */
export function follower(api, path, draw) {
  /** @type {WholeMenu} */
  let menu;
  /** @type {ClimbEvent[]} */
  const events = [];
  /** @type {Result | undefined} */
  let latest;
  /** The log is known from after this version. */
  let from = 0;
  // One read at a time, so that no event is added twice.
  const inTurn = newQueue();

  /** A press and the waiting request both bring menus, in either order. @param {WholeMenu} newer @param {Result} [result] */
  function show(newer, result) {
    if (result && (!menu || newer.version > menu.version)) latest = result;
    if (!menu || newer.version >= menu.version) menu = newer;
    draw();
  }

  /** @param {WholeMenu} newer */
  async function take(newer) {
    if (!menu) from = Math.max(0, newer.version - VERSIONS_AT_ONCE);
    const after = events.at(-1)?.version ?? from;
    /** @type {ClimbEvent[]} */
    const read = after < newer.version ? await api.all(`${path}/events`, { after: String(after) }) : [];
    // Later events come with the menu that follows from them.
    const added = read.filter(({ version }) => version <= newer.version);
    events.push(...added);
    const last = added.findLast(isTold);
    show(newer, last?.digest ?? last?.result);
  }

  async function reachBack() {
    const start = Math.max(0, from - VERSIONS_AT_ONCE);
    /** @type {{ items: ClimbEvent[] }} */
    const { items } = await api.get(`${path}/events?after=${start}&limit=${VERSIONS_AT_ONCE}`);
    events.unshift(...items.filter((event) => event.version <= from));
    from = start;
    draw();
  }

  return {
    events,
    show,
    climb: () => menu.climb,
    menu: () => menu,
    latest: () => latest,
    hasEarlier: () => from > 0,
    /** @param {WholeMenu} newer */
    take: (newer) => inTurn(() => take(newer)),
    earlier: () => inTurn(reachBack),
  };
}
