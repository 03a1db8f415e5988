/** The party on the obstacle. Figures are kept between drawings, so that they glide to where they now are. */

import { fill, svg } from "../core/dom.js";
import { ticks } from "./charts.js";
import { figure } from "./figure.js";
import { GROUND, HEIGHT, LEFT, level, path, RIGHT, scenery, WIDTH } from "./scenery.js";
import { tag } from "./tag.js";
import { flood } from "./threat.js";

const WAIST = 28;
const LINE_X = LEFT + 6;
/** From a rescuer to a comrade who hangs from their hand. */
const DANGLE = { x: -33, y: 38 };

/** @param {Mark[]} party @param {number} place @returns {Parameters<typeof figure>[0]} */
function poseOf(party, place) {
  const { status, height, rounds, onLedge } = party[place];
  if (party.some(({ heldBy, byHand }) => byHand && heldBy === place)) return "holding";
  if (status === "climbing" && height > 0 && height < 1 && !onLedge) return rounds % 2 ? "climbing" : "reaching";
  /** @type {Partial<Record<Mark["status"], Parameters<typeof figure>[0]>>} */
  const poses = { falling: "tumbling", held: "hanging", fallen: "lying", finished: "cheering" };
  return poses[status] ?? "standing";
}

/** @param {number} heightFt */
function ruler(heightFt) {
  const marks = [...ticks(heightFt, 6).filter((feet) => feet > 0 && feet < heightFt * 0.94), heightFt];
  return marks.flatMap((feet) => [
    path("rule", `M10 ${level(feet / heightFt)}H${LEFT - 16}`),
    svg("text", { class: "feet", x: 10, y: level(feet / heightFt) - 6 }, `${feet.toLocaleString("en")} ft`),
  ]);
}

/** @param {number} height */
function fixedLine(height) {
  const [x, y] = [LINE_X, level(height)];
  const d = `M${x} ${y}Q${x - 8} ${(y + GROUND) / 2} ${x} ${GROUND}`;
  return svg("g", { class: "fixed-line" }, path("rope", d), path("rope twist", d), path("pole", `M${x} ${y + 2}v-14`));
}

/** @param {number} dropFt */
function chasm(dropFt) {
  return [
    path("chasm", `M0 ${HEIGHT}V${HEIGHT - 20}l70-6 90 8 110-9 90 7 80-5V${HEIGHT}z`),
    svg("text", { class: "feet deep", x: 10, y: HEIGHT - 6 }, `A drop of ${dropFt.toLocaleString("en")} ft`),
  ];
}

/** @param {Spot} from @param {Spot} to @param {number} slack */
function rope(from, to, slack) {
  const middle = `${(from.x + to.x) / 2} ${Math.min(GROUND, Math.max(from.y, to.y) - WAIST + slack)}`;
  return `M${from.x} ${from.y - WAIST}Q${middle} ${to.x} ${to.y - WAIST}`;
}

/** @param {Scene} scene @param {Spot[]} spots */
function ropesOf({ party, roped, lineAt }, spots) {
  return party.flatMap(({ status, heldBy, byHand, hasOwnRope, onLine, isBelayed, height }, place) => {
    const [spot, isOff] = [spots[place], ["fallen", "withdrawn"]];
    const isTied = roped && place > 0 && !isOff.includes(status) && !isOff.includes(party[place - 1].status);
    const isHeldAlready = heldBy === place - 1 || party[place - 1]?.heldBy === place;
    const isAtLine = lineAt !== undefined && height <= lineAt && (onLine || isBelayed);
    return [
      isTied && !isHeldAlready ? rope(spots[place - 1], spot, 56) : "",
      heldBy === undefined || byHand ? "" : rope(spots[heldBy], spot, -8),
      hasOwnRope || (isBelayed && !isAtLine && height < 1)
        ? rope({ x: spot.x + 4, y: level(1) + WAIST }, spot, -60)
        : "",
      isAtLine ? rope({ x: LINE_X - 2, y: Math.max(level(lineAt) + WAIST, spot.y - 70) }, spot, 10) : "",
    ];
  });
}

export function wall() {
  const [back, scale, ropes, people] = [svg("g"), svg("g"), svg("g"), svg("g")];
  const threat = flood();
  const layers = [back, scale, threat.node, ropes, people];
  const node = svg("svg", { class: "wall", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" }, layers);
  let drawnBands = "";

  /** @param {Scene} scene */
  function draw(scene) {
    const { bands, heightFt, dropFt, lineAt, party } = scene;
    if (JSON.stringify(bands) !== drawnBands) fill(back, scenery(bands));
    drawnBands = JSON.stringify(bands);
    node.classList.toggle("night", Boolean(scene.isDark));
    const told = party.map(({ name, status, isOvertaken }) => `${name}: ${status}${isOvertaken ? ", overtaken" : ""}.`);
    node.ariaLabel = `The climb. ${told.join(" ")}`;
    threat.draw(scene.threat);
    fill(scale, heightFt ? ruler(heightFt) : [], dropFt ? chasm(dropFt) : [], lineAt ? fixedLine(lineAt) : []);

    const lane = (RIGHT - LEFT - 16) / party.length;
    const spots = party.map(({ height, heldBy, byHand }, place) => {
      const [x, y] = [LEFT + 8 + lane * ((byHand ? (heldBy ?? place) : place) + 0.5), level(height)];
      return byHand ? { x: x + DANGLE.x, y: Math.min(GROUND, y + DANGLE.y) } : { x, y };
    });
    while (people.children.length > party.length) people.lastChild?.remove();
    party.forEach((mark, place) => {
      const person = /** @type {SVGGElement} */ (people.children[place] ?? people.appendChild(svg("g")));
      person.setAttribute("class", `person is-${mark.status}`);
      person.style.cssText = `--place: ${place}; transform: translate(${spots[place].x}px, ${spots[place].y}px)`;
      const rush = mark.status === "falling" && path("rush", "M-20-62v-26M-2-70v-36M16-64v-22");
      const daze = mark.status === "fallen" && path("rush", "M-40-26l-6-8M-28-30v-10M-16-28l5-8");
      const alarm = mark.isOvertaken && svg("circle", { class: "alarm", cy: -30, r: 36 });
      fill(person, alarm, rush, daze, figure(poseOf(party, place), mark.hasRope), tag(mark, lane));
    });

    const lines = ropesOf(scene, spots);
    while (ropes.children.length > lines.length) ropes.lastChild?.remove();
    lines.forEach((d, index) => {
      const strands = ropes.children[index] ?? ropes.appendChild(svg("g", {}, path("rope", d), path("rope twist", d)));
      for (const strand of strands.children) strand.setAttribute("d", d);
    });
  }

  /** A small screen shows only the part of the wall around one height. @param {number} height */
  const lookAt = (height) => node.style.setProperty("--focus", String((level(height) - WAIST) / HEIGHT));

  return { node, draw, lookAt };
}
