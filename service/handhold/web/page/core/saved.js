/** What outlasts a reload. Where the browser refuses storage, values last only until then. */

/** @typedef {"localStorage" | "sessionStorage"} Shelf The second is emptied when the tab closes. */

// Two services under one origin differ by their path.
const PREFIX = `handhold:${location.pathname}:`;
const unsaved = new Map();

/** @template T @param {string} key @param {T} otherwise @param {Shelf} shelf @returns {T} */
export function recall(key, otherwise, shelf = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key) ?? otherwise;
  try {
    return JSON.parse(window[shelf].getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key @param {unknown} value Null forgets it. @param {Shelf} shelf
 * @returns {boolean} Whether it will outlast a reload.
 */
export function remember(key, value, shelf = "localStorage") {
  try {
    if (value === null) window[shelf].removeItem(PREFIX + key);
    else window[shelf].setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** Forgets every key that begins with this one and a dot. @param {string} stem */
export function forgetUnder(stem) {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [])));
  } catch {
    // The browser refuses storage, so there is nothing in it.
  }
  for (const key of keys) if (key.startsWith(`${stem}.`)) remember(key, null);
}
