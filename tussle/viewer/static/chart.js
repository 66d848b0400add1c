// Hit points over the whole fight, with the cursor on it.

import { fill, h, own, svg } from "./dom.js";
import { mainPool } from "./fold.js";
import { number } from "./words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 216, 36, 10, 12, 24];
const NAMED = 8;
const DASHES = [null, "6 3", "2 3", "8 3 2 3"];

export function chart(replay) {
  const [axes, curves] = [svg("g"), svg("g")];
  const cursor = svg("path", { class: "cursor" });
  const plot = svg("svg", {
    class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", onclick: seekTo,
  }, axes, curves, cursor);
  const legend = h("ul", { class: "legend" });
  const x = (seq) => LEFT + ((seq - 1) / Math.max(1, replay.events.length - 1)) * (WIDTH - LEFT - RIGHT);
  let drawn = new Map();

  function seekTo({ clientX }) {
    const box = plot.getBoundingClientRect();
    const part = (((clientX - box.left) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - RIGHT);
    replay.seek(1 + Math.round(part * (replay.events.length - 1)));
  }

  replay.watch(["events"], () => {
    const series = seriesOf(replay);
    const values = [...series.values()].flat().map(([, value]) => value);
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const high = values.reduce((a, b) => Math.max(a, b), 1);
    const y = (value) => TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - BOTTOM);
    const apart = (value) => value === 0 || Math.abs(y(value) - y(0)) > 12;
    const last = replay.events.length;
    fill(axes,
      [...new Set([low, 0, Math.round(high / 2), high])].filter(apart).map((value) => [
        svg("path", { class: value ? "ruling" : "zero", d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }),
        svg("text", { class: "axis end", x: LEFT - 6, y: y(value) }, number(value)),
      ]),
      svg("text", { class: "axis start", x: LEFT, y: HEIGHT - 8 }, "event 1"),
      svg("text", { class: "axis end", x: WIDTH - RIGHT, y: HEIGHT - 8 }, number(last)));

    const perColour = new Map();
    drawn = new Map([...series].map(([id, [first, ...rest]]) => {
      const colour = replay.colour(id);
      const nth = perColour.get(colour) ?? 0;
      perColour.set(colour, nth + 1);
      const steps = rest.map(([seq, value]) => `H${x(seq).toFixed(1)}V${y(value).toFixed(1)}`);
      return [id, svg("path", {
        class: ["curve", colour],
        d: `M${x(first[0])} ${y(first[1])}${steps.join("")}H${x(last)}`,
        "stroke-dasharray": series.size > NAMED ? null : DASHES[nth % DASHES.length],
      }, svg("title", null, replay.name(id)))];
    }));
    fill(curves, [...drawn.values()]);
    const ends = [...series].map(([id, points]) =>
      `${replay.name(id)} from ${points[0][1]} to ${points.at(-1)[1]}`);
    plot.setAttribute("aria-label", `Hit points over time: ${ends.join("; ")}`);
  });

  replay.watch(["cursor"], () => {
    const { combatants } = replay.state;
    const named = drawn.size > NAMED ? replay.involved() : new Set(combatants.keys());
    cursor.setAttribute("d", `M${x(replay.seq)} ${TOP - 6}V${HEIGHT - BOTTOM + 4}`);
    for (const [id, curve] of drawn) curve.classList.toggle("faint", !named.has(id));
    fill(legend, [...named].map((id) =>
      h("li", { class: replay.colour(id) },
        svg("svg", { viewBox: "0 0 18 4", "aria-hidden": "true" }, svg("path", {
          class: "curve", d: "M0 2h18", "stroke-dasharray": drawn.get(id).getAttribute("stroke-dasharray"),
        })),
        own(replay.name(id)), h("b", null, hitPoints(combatants.get(id).pools)))));
  });

  return h("figure", { class: "card" }, h("figcaption", null, "Hit points"), plot, legend);
}

const hitPoints = (pools) => pools[mainPool(pools)] ?? 0;

/** For each combatant, pairs of a seq and the hit points from then on. */
function seriesOf(replay) {
  const [series, pools] = [new Map(), new Map()];
  for (const { seq, type, data } of replay.events) {
    if (type === "undone") {
      for (const who of replay.stateAt(seq).combatants.values()) series.get(who.id).push([seq, hitPoints(who.pools)]);
    } else if (type === "created" || (type === "joined" && !data.returning)) {
      for (const entrant of data.combatants ?? [data.combatant]) {
        pools.set(entrant.id, mainPool(entrant.pools));
        series.set(entrant.id, [...(series.get(entrant.id) ?? []), [seq, hitPoints(entrant.pools)]]);
      }
    } else if (["damage", "restored", "spent", "amended"].includes(type)) {
      const value = (data.left ?? data.pools ?? {})[pools.get(data.combatant)];
      if (value !== undefined) series.get(data.combatant)?.push([seq, value]);
    }
  }
  return series;
}
