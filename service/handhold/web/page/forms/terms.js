/** The terms of a climb, which a saved obstacle keeps: the threat, a fair design, and how the rules are applied. */

import { h, refill } from "../core/dom.js";
import { TACTICS } from "../core/glossary.js";
import { counted, dotted, percent } from "../core/words.js";
import { AIM, aimAsTyped, aimOf, choice, number, switchFor, tactic, text, tick, VARIANT, yesOrNo } from "./fields.js";
import { folded, group } from "./group.js";

const THREAT = [
  text("threat", "Threat", "optional, such as “The guards”"),
  number("deadline", "Rounds until it comes", "never"),
  number("pursuit", "Rounds it takes to climb", "at once"),
];
const FAIR = tick("fair", "Make it fair", "Handhold changes the difficulty to suit the party, and sets a deadline.");
const WRITTEN = tick("as_written", "Play the article as written", "Leaves out Handhold's own, gentler terms.");
const PICK = choice("pick", "Design", [["", "Usual"], "most_falls", "fewest_falls"]);
const RULES = {
  cp: [tactic("As usual", ...Object.keys(TACTICS)), switchFor("combat")],
  tgs: [VARIANT, yesOrNo("hurried")],
};

/** It reads null for whatever is left to the service. @param {System[]} systems */
export function termsEditor(systems) {
  const hasDesigns = systems.includes("cp");
  const [threat, manner] = [group("", THREAT), group("", [WRITTEN, hasDesigns && FAIR])];
  const aim = group("", [...AIM, PICK]);
  const rules = folded(
    "Finer rules",
    systems.flatMap((system) => RULES[system]),
  );
  const leads = h("div", { class: "lead" });
  /** What an aim holds beside those fields, such as whom it is for. @type {Values} */
  let saved = {};
  let offered = "";
  const showAim = () => aim.show(Boolean(manner.read().fair));

  function read() {
    const { fair, as_written } = manner.read();
    const design = hasDesigns && { fair: fair ? { ...saved, ...aimOf(aim.read()) } : null };
    return { ...threat.read(), as_written: as_written || null, ...design, ...rules.read() };
  }

  /** @param {Values} given */
  function write(given) {
    saved = { .../** @type {Values | null} */ (given.fair) };
    for (const part of [threat, manner, rules]) part.write(given);
    offered = "";
    aim.write(aimAsTyped(saved));
    showAim();
  }

  /** Offers the party as leads, and gives the one who is chosen if they are in it. @param {Person[]} party */
  function leadAmong(party) {
    const lead = party.find(({ id, name }) => saved.lead === id || saved.lead === name)?.id ?? null;
    const options = [["", "The best climber"], ...party.map(({ id, name }) => [id, name])];
    if (offered !== JSON.stringify(options)) {
      offered = JSON.stringify(options);
      const select = group("", [choice("lead", "Fair for", options)], { lead });
      select.onEdit("lead", () => Object.assign(saved, select.read()));
      refill(leads, party.length > 1 && select.node);
    }
    return lead;
  }

  /** @param {Values} defaults A preview's. @param {Values} design Likewise. */
  function suggest(defaults, design) {
    for (const part of [threat, rules]) part.suggest({ ...defaults, pursuit: null });
    aim.suggest(aimAsTyped(design));
  }

  aim.node.append(leads);
  manner.onEdit("fair", showAim);
  showAim();
  const node = h("div", { class: "stack" }, threat.node, manner.node, aim.node, rules.node);
  return { node, read, write, suggest, leadAmong };
}

/** @param {Record<string, any>} terms */
export function describeTerms({ threat, deadline, fair, as_written, tactic, combat, variant, hurried }) {
  return dotted(
    deadline ? `${threat ?? "Time runs out"} in ${counted(deadline, "round")}` : threat,
    fair && `made fair${fair.chance ? ` at ${percent(fair.chance)}` : ""}`,
    as_written && "as written",
    tactic && `tactic ${tactic}`,
    combat && "combat time",
    variant,
    hurried && "hurried",
  );
}
