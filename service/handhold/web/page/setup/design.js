/** Whether a new GURPS climb is made fair, and how; or the terms on which it is played as written. */

import { fill, h, refill } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { dotted, signed } from "../core/words.js";
import { AIM, aimOf, choice, DEADLINE, tactic, tick, USUAL_AIM } from "../forms/fields.js";
import { drafted, edited, group } from "../forms/group.js";

/** @import { Schemas, Values } from "../core/types.js" */
/** @import { Person } from "../forms/ticks.js" */

const FAIR = "Handhold picks the scale and the tactic that give the leader this chance, and some anxious rounds.";

/** A choice whose options change. It outlasts a reload, while it is among them. @param {string} key @param {string} label */
function changing(key, label) {
  const node = h("div");
  let drawn = "";

  /** @param {string[][]} options */
  function offer(options) {
    if (drawn === JSON.stringify(options)) return;
    drawn = JSON.stringify(options);
    const select = group("", [choice("chosen", label, options)], { chosen: recall(key, "") });
    select.onEdit("chosen", () => remember(key, select.read().chosen));
    remember(key, select.read().chosen);
    refill(node, options.length > 1 && select.node);
  }

  return { node, offer, read: () => recall(key, ""), forget: () => remember(key, null) };
}

/** @param {Schemas["Design"]} design */
function describe({ obstacle: { scale, extra_modifier }, tactic }) {
  const help = extra_modifier && `${extra_modifier > 0 ? "help" : "hindrance"} ${signed(extra_modifier)}`;
  return dotted(`Scale ${scale}`, help, tactic);
}

/** @param {string} draft */
export function designPicker(draft) {
  const fair = drafted(`${draft}.fair`, group("", [tick("fair", "Make it fair", FAIR)], { fair: true }));
  const aim = drafted(`${draft}.aim`, group("", AIM, USUAL_AIM));
  const written = drafted(`${draft}.written`, group("", [tactic("bank", "inflict"), DEADLINE]));
  const [lead, pick] = [changing(`${draft}.lead`, "Fair for"), changing(`${draft}.pick`, "Design")];
  const [choosing, overruled] = [h("div", { class: "aim" }, lead.node, pick.node), h("div", { role: "status" })];

  function showFields() {
    choosing.hidden = !fair.read().fair;
    aim.show(!choosing.hidden);
    written.show(choosing.hidden);
  }

  /** The design's part of the request that starts the climb. @param {Person[]} party @returns {Values} */
  function read(party) {
    if (!fair.read().fair) return written.read();
    lead.offer([["", "The best climber"], ...(party.length > 1 ? party.map(({ id, name }) => [id, name]) : [])]);
    const wishes = { style: "tense", ...(lead.read() && { lead: lead.read() }), pick: Number(pick.read()) };
    return { fair: { ...aimOf(aim.read()), ...wishes } };
  }

  /** @param {Schemas["Preview"]} preview @param {Values} typed The obstacle, as the GM gave it. */
  function show({ designs, obstacle }, typed) {
    if (designs) pick.offer(designs.map((design, place) => [String(place), describe(design)]));
    const labels = { scale: "scale", extra_modifier: "help or hindrance" };
    const changes = Object.entries(obstacle).flatMap(([name, used]) => {
      const label = Reflect.get(labels, name);
      return label && typed[name] && typed[name] !== used ? `Your ${label} of ${typed[name]} becomes ${used}.` : [];
    });
    const remedy = "To keep your own figures, untick “Make it fair”.";
    fill(overruled, changes.length > 0 && h("p", { class: "warning" }, [...changes, remedy].join(" ")));
  }

  /** Plays a design that was saved with its obstacle, and does not make another. @param {Values} terms */
  function reuse(terms) {
    fair.write({ fair: false });
    written.write(terms);
    for (const part of [fair, written]) edited(part.node);
  }

  fair.node.addEventListener("input", showFields);
  showFields();
  const node = h("div", { class: "stack tight" }, fair.node, aim.node, choosing, written.node, overruled);
  return { node, read, show, reuse, forgetPick: pick.forget };
}
