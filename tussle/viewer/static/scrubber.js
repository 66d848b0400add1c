// Moves through the fight: a slider, buttons, and the arrow keys.

import { button, fill, h, svg } from "./dom.js";
import { FLAGS, entriesOf } from "./entries.js";
import { icon } from "./icons.js";
import { number, plainly } from "./words.js";

const TICKS = 300;
const OWN_ARROWS = "input:not([type=range]), textarea, select, [role=tab]";

export function scrubber(replay, step, signal) {
  const slider = h("input", {
    type: "range", min: 1, "aria-label": "Event",
    oninput: () => replay.seek(slider.value === slider.max ? undefined : slider.valueAsNumber),
  });
  const ticks = svg("svg", {
    class: "ticks", viewBox: `0 0 ${TICKS} 1`, preserveAspectRatio: "none", "aria-hidden": "true",
  });
  const place = h("span", { class: "place" });
  const when = h("p", { class: "when" });
  const toNow = button("Back to the latest", () => replay.seek(), { class: "link" });
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const control = (label, name, action) =>
    button(icon(name), action, { class: "square", "aria-label": label, title: label });

  replay.watch(["events", "refused", "report"], () => {
    const tones = new Map();
    for (const { seq, flag } of entriesOf(replay)) {
      const x = Math.round(((seq - 1) / Math.max(1, replay.events.length - 1)) * TICKS);
      if (flag && tones.get(x) !== "bad") tones.set(x, FLAGS[flag].tone);
    }
    fill(ticks, [...tones].map(([x, tone]) => svg("path", { class: tone, d: `M${x} 0v1` })));
  });

  replay.watch(["cursor"], () => {
    const { seq, events, lines, following } = replay;
    const told = lines.findLast((line) => line.role !== "bookkeeping");
    when.classList.toggle("warn", replay.inThePast);
    fill(when, replay.inThePast ? [h("b", null, "Looking at the past"), toNow] : "Showing the latest event");
    slider.max = events.length;
    slider.value = seq;
    fill(place, h("b", null, number(seq)), ` / ${number(events.length)}`);
    const refusal = replay.refused?.refusals.find(({ id }) => id === replay.refusal);
    fill(caption, refusal ? plainly(refusal.text) : (following ? told : lines[seq - 1]).text);
    slider.setAttribute("aria-valuetext", `Event ${seq} of ${events.length}`);
  });

  const keys = { ArrowLeft: () => step(-1), ArrowRight: () => step(1) };
  const keysInTheList = {
    ...keys,
    ArrowUp: keys.ArrowLeft, ArrowDown: keys.ArrowRight,
    Home: () => replay.seek(1), End: () => replay.seek(),
  };
  document.addEventListener("keydown", (event) => {
    const { target, key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (altKey || ctrlKey || metaKey || shiftKey || target.closest(OWN_ARROWS)) return;
    const action = (target.closest(".scroller") ? keysInTheList : keys)[key];
    if (!action) return;
    event.preventDefault();
    action();
  }, { signal });

  return h("div", { class: "scrubber" },
    when, caption,
    h("div", { class: "controls" },
      control("First event", "first", () => replay.seek(1)),
      control("Previous event", "previous", keys.ArrowLeft),
      control("Next event", "next", keys.ArrowRight),
      control("Latest event", "last", () => replay.seek())),
    h("div", { class: "track" }, slider, ticks),
    place);
}
