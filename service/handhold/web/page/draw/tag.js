/** The label under a climber on the wall. */

import { svg } from "../core/dom.js";

const [LETTER, LINE, PADDING, MOST_LINES] = [7.3, 13, 8, 3];
const SHORTEST_WORD = 4;

/** @param {string} text */
const length = (text) => [...text].length;

/** @param {string} text @param {number} room */
const cut = (text, room) => (length(text) > room ? `${[...text].slice(0, room - 1).join("")}…` : text);

/**
 * A name broken between its words, or as initials where no word would fit.
 * @param {string} name @param {number} room
 */
function linesOf(name, room) {
  const words = name.split(/\s+/);
  if (room < SHORTEST_WORD) {
    const initials = words.map((word) => [...word][0]);
    return [initials.slice(0, room).join("")];
  }
  const lines = words.splice(0, 1);
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    if (length(joined) <= room || lines.length === MOST_LINES) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines.map((line) => cut(line, room));
}

/** @param {Mark} mark @param {number} lane The width that the tag must keep within. */
export function tag({ name, cp, height, status }, lane) {
  const names = linesOf(name, Math.max(1, Math.floor((lane - PADDING) / LETTER)));
  const hasPoints = cp !== undefined && lane > 50 && (status === "climbing" || status === "held");
  const lines = hasPoints ? [...names, `${cp} CP`] : names;
  const [width, tall] = [Math.max(...lines.map(length)) * LETTER + PADDING + 3, lines.length * LINE + 6];
  const y = height === 1 ? -74 - tall : 7;
  return [
    svg("title", {}, name),
    svg("rect", { class: "tag", x: -width / 2, y, width, height: tall, rx: 6 }),
    ...lines.map((line, index) =>
      svg("text", { class: index < names.length ? "name" : "points", y: y + (index + 1) * LINE + 0.5 }, line),
    ),
  ];
}
