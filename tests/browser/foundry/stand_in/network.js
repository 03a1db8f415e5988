// Foundry's server, as far as a module can tell: it passes things to the other browsers and says who sent them.

const channel = new BroadcastChannel("world");
const listeners = new Map();

channel.onmessage = ({ data: { event, json, senderId } }) => listeners.get(event)?.(JSON.parse(json), senderId);

export const on = (event, listener) => listeners.set(event, listener);

export const toOthers = (event, data) =>
  channel.postMessage({ event, json: JSON.stringify(data), senderId: game.user.id });

export function toAll(event, data) {
  toOthers(event, data);
  listeners.get(event)(JSON.parse(JSON.stringify(data)), game.user.id);
}
