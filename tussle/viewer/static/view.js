// The page of one fight: the same when it is served and when it is a file.

import { chart } from "./chart.js";
import { dice } from "./dice.js";
import { fill, h, notice, own, tag } from "./dom.js";
import { glance } from "./glance.js";
import { grid } from "./grid.js";
import { failure, proof } from "./proof.js";
import { roster } from "./roster.js";
import { scrubber } from "./scrubber.js";
import { tabs } from "./tabs.js";
import { timeline } from "./timeline.js";
import { STATUSES, day, lineup } from "./words.js";

const ADDRESS_DELAY_MS = 150;

/**
 * `link(seq, refusal)` is the address of an event or a refused command, or with neither of the fight.
 * The other options are what only one of the two pages has. A `lead` is the arena, which keeps the
 * proof out of the way until the end.
 */
export function fightView(replay, options) {
  const { link, signal, actions, banner, lead, proving, panels, fightLink } = options;
  const story = timeline(replay, options);
  const side = tabs("About this fight", {
    Scene: [h("div", { class: "pair" }, !lead && grid(replay), chart(replay)), roster(replay)],
    Proof: [proof(replay, link), proving],
    Dice: dice(replay),
    ...panels,
  });
  keepAddress(replay, link, signal);
  const answers = glance(replay, { openTab: side.show, visit: story.visit });
  const told = h("section", { class: "card story", "aria-label": "Timeline" }, scrubber(replay, story.step, signal), story.element);
  const masthead = h("div", { class: "masthead" }, title(replay, fightLink), h("div", { class: "actions" }, actions));
  const warnings = [alarm(replay, link), replay.rules.trouble && notice("warn", replay.rules.trouble), banner];
  const element = lead
    ? h("main", { class: "fight playing" }, warnings, lead, answers, h("div", { class: "columns" }, told, side.element), masthead)
    : h("main", { class: "fight" }, masthead, warnings, answers,
      h("div", { class: "columns" }, told, h("div", { class: "side" }, side.element)));
  replay.watch(["cursor"], () => element.classList.toggle("past", replay.inThePast));
  replay.watch(["events"], () => {
    answers.hidden = Boolean(lead) && replay.latest.status !== "ended";
    side.hide(answers.hidden ? ["Proof", "Dice"] : []);
  });
  return { element, openTab: side.show, bringUp: story.bringUp };
}

function title(replay, fightLink) {
  const element = h("div", { class: "title" });
  replay.watch(["events"], () => {
    const { status, winner, combatants, void: isVoid } = replay.latest;
    const { ruleset, labels = {}, forked_from: origin } = replay.created;
    const name = lineup([...combatants.values()]);
    document.title = `${name} · Tussle`;
    fill(element,
      h("h1", null, own(name)),
      h("p", { class: "facts" },
        tag(STATUSES[status], status),
        isVoid && tag("Void", "warn"),
        winner && h("span", null, "Won by ", h("b", null, own(replay.name(winner)))),
        h("span", null, day(replay.events[0].at)),
        h("span", null, `${ruleset} rules`),
        h("span", null, "Fight ", own(replay.id)),
        origin && h("span", null, "Copy of ", h(fightLink ? "a" : "span",
          { href: fightLink?.(origin.encounter, origin.version) }, own(origin.encounter))),
        Object.entries(labels).map(([label, value]) => tag(own(`${label}: ${value}`)))));
  });
  return element;
}

function alarm(replay, link) {
  const element = h("div", { class: "alarm" });
  replay.watch(["report"], () => {
    const { report, events } = replay;
    fill(element, report?.failure && notice("bad",
      h("b", null, "Do not trust this record. ", report.summary),
      failure(replay, link),
      (report.failure.seq ?? report.events) > events.length &&
        h("p", null, `Only the events up to ${events.length} can be shown.`)));
  });
  return element;
}

/** Browsers limit how often an address may change, and a slider moves faster than that. */
function keepAddress(replay, link, signal) {
  let timer;
  replay.watch(["cursor"], () => {
    const before = location.hash;
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (signal?.aborted || location.hash !== before) return;
      history.replaceState(null, "", link(replay.following ? undefined : replay.seq, replay.refusal));
    }, ADDRESS_DELAY_MS);
  });
}
