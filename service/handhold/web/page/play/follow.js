/** Keeps up with a climb: polls it, and fetches the events that are new. */

import { client, isRefusal, pause } from "../core/api.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Climb, ClimbEvent } from "../core/types.js" */

const POLL_MS = 1200;
const VERSIONS_AT_ONCE = 100;

/**
 * @param {Seat} seat @param {string} path
 * @param {(climb: Climb, events: ClimbEvent[], hasEarlier: boolean) => void} show
 */
export function follower(seat, path, show) {
  const api = client(seat.token);
  /** @type {{ climb?: Climb, etag: string | null, events: ClimbEvent[], from?: number }} */
  const known = { etag: null, events: [] };
  let queue = Promise.resolve();

  /** One read at a time, so that an older answer never overtakes a newer. @param {() => Promise<void>} read */
  function inTurn(read) {
    const mine = queue.then(read);
    queue = mine.catch(() => {});
    return mine;
  }

  async function catchUp() {
    const { body, etag } = await api.poll(path, known.etag);
    if (!body) return;
    /** @type {Climb} */
    const climb = body;
    known.from ??= Math.max(0, climb.version - VERSIONS_AT_ONCE);
    const after = known.events.at(-1)?.version ?? known.from;
    known.events.push(...(await api.all(`${path}/events`, { after: String(after) })));
    Object.assign(known, { climb, etag });
    show(climb, known.events, known.from > 0);
  }

  async function reachBack() {
    const { climb, from: until = 0 } = known;
    const from = Math.max(0, until - VERSIONS_AT_ONCE);
    /** @type {{ items: ClimbEvent[] }} */
    const { items } = await api.get(`${path}/events?after=${from}&limit=${VERSIONS_AT_ONCE}`);
    known.events.unshift(...items.filter((event) => event.version <= until));
    known.from = from;
    if (climb) show(climb, known.events, from > 0);
  }

  const refresh = () => inTurn(catchUp);
  return {
    refresh,
    earlier: () => inTurn(reachBack),
    /** @param {AbortSignal} leaving @param {(error: unknown) => void} report Given null while all is well. */
    async keepUp(leaving, report) {
      for (await pause(POLL_MS); !leaving.aborted; await pause(POLL_MS)) {
        if (document.hidden) continue;
        const error = await refresh().then(
          () => null,
          (failure) => failure,
        );
        report(error);
        if (isRefusal(error, "unauthorized")) return;
      }
    },
  };
}
