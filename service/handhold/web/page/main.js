/** Shows the view that the address names. */

import { h, must } from "./core/dom.js";
import { clearNotice, inWords } from "./core/notice.js";
import { recall, remember } from "./core/saved.js";
import { addressOf, seatAt, takeSeat } from "./core/seats.js";
import { campaignView } from "./play/campaign.js";
import { climbView } from "./play/climb.js";
import { lobbyView } from "./play/lobby.js";
import { practiceView } from "./play/practice.js";
import { homeView } from "./views/home.js";
import { oddsView } from "./views/odds.js";
import { tgsView } from "./views/tgs.js";

const main = must("main");
let showing = new AbortController();

/** @param {URLSearchParams} place @param {AbortSignal} leaving @returns {Promise<HTMLElement> | HTMLElement} */
function viewOf(place, leaving) {
  const [seat, climbId] = [seatAt(place), place.get("climb")];
  if (seat) return climbId ? climbView(seat, climbId, leaving) : campaignView(seat);
  if (place.has("campaign")) throw new Error("This browser has no token for that campaign. Ask the GM for a link.");
  if (place.has("tgs")) return tgsView();
  if (place.has("odds")) return oddsView();
  if (place.has("play")) return lobbyView();
  return place.has("practice") ? practiceView() : homeView();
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
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  clearNotice();
  const view = await currentPlace()
    .then((place) => viewOf(place, leaving))
    .catch(deadEnd);
  if (leaving.aborted) return;
  main.replaceChildren(view);
  document.title = `${view.querySelector("h1")?.textContent} · Handhold`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = view.classList.contains(`${link.getAttribute("data-view")}-view`) ? "page" : null;
  }
}

/** @param {unknown} error */
function deadEnd(error) {
  return h(
    "section",
    { class: "narrow" },
    h("h1", {}, "No way up from here"),
    h("p", { class: "error", role: "alert" }, inWords(error)),
    h("p", {}, h("a", { href: "#play" }, "See your campaigns")),
  );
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
