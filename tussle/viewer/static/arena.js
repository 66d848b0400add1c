// What a player must see while choosing: whose choice it is, the clock, the hit points and the grid.

import { countdown } from "./countdown.js";
import { fill, h, own, tag } from "./dom.js";
import { conditions, described } from "./fold.js";
import { grid } from "./grid.js";
import { recap } from "./recap.js";
import { gauge } from "./roster.js";

const SHOWN = 4;

/** `actor()` is the reader's combatant who may choose now, if any. */
export function arena(replay, mine, actor, signal) {
  const [headline, latest] = [h("h2"), h("ul", { class: "recap", "aria-label": "What just happened", "aria-live": "polite" })];
  const vitals = h("ul", { class: "vitals", "aria-label": "Combatants" });

  replay.watch(["cursor", "aim"], () => {
    const { state } = replay;
    fill(headline, replay.inThePast ? "You are looking at the past" : headlineOf(replay, mine, actor()));
    fill(latest, recap(replay).map(({ text }) => h("li", null, text)));
    latest.scrollTop = latest.scrollHeight;
    const first = new Set([...(mine ?? []), state.pending?.actor, state.pending?.against, state.turn]);
    const everyone = [...state.combatants.values()].filter((who) => who.present);
    const shown = everyone.length > SHOWN ? everyone.toSorted((a, b) => first.has(b.id) - first.has(a.id)) : everyone;
    fill(vitals, shown.slice(0, SHOWN).map((who) => h("li", { class: replay.colour(who.id) },
      h("span", { class: "name" }, h("b", null, own(who.name)), mine?.includes(who.id) ? " (you) " : " ",
        h("span", { class: "quiet" }, conditions(state, who, replay.machines).map((name) => described(who, name)).join(", "))),
      Object.keys(who.pools).slice(0, 2).map((pool) => gauge(who, pool)))));
  });

  return h("div", { class: "arena" },
    h("div", { class: "headline" }, headline, replay.created.forked_from && tag("A copy", "warn")),
    latest, vitals, h("div", { class: "floor" }, grid(replay, true), countdown(replay, signal)));
}

function headlineOf(replay, mine, actor) {
  const { status, pending, turn, winner, combatants } = replay.latest;
  const name = (id) => own(replay.name(id));
  if (status === "ended") {
    if (!winner) return "The fight is over, with no winner";
    return mine?.some((id) => combatants.get(id)?.team === winner) ? "You win" : [name(winner), " wins"];
  }
  if (status === "paused") return "The fight is paused";
  if (!actor) return pending || turn ? ["Waiting for ", name(pending?.actor ?? turn)] : "Waiting for the next round";
  if (!pending) return ["Your move, ", name(actor)];
  return ["Your answer, ", name(actor), pending.against && [", against ", name(pending.against)]];
}
