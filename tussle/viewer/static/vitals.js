// Every combatant in the arena: all pools, and each condition with what it does.

import { fill, h, own, tag } from "./dom.js";
import { conditions, described, injuredParts } from "./fold.js";
import { dutyOf, gauge } from "./roster.js";
import { capital, words } from "./words.js";

const FEW = 4;

/** Two lists. In a crowd the first has only the reader's own, so that a phone can put the rest below the menu. */
export function vitals(replay, mine = []) {
  const near = h("ul", { class: "vitals", "aria-label": "Combatants" });
  const others = h("ul", { class: "vitals others", "aria-label": "Other combatants" });

  replay.watch(["cursor"], () => {
    const everyone = [...replay.state.combatants.values()].filter((who) => who.present);
    const isNear = (who) => everyone.length <= FEW || mine.includes(who.id);
    const duty = ({ id }, text = dutyOf(replay.state, id)) =>
      text && replay.state.waitingFor.length > 0 && tag(text, replay.state.waitingFor.includes(id) ? "warn" : "good");
    const item = (who) => h("li", { class: replay.colour(who.id) },
      h("span", { class: "name" }, h("b", null, own(who.name)), mine.includes(who.id) && " (you)", " ",
        who.surrendered && tag(who.out ? capital(words(who.out)) : "Surrendered"), duty(who)),
      Object.keys(who.pools).map((pool) => gauge(who, pool)),
      troubles(replay, who).map(([name, meaning]) =>
        h("p", { class: "condition" }, h("b", null, name), meaning && [" ", h("span", null, meaning)])));
    fill(near, everyone.filter(isNear).map(item));
    fill(others, everyone.filter((who) => !isNear(who)).map(item));
  });
  return [near, others];
}

const troubles = (replay, who) => [
  ...conditions(replay.state, who, replay.machines).map((name) => [described(who, name), replay.meaningOf(name)]),
  ...replay.state.holds.filter((hold) => hold.position && [hold.holder, hold.held].includes(who.id)).map(({ position, holder, held }) => [
    holder === who.id ? `has ${replay.name(held)} in ${words(position)}` : `in ${replay.name(holder)}'s ${words(position)}`,
    holder === who.id && replay.meaningOf(position),
  ]),
  ...injuredParts(who).map((part) => [`injured ${words(part)}`]),
];
