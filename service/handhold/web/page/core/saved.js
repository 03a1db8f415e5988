/** What outlasts a reload. Where the browser refuses storage, values last only until then. */

// Two services under one origin differ by their path.
const PREFIX = `handhold:${location.pathname}:`;
const unsaved = new Map();

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return unsaved.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value Null forgets it. @returns {boolean} Whether it will outlast a reload. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}
