// How the dice fell, against how fair dice fall.

import { field, fill, h, notice, section, select, svg } from "./dom.js";
import { counted } from "./words.js";

const [WIDTH, HEIGHT, BASE] = [320, 132, 112];

export function dice(replay) {
  const element = h("div", { class: "stack" });
  let chosen = "";

  replay.watch(["luck"], () => {
    const { luck } = replay;
    if (!luck?.combatants) {
      fill(element, notice("wait", luck?.unavailable ?? "Counting the dice…"));
      return;
    }
    const charts = h("div", { class: "stack" });
    const whose = select([["", "Everyone"], ...luck.combatants.map((who) => [who.combatant, who.name])], {
      onchange: show,
    });
    function show() {
      chosen = whose.value;
      const who = luck.combatants.find((each) => each.combatant === chosen);
      fill(charts,
        who && h("p", null, who.summary),
        h("div", { class: "pair" }, (who ?? luck).dice.map(histogram)));
    }
    whose.value = chosen;
    show();
    fill(element,
      notice(unusual(luck) ? "warn" : "plain", h("p", null, luck.summary), leftOut(luck)),
      luck.rolls > 0 && section("Rolls against fair dice",
        h("p", { class: "quiet" }, "A bar counts the rolls of one total. Its mark is what fair dice give on average."),
        field("Rolls of", whose, { class: "field narrow" }), charts));
  });
  return element;
}

export const unusual = (luck) => (luck.chance ?? 1) < 0.05;

function leftOut({ scripted, hidden, undone }) {
  const parts = [scripted && counted(scripted, "scripted roll"), hidden && counted(hidden, "hidden roll"), undone && counted(undone, "undone roll")];
  const text = parts.filter(Boolean).join(" and ");
  return text && h("p", { class: "quiet" }, `Not counted: ${text}.`);
}

function histogram({ dice: name, rolls, mean, expected_mean: expected, totals }) {
  const most = Math.max(...totals.map((each) => Math.max(each.observed, each.expected)));
  const pitch = WIDTH / totals.length;
  const every = Math.ceil(totals.length / 20);
  const y = (count) => BASE - (count / most) * (BASE - 6);
  const counts = totals.map(({ total, observed }) => `${total}: ${observed}`).join(", ");
  return h("figure", { class: "card" },
    h("figcaption", null, `${name} · ${counted(rolls, "roll")}`),
    totals.length > 0 && svg("svg", {
      class: "histogram", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img",
      "aria-label": `Rolls of each total on ${name}: ${counts}`,
    }, totals.map((each, n) => svg("g", null,
      svg("title", null, `${each.total}: rolled ${counted(each.observed, "time")}, expected ${each.expected}`),
      svg("rect", { x: (n + 0.14) * pitch, y: y(each.observed), width: pitch * 0.72, height: BASE - y(each.observed) }),
      svg("path", { d: `M${(n + 0.04) * pitch} ${y(each.expected)}h${pitch * 0.92}` }),
      n % every === 0 && svg("text", { class: "axis", x: (n + 0.5) * pitch, y: BASE + 12 }, each.total)))),
    h("p", { class: "quiet" }, `Average ${mean}. Fair dice average ${expected}.`));
}
