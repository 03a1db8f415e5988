// The service gives a list a page at a time.

/**
 * @param {(path: string) => Promise<any>} get
 * @param {string} path It may have a query.
 * @returns {Promise<any[]>}
 */
export async function listAll(get, path) {
  let page = await get(path);
  const items = page.items;
  while (page.next) {
    page = await get(`${path}${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(page.next)}`);
    items.push(...page.items);
  }
  return items;
}
