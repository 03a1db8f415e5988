// Signing in, and starting the script.

import { button, element } from "../common/elements.js";
import { isToken } from "../common/requests.js";
import { seatButtons, showPanel, signIn } from "./panel.js";
import { refresh } from "./reading.js";
import { enqueue, follow, startPolling, takeSeat } from "./seat.js";
import { readLink } from "./service.js";

/**
 * @param {string} label
 * @param {string} ok
 * @param {(text: string) => void} onEntered
 */
function signInForm(label, ok, onEntered) {
  const input = element("input", { type: "text", autocomplete: "off", required: true });
  const form = element("form", {}, element("label", {}, element("p", {}, label), input), element("button", {}, ok));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    enqueue(() => onEntered(text));
  });
  return form;
}

/** @param {string} text The token, or a link that holds it. */
function signInAsGm(text) {
  if (!isToken(text)) throw new Error("That is not a token. Copy the GM's from Handhold's table page.");
  const given = text.includes("#") ? readLink(text) : { token: text, climbId: "" };
  takeSeat({ ...given, role: "gm", hasWorked: false });
}

signIn.append(
  signInForm("Player link", "Follow", (link) => takeSeat({ ...readLink(link), role: "player", hasWorked: false })),
  signInForm("Or the GM's token", "Run climbs", signInAsGm),
);
seatButtons.append(
  button("All climbs", () => enqueue(() => follow(""))),
  button("Leave", () => enqueue(() => takeSeat(null))),
);
showPanel();

const kept = GM_getValue("link", "");
if (kept) enqueue(() => takeSeat({ ...readLink(kept), role: GM_getValue("role", "player"), hasWorked: true }));
startPolling(refresh);
