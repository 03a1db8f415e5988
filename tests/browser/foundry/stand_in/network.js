// Foundry's server, as far as a module can tell: it stores things, passes them on, and says who sent them.

const channel = new BroadcastChannel("world");
const listeners = [];

/** All that has reached this browser, which its user could read in the console. */
globalThis.received = [];

function deliver({ event, json, senderId, recipients }) {
  if (recipients && !recipients.includes(game.user.id)) return;
  received.push(json);
  for (const each of listeners) if (each.event === event) each.listener(JSON.parse(json), senderId);
}
channel.onmessage = ({ data }) => globalThis.game && deliver(data);

export const on = (event, listener) => listeners.push({ event, listener });

/** With `recipients`, it goes to every tab of those users. Without, it goes to every tab but the sender's. */
export function emit(event, data, { recipients } = {}) {
  const packet = { event, json: JSON.stringify(data), senderId: game.user.id, recipients };
  channel.postMessage(packet);
  return recipients && roundTrip().then(() => deliver(packet));
}

export const toAll = (event, data) => emit(event, data, { recipients: [...game.users.keys()] });

/** A timer would be slowed in a background tab. */
const roundTrip = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

export const saved = {
  get: (key) => JSON.parse(localStorage.getItem(key)),
  set: (key, value) => localStorage.setItem(key, JSON.stringify(value)),
};
