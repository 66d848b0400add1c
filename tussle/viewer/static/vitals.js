// Every combatant in the arena, with all pools and conditions, and what those conditions do.

import { fill, h, own, tag } from "./dom.js";
import { conditions, described, isFighting } from "./fold.js";
import { dutyOf, gauge } from "./roster.js";
import { capital, words } from "./words.js";

const FEW = 3;

/** Three lists, of which a phone has only the first above the menu. In a crowd, that has only the reader's own. */
export function vitals(replay, mine = []) {
  const near = h("ul", { class: "vitals", "aria-label": "Combatants" });
  const others = h("ul", { class: "vitals", "aria-label": "Other combatants" });
  const meanings = h("ul", { class: "meanings", "aria-label": "What the conditions do" });

  replay.watch(["cursor"], () => {
    const { state } = replay;
    const side = (who) => replay.teams.indexOf(who.team);
    const everyone = [...state.combatants.values()].filter((who) => who.present).sort((one, other) => side(one) - side(other));
    const has = new Map(everyone.map((who) => [who, conditions(state, who, replay.machines)]));
    const isNear = (who) => everyone.length <= FEW || mine.includes(who.id);
    const duty = ({ id }) => state.waitingFor.length > 0 && dutyOf(state, id);
    const item = (who) => h("li", { class: [replay.colour(who.id), !isFighting(who) && "out"] },
      h("span", { class: "name" }, h("b", null, own(who.name)), mine.includes(who.id) && " (you)"),
      Object.keys(who.pools).map((pool) => gauge(who, pool)),
      h("span", { class: "conditions" },
        duty(who) && tag(duty(who), state.waitingFor.includes(who.id) ? "info" : "good"),
        who.surrendered && tag(capital(words(who.out ?? "surrendered"))),
        has.get(who).map((name) => h("span", { class: "tag warn", title: replay.meaningOf(name) }, described(who, name, replay.rules)))));
    fill(near, everyone.filter(isNear).map(item));
    fill(others, everyone.filter((who) => !isNear(who)).map(item));
    fill(meanings, [...new Set([...has.values()].flat())].filter((name) => replay.meaningOf(name)).sort().map((name) =>
      h("li", null, h("b", null, capital(words(name))), " ", replay.meaningOf(name))));
  });
  return [near, others, meanings];
}
