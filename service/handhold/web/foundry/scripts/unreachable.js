// A browser tells a script only that a request failed, so the cause is worked out from the two addresses.

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE =
  /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+){2}|.+\.local)$/;

/** @param {URL} address */
const isLocal = (address) => LOOPBACK.test(address.hostname) || PRIVATE.test(address.hostname);

/** @param {string} url */
export async function whyUnreachable(url) {
  // An opaque request needs no CORS headers, so an answer to it shows that they are what is missing.
  const answers = await fetch(`${url}/healthz`, { mode: "no-cors", signal: AbortSignal.timeout(3000) }).then(
    () => true,
    () => false,
  );
  return `Cannot reach Handhold at ${url}. ${likelyCause(new URL(url), new URL(location.href), answers)}`;
}

/**
 * @param {URL} service
 * @param {URL} page
 * @param {boolean} answers Whether something is there, although its replies cannot be read.
 */
export function likelyCause(service, page, answers) {
  const running = "Check that 'handhold serve' is running";
  if (answers) {
    return `Something answers there, but not to this page. Add ${page.origin} to HANDHOLD_CORS_ORIGINS, or, behind a proxy, check that Handhold is up.`;
  }
  if (page.protocol === "https:" && service.protocol === "http:" && !isLocal(service)) {
    return "Browsers block plain http from an https page. Serve Handhold over HTTPS.";
  }
  if (isLocal(service) && !isLocal(page)) {
    return page.protocol === "https:"
      ? `${running}, and allow local network access for this site in the browser.`
      : "Browsers keep a public http page from calling a local address. Open Foundry by localhost or HTTPS, or give Handhold a public address.";
  }
  return LOOPBACK.test(service.hostname)
    ? `${running} on the same computer as the GM's browser.`
    : `${running}, and that the address in the module's settings is right.`;
}
