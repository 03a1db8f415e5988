/** Numbers and codes as people read them. */

/** Never rounds a risk to nothing or to a certainty. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance > 0.9995 && chance < 1 - 1e-12) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `stone_wall` as "Stone wall". @param {string} code */
export const spoken = (code) => capital(code.replaceAll("_", " ").replace(/\bcp\b/, "CP"));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export const SYSTEMS = { cp: "Climbing points", tgs: "Time, Gear, Skill" };
