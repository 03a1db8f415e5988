/** Keeps a climb, its choices and its log in step: given a newer climb, it fetches the other two. */

/** @import { Client } from "../../core/api.js" */
/** @import { Climb, ClimbEvent, Schemas } from "../../core/types.js" */

const VERSIONS_AT_ONCE = 100;

/** @param {Client} api @param {string} path @param {() => void} draw */
export function follower(api, path, draw) {
  /** @type {Climb} */
  let climb;
  /** @type {Schemas["Choices"]} */
  let menu;
  /** @type {ClimbEvent[]} */
  const events = [];
  /** The latest events to arrive together, as a fast-forward's do. @type {ClimbEvent[]} */
  let news = [];
  /** The log is known from after this version. */
  let from = 0;
  let queue = Promise.resolve();

  /** One read at a time, so that no event is added twice. @param {() => Promise<void>} read */
  function inTurn(read) {
    const mine = queue.then(read);
    queue = mine.catch(() => {});
    return mine;
  }

  /** @param {Climb} newer */
  async function take(newer) {
    if (climb && (newer.version < climb.version || JSON.stringify(newer) === JSON.stringify(climb))) return;
    if (!climb) from = Math.max(0, newer.version - VERSIONS_AT_ONCE);
    const after = events.at(-1)?.version ?? from;
    const [choices, added] = await Promise.all([
      api.get(`${path}/choices`),
      after < newer.version ? api.all(`${path}/events`, { after: String(after) }) : [],
    ]);
    events.push(...added);
    if (added.length) news = climb ? added : added.slice(-1);
    [climb, menu] = [newer, choices];
    draw();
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
    climb: () => climb,
    menu: () => menu,
    news: () => news,
    hasEarlier: () => from > 0,
    /** @param {Climb} newer */
    take: (newer) => inTurn(() => take(newer)),
    earlier: () => inTurn(reachBack),
  };
}
