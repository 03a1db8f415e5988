// From the GM's tokens to a climb's first card, by the dialog or from a macro.

import { element, inputRow } from "../../common/elements.js";
import { listAll, newQueue } from "../../common/requests.js";
import { setupForm } from "../../common/setup.js";
import { importParty, selectedTokens } from "./actors.js";
import { postCard } from "./cards.js";
import { addClimb, checkMayKeep, keptClimbs } from "./climbs.js";
import { ask } from "./dialog.js";
import { anchor, feetPerUnit } from "./elevation.js";
import { chosenPrivacy } from "./privacy.js";
import { Problem, report, warn } from "./problems.js";
import { callAsGm, press } from "./relay.js";

/** @typedef {{riseFt?: number} & Record<string, unknown>} Terms The rest are fields of the request that starts a climb. */

let isAsking = false;

// A hotbar's key repeats, and a region fires once for each token.
const inTurn = newQueue();

const get = (/** @type {string} */ path) => callAsGm("GET", path);
const systemOf = () => (game.system.id === "gurps" ? "cp" : "tgs");

/**
 * @param {{obstacle?: string, tokens?: (Token | TokenDocument)[]} & Terms} [options]
 * @returns {Promise<string | null>} The climb's id. If none was started, the GM has cancelled or has been told why.
 */
export async function start({ obstacle, tokens = selectedTokens(), ...terms } = {}) {
  try {
    if (!game.user.isGM) throw new Problem("Only a GM can start a climb.");
    checkMayKeep();
    const documents = [...tokens].map((token) => (token instanceof TokenDocument ? token : token.document));
    if (!documents.length) throw new Problem("Select the tokens of those who are climbing.");
    if (obstacle === undefined) return await startByDialog(documents, terms);
    return await inTurn(() => startSaved(documents, obstacle, terms));
  } catch (error) {
    report(error);
    return null;
  }
}

/** @type {(tokens: TokenDocument[], terms: Terms) => Promise<string | null>} */
async function startByDialog(tokens, terms) {
  // A double click opens one dialog.
  if (isAsking) return null;
  isAsking = true;
  try {
    const party = await importParty(tokens);
    const answered = party.length ? await askForTerms(party, terms) : null;
    return answered && (await begin(party, answered));
  } finally {
    isAsking = false;
  }
}

/** @type {(tokens: TokenDocument[], obstacle: string, terms: Terms) => Promise<string | null>} */
async function startSaved(tokens, obstacle, terms) {
  const { id, name } = await savedObstacle(obstacle);
  const anchors = keptClimbs().flatMap((kept) => (kept.isActive && kept.obstacleId === id ? kept.anchors : []));
  const others = tokens.filter(({ uuid }) => !anchors.some(({ tokenUuid }) => tokenUuid === uuid));
  if (!others.length) throw new Problem(`They are already climbing ${name}.`);
  const party = await importParty(others);
  return party.length ? begin(party, { system: systemOf(), obstacle_id: id, ...terms }) : null;
}

/** @param {string} wanted Its id, or its name in any case. */
async function savedObstacle(wanted) {
  const plain = (/** @type {string} */ name) => String(name).trim().normalize().toLowerCase();
  const found = (await listAll(get, "obstacles")).filter(
    ({ id, name }) => id === wanted || plain(name) === plain(wanted),
  );
  if (!found.length) throw new Problem(`No saved obstacle is named "${wanted}". Save it on Handhold's table page.`);
  if (found.length > 1) throw new Problem(`Several saved obstacles are named "${wanted}". Rename one of them.`);
  return found[0];
}

/** @type {(party: Member[], terms: Terms) => Promise<string>} */
async function begin(party, { riseFt = 0, ...order }) {
  const privacy = chosenPrivacy();
  const character_ids = party.map(({ character }) => character.id);
  const hiding = privacy !== "public" && { hidden: true };
  /** @type {Climb} */
  const climb = await callAsGm("POST", "climbs", { ...order, character_ids, ...hiding });
  const anchors = climb.climbers.flatMap((climber) => {
    const token = party.find(({ character }) => character.id === climber.character_id)?.token;
    return token ? [anchor(token, climber, riseFt)] : [];
  });
  if (!party.every(({ token }) => feetPerUnit(token))) {
    warn("This scene is not in feet, yards or metres, so tokens will not be raised.");
  }
  const { id, name, version, hidden, obstacle_id: obstacleId } = climb;
  const hostId = keptClimbs()[0]?.hostId ?? null;
  const shown = hidden && privacy === "public" ? "gm" : privacy;
  await addClimb({ id, name, version, isActive: true, hidden, privacy: shown, obstacleId, hostId, anchors, riseFt });
  const html = element("p", {}, "The climb begins. ", climb.house_rules).outerHTML;
  await postCard(climb, { rendered: { html } }, shown);
  await press(id, null).catch(report);
  return id;
}

/** @type {(party: Member[], terms: Terms) => Promise<Terms | null>} */
async function askForTerms(party, { riseFt = 20, ...terms }) {
  const form = await setupForm(systemOf(), get);
  const characters = party.map(({ character }) => character);
  const notes = characters.flatMap(({ name, notes }) => notes.map(({ text }) => element("li", {}, `${name}: ${text}`)));
  const rise = { type: "number", name: "riseFt", value: riseFt };
  const summary = element("summary", {}, "Guessed from the sheets");
  return ask({
    ...form,
    rows: [
      element("p", {}, `Climbing: ${characters.map(({ name }) => name).join(", ")}`),
      ...(notes.length ? [element("details", {}, summary, element("ul", {}, notes))] : []),
      ...(systemOf() === "tgs" ? [inputRow("Feet that tokens rise", rise, "Below 0 to descend.")] : []),
      ...form.rows,
    ],
    read: (values) => ({ ...terms, ...form.read(values), riseFt: values.riseFt ?? 0 }),
    preview: ({ riseFt, ...order }) =>
      callAsGm("POST", "climbs/previews", { ...order, character_ids: characters.map(({ id }) => id) }),
  });
}
