// What went wrong, in words for the table.

export class Problem extends Error {
  /**
   * @param {string} detail Fit to show, as text.
   * @param {string} [code] The service's, if it was the service that refused.
   */
  constructor(detail, code) {
    super(detail);
    this.code = code;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Problem ? error.code : undefined);

/**
 * Whether the service refused a button because the climb has moved on since it was drawn.
 * @param {unknown} error
 */
export const isStale = (error) => ["stale_version", "not_offered"].includes(codeOf(error) ?? "");

/** @param {unknown} error */
export function detailOf(error) {
  if (error instanceof Problem) return error.message;
  console.error(error);
  return "Handhold's module failed. The console of the GM's browser has the error.";
}

/**
 * Notifications are HTML, and a message may hold a name.
 * @param {string} text
 */
export function warn(text) {
  ui.notifications.warn(foundry.utils.escapeHTML(text));
}

/** @param {unknown} error */
export const report = (error) => warn(detailOf(error));
