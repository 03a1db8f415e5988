/** Shows the view that the address names. */

import { closeDialogs } from "./core/dialog.js";
import { must } from "./core/dom.js";
import { clearNotice, showCondition } from "./core/notice.js";
import { recall, remember } from "./core/saved.js";
import { addressOf, seatAt, takeSeat } from "./core/seats.js";
import { deadEnd } from "./views/dead-end.js";

const main = must("main");
let showing = new AbortController();

/**
 * Each view is fetched when it is wanted, so that a player's phone does not load the GM's tools.
 * @param {URLSearchParams} place @param {AbortSignal} leaving @returns {Promise<HTMLElement>}
 */
async function viewOf(place, leaving) {
  const [seat, climbId, system] = [seatAt(place), place.get("climb"), place.get("new")];
  const isSetup = seat?.role === "gm" && (system === "cp" || system === "tgs");
  if (isSetup) return (await import("./setup/view.js")).setupView(seat, system, place.get("after"));
  if (seat && climbId) return (await import("./play/view.js")).climbView(seat, climbId, leaving);
  if (seat) return (await import("./campaign/view.js")).campaignView(seat, leaving);
  if (place.has("campaign")) throw new Error("This browser has no token for that campaign. Ask the GM for a link.");
  if (place.has("tgs")) return (await import("./views/tgs.js")).tgsView();
  if (place.has("odds")) return (await import("./views/odds.js")).oddsView();
  if (place.has("play")) return (await import("./campaign/lobby.js")).lobbyView();
  if (place.has("practice")) return (await import("./views/practice.js")).practiceView();
  return (await import("./views/home.js")).homeView();
}

/** Trades a link's token for a saved seat, so that it does not stay in the address bar of a shared screen. */
async function currentPlace() {
  const hash = location.hash;
  const place = new URLSearchParams(hash.slice(1));
  const token = place.get("token");
  if (!token) return place;
  const { seat, isSaved } = await takeSeat(token);
  const address = addressOf(seat, place.get("climb"));
  if (isSaved && location.hash === hash) history.replaceState(null, "", address);
  return new URLSearchParams(address.slice(1));
}

async function show() {
  showing.abort();
  showing = new AbortController();
  const leaving = showing.signal;
  closeDialogs();
  clearNotice();
  showCondition(null);
  const view = await currentPlace()
    .then((place) => viewOf(place, leaving))
    .catch((error) => deadEnd(error, () => location.reload()));
  if (leaving.aborted) return;
  main.replaceChildren(view);
  document.title = `${view.querySelector("h1")?.textContent} · Handhold`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = view.classList.contains(`${link.getAttribute("data-view")}-view`) ? "page" : null;
  }
}

const root = document.documentElement;
root.dataset.theme = recall("theme", "");
must("#theme").addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = root.dataset.theme && root.dataset.theme !== usual ? "" : usual === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
});

addEventListener("hashchange", async () => {
  await show();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
show();
