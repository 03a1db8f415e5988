/** Edits a GURPS obstacle: one surface, or a route of several sections. */

import { anyone } from "../core/api.js";
import { button } from "../core/button.js";
import { h } from "../core/dom.js";
import { TERMS } from "../core/glossary.js";
import { signed } from "../core/words.js";
import { choice, number, text, tick } from "./fields.js";
import { edited, filledIn, folded, group } from "./group.js";
import { rows } from "./rows.js";

const CUSTOM = [
  number("modifier", "Surface's modifier", "as usual"),
  number("step_ft", "Step (ft)", "as usual"),
  number("combat_step_ft", "Combat step (ft)", "as usual"),
  number("combat_seconds", "Combat round (s)", "as usual"),
];
const HELP = number(
  "extra_modifier",
  "Help or hindrance",
  "0",
  "Plus makes it easier, as good gear does. Minus makes it harder, as rain does.",
);
const DIRECTION = choice("descending", "Direction", [
  ["", "As usual"],
  ["false", "Up"],
  ["true", "Down"],
]);
const FINER = [
  HELP,
  number("scale", "Scale", "usual", TERMS.Scale),
  choice("ground", "Ground", [["", "Hard"], "soft"]),
  number("drop_ft", "Chasm below (ft)", "0"),
];
const HEIGHT = number("height_ft", "Height (ft)");
const LEDGE = tick("ledge", "Ends at a ledge", "Nobody falls off a ledge, and a fall from above stops there.");
const SURFACE_NAMES = ["preset", "height_ft", ...CUSTOM.map(({ name }) => name)];

/** @param {Values} values */
const surfaceOf = (values) => Object.fromEntries(SURFACE_NAMES.map((name) => [name, values[name] ?? null]));

/** A lone section is just a surface, unless it has something that only a section can have. @param {Values} section */
const needsRoute = (section) => Boolean(section.name || section.extra_modifier);

async function surfaceField() {
  /** @type {Schemas["PresetList"]} */
  const { items } = await anyone.get("cp/presets");
  const hints = items.map(({ preset, modifier, step_ft }) => [
    preset,
    `Modifier ${signed(modifier)}, and ${step_ft} ft a step.`,
  ]);
  return choice("preset", "Surface", [...items.map(({ preset, name }) => [preset, name]), ["", "Custom"]], {
    ...Object.fromEntries(hints),
    "": "A plus modifier is easier, and a minus is harder.",
  });
}

/** @param {Field} surface @param {Values} values @param {number} index @param {number} count */
function section(surface, values, index, count) {
  const isRoute = count > 1 || needsRoute(values);
  const main = group(
    "",
    [
      isRoute && text("name", "Name", "optional"),
      surface,
      HEIGHT,
      isRoute && { ...HELP, label: "Easier (+) or harder (−)", hint: undefined },
      index < count - 1 && LEDGE,
    ],
    { ledge: true, ...values },
  );
  const custom = group("", CUSTOM, values);
  // A figure is never in force out of sight: it is shown if it is set, and dropped when the surface changes.
  custom.show(!values.preset || Object.keys(filledIn(custom.read())).length > 0);
  main.onEdit("preset", () => {
    const isCustom = !main.read().preset;
    custom.write(isCustom ? { modifier: 0, step_ft: 10 } : {});
    custom.show(isCustom);
  });
  const node = h("div", { class: "stack tight" }, main.node, custom.node);
  return { node, read: () => ({ ...main.read(), ...custom.read() }) };
}

/** @param {Values} values @returns {Promise<Suggesting>} */
export async function gurpsObstacle(values) {
  const surface = await surfaceField();
  const [way, finer] = [group("", [DIRECTION]), folded("Gear, rain, scale and ground", FINER)];
  const sections = rows(
    "Section",
    1,
    (...row) => section(surface, ...row),
    (list) => ({ ...surfaceOf(list[list.length - 1]), height_ft: 20 }),
  );

  /** What does not apply is null, so that a patch clears it. */
  function read() {
    const [list, { descending }, rest] = [sections.read(), way.read(), finer.read()];
    if (list.length === 1 && !needsRoute(list[0]))
      return { ...surfaceOf(list[0]), ...rest, descending, sections: null };
    const route = list.map((each) => filledIn({ ...each, descending }));
    return { ...surfaceOf({}), ...rest, descending: null, sections: route };
  }

  /** @param {Values} given */
  function write(given) {
    const route = Array.isArray(given.sections) ? given.sections : [];
    sections.write(route.length ? route : [surfaceOf(given)]);
    finer.write(given);
    way.write({ descending: [given, ...route].find((each) => each.descending != null)?.descending });
  }

  /** The same surfaces and ledges, from the other end. */
  function turnRound() {
    const list = sections.read().toReversed();
    sections.write(list.map((each, index) => ({ ...each, ledge: Boolean(list[index + 1]?.ledge) })));
    way.write({ descending: way.read().descending !== "true" });
    edited(way.node);
  }

  write(values);
  sections.tools.append(button("Go back the other way", turnRound, { class: "quiet" }));
  sections.tools.prepend(way.node);
  return { node: h("div", { class: "stack" }, sections.node, finer.node), read, write, suggest: finer.suggest };
}
