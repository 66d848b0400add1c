// The fight in words. Only the rows around the cursor are in the page, however long the fight.

import { button, fill, h, select } from "./dom.js";
import { FILTERS, FLAGS, entriesOf } from "./entries.js";
import { particulars, row } from "./row.js";
import { counted, unaccented } from "./words.js";

const WINDOW = 120;

export function timeline(replay, abilities) {
  const list = h("ol", { class: "rows" });
  const scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Events" }, list);
  const find = h("input", {
    type: "search", placeholder: "Find a word", "aria-label": "Find in this fight",
    oninput: () => refilter(true),
  });
  const filter = select(Object.entries(FILTERS).map(([value, { label }]) => [value, label]), {
    "aria-label": "Show", onchange: () => refilter(true),
  });

  let entries = [];
  let kept = [];
  let shown = [];
  let rows = new Map();
  let guest = null;
  let start = 0;
  let chosen = null;

  function refilter(recentre) {
    const wanted = unaccented(find.value).split(/\s+/).filter(Boolean);
    const matches = ({ text, flag }) => wanted.every((word) => unaccented(`${text} ${FLAGS[flag]?.label ?? ""}`).includes(word));
    kept = entries.filter((entry) => FILTERS[filter.value].keeps(entry) && matches(entry));
    settle(true, recentre);
  }

  /** An event that is linked to is shown even if the filter leaves it out. */
  function settle(redraw, recentre) {
    const isOwn = (entry) => entry.seq === replay.seq && (entry.refusal?.id ?? null) === replay.refusal;
    const own = entries.find(isOwn);
    const wanted = replay.following || kept.includes(own) ? null : own;
    if (redraw || wanted !== guest) {
      guest = wanted;
      shown = guest ? [guest, ...kept].sort((one, other) => one.seq - other.seq) : kept;
      redraw = true;
    }
    const at = shown.findLastIndex((entry) => (replay.refusal ? entry === own : entry.event && entry.seq <= replay.seq));
    const outside = recentre && (at < start || at >= start + WINDOW);
    if (redraw || outside) draw(outside ? at - WINDOW / 2 : start);
    mark(shown[at]);
    if (recentre) reveal();
  }

  function draw(from) {
    start = Math.max(0, Math.min(from, shown.length - WINDOW));
    const after = shown.length - start - WINDOW;
    const visible = shown.slice(start, start + WINDOW);
    if (list.contains(document.activeElement)) scroller.focus({ preventScroll: true });
    rows = new Map(visible.map((entry) => [entry, rows.get(entry) ?? row(entry, replay, abilities)]));
    fill(list,
      start > 0 && turner(`Show earlier (${counted(start, "row")})`, -1, visible[0]),
      [...rows.values()],
      after > 0 && turner(`Show later (${counted(after, "row")})`, 1, visible.at(-1)),
      !kept.length && h("li", { class: "empty" }, "Nothing in this fight matches."));
  }

  function turner(label, direction, anchor) {
    return h("li", { class: "turner" }, button(label, () => {
      const before = rows.get(anchor).getBoundingClientRect().top;
      draw(start + (direction * WINDOW) / 2);
      mark(chosen?.entry);
      scroller.scrollTop += rows.get(anchor).getBoundingClientRect().top - before;
    }));
  }

  function mark(entry) {
    const element = rows.get(entry);
    if (chosen && chosen.entry === entry && chosen.element === element) return;
    chosen?.element?.removeAttribute("aria-current");
    chosen?.more?.remove();
    element?.setAttribute("aria-current", "true");
    chosen = { entry, element, more: entry?.event && element?.appendChild(particulars(entry, abilities)) };
  }

  /** Scrolls the list alone, since the reader may be looking at another part of the page. */
  function reveal() {
    if (replay.following) {
      scroller.scrollTop = scroller.scrollHeight;
    } else if (chosen.element) {
      const [box, frame] = [chosen.element, scroller].map((each) => each.getBoundingClientRect());
      if (box.top < frame.top || box.bottom > frame.bottom) {
        scroller.scrollTop += box.top - frame.top - Math.max(0, frame.height - box.height) / 2;
      }
    }
  }

  let lastPlace;
  replay.watch(["events", "refused", "report"], () => {
    entries = entriesOf(replay);
    refilter(replay.following);
  });
  replay.watch(["cursor"], () => {
    const place = [replay.seq, replay.following, replay.refusal].join();
    const moved = place !== lastPlace;
    lastPlace = place;
    settle(false, moved);
  });
  new ResizeObserver(reveal).observe(scroller);

  return {
    element: h("div", { class: "timeline" }, h("div", { class: "filters" }, find, filter), scroller),

    /** Goes to the next or the previous event or refused command that the filter keeps. */
    step(direction) {
      const stops = shown.filter((entry) => entry.event || entry.refusal);
      const next = stops[stops.indexOf(chosen.entry) + direction];
      if (next) replay.seek(next.seq, next.refusal?.id);
      else if (direction > 0) replay.seek();
    },

    /** Scrolls the whole page to the row that a link names. */
    bringUp() {
      if (!replay.following) chosen.element?.scrollIntoView({ block: "center" });
    },

    /** Goes to the next entry with a flag, and from the last of them to the first. */
    visit(flag) {
      const flagged = entries.filter((entry) => entry.flag === flag);
      const here = replay.following ? Infinity : entries.indexOf(chosen.entry);
      const next = flagged.find((entry) => entries.indexOf(entry) > here) ?? flagged[0];
      find.value = "";
      if (!FILTERS[filter.value].keeps(next)) filter.value = "story";
      replay.seek(next.seq, next.refusal?.id);
      refilter(true);
      rows.get(next)?.scrollIntoView({ block: "center" });
    },
  };
}
