/** The first thing that a visitor sees. */

import { startDemonstration } from "../campaign/demonstration.js";
import { button } from "../core/button.js";
import { h } from "../core/dom.js";
import { wall } from "../draw/wall.js";

const DOORS = [
  [
    "#play",
    "Run a climb",
    "Make a campaign, drop in the party's sheets, pick a fair climb and send the players a link.",
  ],
  ["#tgs", "Cairn check", "Time, Gear, Skill: tick what helps and what hinders, and roll one die."],
  ["#odds", "GURPS odds", "Climbing points: see who gets up, who falls, and how many points to keep."],
];

export function homeView() {
  const picture = wall();
  picture.draw({
    bands: [{ look: "masonry", from: 0, to: 1 }],
    roped: true,
    party: [
      { name: "Doug", status: "climbing", height: 0.3, rounds: 0 },
      { name: "Wren", status: "finished", height: 1, rounds: 0 },
      { name: "Isolde", status: "climbing", height: 0.58, rounds: 1 },
    ],
  });
  const doors = DOORS.map(([href, title, line]) =>
    h("a", { class: "door soft fine", href }, h("strong", {}, title), h("span", {}, line)),
  );
  const pitch = h(
    "div",
    { class: "stack" },
    h("p", { class: "eyebrow" }, "Climbing rules for Cairn and GURPS"),
    h("h1", {}, "Make the wall worth the climb."),
    h(
      "p",
      { class: "lede soft" },
      "Handhold rolls the dice, keeps the count and shows its working. Your table decides who goes first, and who lets go.",
    ),
    h(
      "div",
      { class: "row" },
      button("Try a demonstration climb", startDemonstration, { class: "primary large" }),
      h("a", { href: "docs" }, "Read the API docs"),
    ),
    h("div", { class: "doors" }, doors),
  );
  return h("div", { class: "home-view" }, pitch, picture.node);
}
