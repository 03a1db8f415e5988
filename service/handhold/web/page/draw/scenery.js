/** What is climbed, and the land behind it. All of it is decoration. */

import { svg } from "../core/dom.js";

export const [WIDTH, HEIGHT, TOP, GROUND, LEFT, RIGHT] = [440, 640, 132, 572, 84, 412];

/** The same rough edges on every visit and every screen. @param {number} seed */
function scatter(seed) {
  let state = seed;
  return (most = 1) => {
    state = (state * 48271) % 2147483647;
    return (state / 2147483647) * most;
  };
}

/** @param {string} look @param {string} d */
export const path = (look, d) => svg("path", { class: look, d });

/** @template T @param {number} length @param {(index: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} look */
const block = (x, y, width, height, look, rx = 3) => svg("rect", { class: look, x, y, width, height, rx });

/** @param {number} x @param {number} rise @param {number} seed */
function ivy(x, rise, seed) {
  const next = scatter(seed);
  /** @param {number} up */
  const stem = (up) => x + Math.sin(up / 26 + seed) * 9;
  const leaves = times(Math.floor(rise / 2.6), (index) => {
    const up = index * 2.6;
    const spread = 9 + (1 - up / rise) * 34;
    const transform = `translate(${stem(up) + next(spread) - spread / 2} ${GROUND - up}) rotate(${next(360)})`;
    return svg("path", { class: `leaf-${index % 2}`, transform, d: "M-6 0Q0-7 7 0Q0 7-6 0" });
  });
  return [
    path("stem", `M${times(Math.floor(rise / 6), (step) => `${stem(step * 6)} ${GROUND - step * 6}`).join("L")}`),
    ...leaves,
  ];
}

function masonry() {
  const [next, course] = [scatter(7919), 22];
  const stones = [];
  for (let y = TOP; y < GROUND; y += course) {
    for (let x = LEFT; x < RIGHT; ) {
      const wanted = 26 + next(34);
      const width = RIGHT - x - wanted < 22 ? RIGHT - x : wanted;
      stones.push(block(x + 1, y + 1, width - 2, course - 2, `stone-${Math.floor(next(4))}`, 2 + next(3)));
      x += width;
    }
  }
  const merlons = times(6, (index) => LEFT - 8 + index * 61.6).flatMap((x) => [
    block(x, TOP - 32, 36, 34, "mortar", 2),
    block(x + 1, TOP - 31, 34, 14, "stone-1", 2),
    block(x + 1, TOP - 15, 34, 14, "stone-2", 2),
  ]);
  const slits = [
    [194, 206],
    [302, 338],
  ].flatMap(([x, y]) => [
    path("stone-3 rim", `M${x - 13} ${y + 48}v-40a13 15 0 0 1 26 0v40z`),
    path("window", `M${x - 5} ${y + 42}v-33a5 7 0 0 1 10 0v33z`),
  ]);
  return [
    path("pole", `M${RIGHT - 10} ${TOP - 30}v-66`),
    path("banner", `M${RIGHT - 11} ${TOP - 94}q-14-6-26 1t-26 1l10 10-9 12q14 4 26-2t25 0z`),
    block(LEFT, TOP, RIGHT - LEFT, GROUND - TOP + 8, "mortar", 0),
    ...[...stones, ...merlons, ...slits],
    path("shade", `M${RIGHT} ${TOP}h-26V${GROUND + 8}h26zM${LEFT} ${TOP}H${RIGHT - 26}v20H${LEFT}z`),
    block(LEFT - 10, TOP, RIGHT - LEFT + 20, 11, "stone-3 rim"),
    ...[...ivy(LEFT + 12, 250, 31), ...ivy(RIGHT - 14, 140, 977)],
  ];
}

function crag() {
  const [next, rows, columns] = [scatter(104729), 10, 6];
  const grid = times(rows + 1, (row) =>
    times(columns + 1, (column) => {
      const left = LEFT + 12 - row * 2;
      const x = left + ((WIDTH + 30 - left) * column) / columns + next(30) - 15;
      return `${x} ${TOP + ((GROUND + 8 - TOP) * row) / rows + (row % rows ? next(30) - 15 : 0)}`;
    }),
  );
  const facets = times(rows, (row) =>
    times(columns, (column) => {
      const [[a, b], [c, d]] = [grid[row].slice(column), grid[row + 1].slice(column)];
      const halves = next() < 0.5 ? [`${a}L${b}L${c}`, `${b}L${c}L${d}`] : [`${a}L${b}L${d}`, `${a}L${c}L${d}`];
      return halves.map((corners) => path(`facet stone-${Math.floor(next(4))}`, `M${corners}z`));
    }),
  );
  const cracks = times(9, (index) => {
    const [row, column] = [1 + (index % 8), 1 + Math.floor(next(columns - 2))];
    return path("crack", `M${grid[row][column]}L${grid[row][column + 1]}L${grid[row + 1][column + 1]}`);
  });
  const turf = path("turf", `M${LEFT - 6} ${TOP - 2}H${WIDTH}v12${"q-12 10-24 1q-10 6-21-1".repeat(8)}z`);
  return [pine(RIGHT + 6, TOP, 1.5), ...facets.flat(2), ...cracks, turf, ...ivy(LEFT + 4, 170, 53)];
}

function tree() {
  const next = scatter(6007);
  const trunk = `M${LEFT + 14} 40q14 300-4 480q-6 40-34 62H${WIDTH}q-30-22-36-62q-16-180-4-480z`;
  const bark = times(70, () =>
    path("crack", `M${LEFT + 28 + next(278)} ${TOP + next(380)}q${next(12) - 6} 22 0 ${30 + next(36)}`),
  );
  const crown = times(46, (index) =>
    svg("circle", { class: `leaf-${index % 2}`, cx: 70 + next(380), cy: next(54) - 8, r: 22 + next(18) }),
  );
  const bough = block(LEFT - 10, TOP, WIDTH, 18, "bark rim", 9);
  return [path("bark", trunk), ...bark, bough, ...crown, ...ivy(LEFT + 22, 220, 31)];
}

function building() {
  const next = scatter(3571);
  const windows = times(48, (index) => {
    const [x, y] = [LEFT + 16 + (index % 6) * 52, TOP + 26 + Math.floor(index / 6) * 51];
    return block(x, y, 36, 32, next() < 0.3 ? "glass lit" : "glass", 2);
  });
  const parapet = block(LEFT - 6, TOP, RIGHT - LEFT + 12, 10, "stone-3 rim", 1);
  return [block(LEFT, TOP, RIGHT - LEFT, GROUND - TOP + 8, "stone-1", 0), ...windows, parapet];
}

/** @param {number} x @param {number} y @param {number} scale */
function pine(x, y, scale) {
  const d = "M-2 0v-7h-12l9-13h-6l8-12h-4l7-14 7 14h-4l8 12h-6l9 13H2v7z";
  return svg("path", { class: "pine", transform: `translate(${x} ${y}) scale(${scale})`, d });
}

/** The y of a height that runs from 0 on the ground to 1 at the top. @param {number} height */
export const level = (height) => GROUND - height * (GROUND - TOP);

/** One section's surface, cut to its own part of the wall. @param {Band} band */
function face({ look, from, to }) {
  const y = to === 1 ? 0 : level(to);
  const height = (from === 0 ? HEIGHT : level(from)) - y;
  const frame = { y, width: WIDTH, height, viewBox: `0 ${y} ${WIDTH} ${height}` };
  return svg("svg", frame, { masonry, crag, tree, building }[look]());
}

/** @param {Band} band */
function ledge({ ledgeAt }) {
  if (ledgeAt === undefined) return [];
  const y = level(ledgeAt);
  return [
    block(LEFT, y + 10, RIGHT - LEFT, 12, "shade", 0),
    block(LEFT - 16, y, WIDTH - LEFT + 4, 12, "ledge stone-3 rim"),
  ];
}

/** @param {Band[]} bands */
export function scenery(bands) {
  const next = scatter(15485863);
  const stops = [svg("stop", { class: "zenith" }), svg("stop", { class: "horizon", offset: 0.8 })];
  return [
    svg("linearGradient", { id: "sky", x2: 0, y2: 1 }, stops),
    svg("rect", { width: WIDTH, height: HEIGHT, fill: "url(#sky)" }),
    ...times(60, () => svg("circle", { class: "star", cx: next(WIDTH), cy: next(300), r: 0.4 + next(0.9) })),
    svg("circle", { class: "sun halo", cx: 62, cy: 56, r: 36 }),
    svg("circle", { class: "sun", cx: 62, cy: 56, r: 22 }),
    path(
      "cloud",
      "M150 56a11 11 0 0 1 14-13a17 17 0 0 1 32-2a12 12 0 0 1 18 15zM46 84a9 9 0 0 1 12-9a13 13 0 0 1 25 0a8 8 0 0 1 12 9z",
    ),
    path("far", `M0 430l34-58 22 30 26-44 120 90 200-70 38 34V${HEIGHT}H0z`),
    path("near", `M0 490q50-40 120-10t320-20V${HEIGHT}H0z`),
    ...[pine(16, GROUND, 1.3), pine(52, GROUND + 2, 0.9), pine(430, GROUND, 1.2)],
    ...bands.map(face),
    ...bands.flatMap(ledge),
    path("turf", `M0 ${GROUND}q60-7 120-2t150 0t170-2V${HEIGHT}H0z`),
    path("soil", `M0 ${GROUND + 42}q110-12 220-2t220-4V${HEIGHT}H0z`),
    ...times(22, () => path("stem", `M${next(WIDTH)} ${GROUND + 8 + next(26)}l-3-6m3 6l1-8m-1 8l4-5`)),
  ];
}
