/** One climber, drawn with their feet at the origin. */

import { svg } from "../core/dom.js";
import { path } from "./scenery.js";

/** Arms run from hand to hand, and legs from foot to foot. */
const POSES = {
  standing: { arms: "M-12-20L-11-30-6-38H6L11-30 12-20", legs: "M-6-1L-4-21H4L6-1", turn: "" },
  climbing: { arms: "M-14-60L-15-46-6-38H6L16-37 18-48", legs: "M-7-1L-8-12-4-21H4L15-22 14-10", turn: "" },
  reaching: { arms: "M14-60L15-46 6-38H-6L-16-37-18-48", legs: "M7-1L8-12 4-21H-4L-15-22-14-10", turn: "" },
  holding: { arms: "M-29-29L-18-35-6-38H6L15-46 14-60", legs: "M-7-1L-8-12-4-21H4L15-22 14-10", turn: "" },
  cheering: { arms: "M-19-57L-15-45-6-38H6L15-45 19-57", legs: "M-9-1L-4-21H4L9-1", turn: "" },
  hanging: { arms: "M-2-62L-11-50-6-38H6L12-30 15-21", legs: "M-5 0L-6-11-4-21H4L7-11 3-2", turn: "rotate(7 0 -60)" },
  tumbling: {
    arms: "M-24-52L-17-41-6-38H6L18-42 21-55",
    legs: "M-17-5L-13-17-4-21H4L12-12 21-9",
    turn: "rotate(-62 0 -28)",
  },
  lying: {
    arms: "M-4-60L-10-48-6-38H6L13-32 12-22",
    legs: "M-5-1L-4-21H4L13-13 5-3",
    turn: "translate(26 -5) rotate(-90)",
  },
};

/** @param {keyof typeof POSES} pose @param {boolean} [hasRope] Whether a coil hangs over their pack. */
export function figure(pose, hasRope) {
  const { arms, legs, turn } = POSES[pose];
  return svg(
    "g",
    { class: pose, transform: `scale(1.15) ${turn}` },
    path("outline", `${arms}${legs}`),
    path("legs", legs),
    path("arms", arms),
    path("tunic", "M-7-40H7L9-18H-9z"),
    path("belt", "M-8-24H8"),
    svg("rect", { class: "pack", x: -5, y: -38, width: 10, height: 11, rx: 3 }),
    hasRope && ["rope coil", "rope twist"].map((look) => svg("circle", { class: look, cx: 3, cy: -30, r: 8 })),
    svg("circle", { class: "head", cy: -47, r: 6.5 }),
    path("tunic", "M-7.5-47a7.5 8 0 0 1 15 0z"),
  );
}
