/** The table: one climb, followed live. */

import { client, isRefusal } from "../core/api.js";
import { steadily } from "../core/button.js";
import { closeDialogs } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { showCondition } from "../core/notice.js";
import { addressOf } from "../core/seats.js";
import { watch } from "../core/watch.js";
import { wall } from "../draw/wall.js";
import { blocked, deadEnd } from "../views/dead-end.js";
import { nextBar } from "./choices/next.js";
import { latestPanel } from "./log/latest.js";
import { logPanel } from "./log/log.js";
import { cards } from "./party/cards.js";
import { sceneOf } from "./party/scene.js";
import { aboutPanel } from "./table/about.js";
import { conditionsStrip } from "./table/conditions.js";
import { climbHeading } from "./table/heading.js";
import { askWhose, rememberedOwn } from "./table/own.js";
import { sequelWatcher } from "./table/sequel.js";
import { tableFor } from "./table/table.js";

const MISSING = {
  gm: "This climb has been deleted.",
  player: "The GM has hidden or deleted this climb. Ask them to reveal it, and it will open here by itself.",
};

/** @param {Seat} seat @param {string} climbId @param {AbortSignal} leaving */
export async function climbView(seat, climbId, leaving) {
  /** @type {Schemas["CurrentCampaign"]} */
  const { character_ids: bound, name, notice } = await client(seat.token).get("campaigns/current");
  const table = tableFor({ ...seat, name }, climbId, bound, draw);
  const mayChoose = !table.isGm && !bound;
  const chooseOwn = () => askWhose(table).then(draw);

  const picture = wall();
  const parts = {
    top: climbHeading(table, mayChoose ? chooseOwn : null),
    conditions: conditionsStrip(table),
    // This one comes before Next, since it settles whether dice can be typed in.
    latest: latestPanel(table),
    next: nextBar(table),
    cards: cards(table),
    log: logPanel(table),
    about: aboutPanel(table),
  };
  const pane = h("div", { class: "window-on-wall" }, picture.node);
  const columns = [
    [h("div", { class: "frame" }, parts.conditions.node, pane, parts.latest.caption), parts.about.node],
    [parts.next.node, parts.cards.node],
    [parts.latest.node, parts.log.node],
  ].map((column) => h("div", { class: "column stack tight" }, column));
  const content = h(
    "div",
    {},
    parts.top.node,
    notice && h("p", { class: "warning" }, notice),
    h("div", { class: "table pair" }, columns),
  );
  const view = h("div", { class: "play-view" });
  const watchForSequel = sequelWatcher(table, leaving, draw);
  // What Next takes depends on whether the dice are typed in.
  table.typing.node.addEventListener("input", draw);
  let isNew = true;

  function draw() {
    if (leaving.aborted) return;
    const climb = table.follow.climb();
    if (isNew && mayChoose) {
      table.own = rememberedOwn(table);
      if (!table.own && climb.climbers.length > 1) chooseOwn();
    }
    isNew = false;
    watchForSequel();
    const [scene, watched] = [sceneOf(table.follow.menu()), table.own?.[0] ?? table.follow.events.at(-1)?.character_id];
    picture.draw(scene);
    const place = climb.climbers.findIndex(({ character_id }) => character_id === watched);
    picture.lookAt(scene.party[Math.max(0, place)].height);
    steadily(content, () => {
      for (const part of Object.values(parts)) part.show();
    });
    document.title = `${climb.name} · Handhold`;
  }

  /** @param {unknown} error */
  function report(error) {
    const isShutOut = isRefusal(error, "not_found", "unauthorized");
    showCondition(isShutOut ? null : error);
    if (isShutOut) {
      closeDialogs();
      const campaign = h("a", { href: addressOf(seat) }, "See the campaign's other climbs");
      fill(
        view,
        isRefusal(error, "not_found") ? blocked("No climb to see", MISSING[seat.role], campaign) : deadEnd(error),
      );
    } else if (!error && content.parentNode !== view) fill(view, content);
  }

  // The view is ready once the first answer has come, whatever it was.
  await new Promise((ready) =>
    watch(table.api, `${table.path}/choices?with_climb=true`, leaving, table.follow.take, (error) =>
      ready(report(error)),
    ),
  );
  return view;
}
