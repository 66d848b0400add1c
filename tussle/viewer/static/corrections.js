// The fields of a correction, and what it will change.

import { field, fill, h, notice, select } from "./dom.js";
import { conditions } from "./fold.js";
import { label, poolName, words } from "./words.js";

const UNCHANGED = ["", "No change"];

export function correctionFields(replay) {
  const [winner, target] = [select([]), select([])];
  const [personal, preview] = [h("div", { class: "stack" }), h("div", { "aria-live": "polite" })];
  const element = h("div", { class: "stack", oninput: showChanges },
    h("div", { class: "fields" }, field("Winner", winner), field("Combatant", target)), personal, preview);
  let [condition, pools, lifts] = [null, [], []];
  const who = () => replay.latest.combatants.get(target.value);
  const has = () => conditions(replay.latest, who(), replay.machines);
  const named = (team) => (team ? replay.name(team) : "nobody");

  function offer(control, choices) {
    const { value } = control;
    fill(control, choices.map(([each, text]) => h("option", { value: each, selected: each === value }, text)));
  }

  function showCombatant() {
    [condition, pools, lifts] = [null, [], []];
    if (!who()) return fill(personal);
    const states = Object.entries(replay.machines).filter(([name]) => name !== "hold")
      .flatMap(([, [, ...others]]) => others).filter((state) => !has().includes(state));
    condition = select([UNCHANGED, ...states.map((state) => [state, words(state)])]);
    pools = Object.entries(who().pools).map(([pool, now]) =>
      [pool, h("input", { type: "number", placeholder: `Now ${now} of ${who().full[pool]}` })]);
    lifts = has().map((name) => [name, h("input", { type: "checkbox" })]);
    fill(personal,
      h("div", { class: "fields" },
        pools.map(([pool, input]) => field(`Set ${poolName(pool)} to`, input)), field("Add a condition", condition)),
      h("div", { class: "actions" }, lifts.map(([name, box]) => h("label", { class: "check" }, box, `Lift “${words(name)}”`))));
  }

  /** Only what differs from the fight as it is. */
  function given() {
    const set = pools.filter(([pool, input]) => input.value && input.valueAsNumber !== who().pools[pool]);
    return {
      winner: winner.value && winner.value !== replay.latest.winner ? winner.value : null,
      pools: set.map(([pool, input]) => [pool, input.valueAsNumber]),
      condition: condition?.value,
      clear: lifts.filter(([, box]) => box.checked).map(([name]) => name),
    };
  }

  function showChanges(event) {
    if (event?.target === target) showCombatant();
    const change = given();
    const lines = [
      change.winner && `The winner changes from ${named(replay.latest.winner)} to ${named(change.winner)}.`,
      change.pools.map(([pool, value]) =>
        `${who().name}'s ${label(pool)} changes from ${who().pools[pool]} to ${value}, of ${who().full[pool]}.`),
      change.condition && `${who().name} gets the condition “${words(change.condition)}”.`,
      change.clear.map((name) => `${who().name} loses the condition “${words(name)}”.`),
    ].flat().filter(Boolean);
    fill(preview, lines.length > 0 && notice("info",
      h("b", null, "This will change"), h("ul", { "aria-label": "Changes" }, lines.map((line) => h("li", null, line)))));
  }

  replay.watch(["events"], () => {
    offer(winner, [UNCHANGED, ...replay.teams.map((team) => [team, replay.name(team)])]);
    offer(target, [["", "Nobody"], ...[...replay.latest.combatants.values()].map((each) => [each.id, each.name])]);
    // The fields follow the fight until the moderator has begun to fill them in.
    const begun = condition?.value || pools.some(([, input]) => input.value) || lifts.some(([, box]) => box.checked);
    if (!begun && !personal.contains(document.activeElement)) showCombatant();
    winner.parentElement.hidden = replay.latest.status !== "ended";
    showChanges();
  });

  return {
    element,

    read() {
      const change = given();
      const about = {
        ...(change.pools.length && { pools: Object.fromEntries(change.pools) }),
        ...(change.condition && { condition: change.condition }),
        ...(change.clear.length && { clear: change.clear }),
      };
      const aboutSomeone = Object.keys(about).length > 0;
      if (!aboutSomeone && !change.winner) throw new Error("This would change nothing. Choose what to correct.");
      return { ...(change.winner && { winner: change.winner }), ...(aboutSomeone && { target: target.value, ...about }) };
    },

    /** Says which numbers look like a slip of the finger, if any do. */
    doubt: () => given().pools
      .filter(([pool, value]) => Math.abs(value) > who().full[pool])
      .map(([pool, value]) => `${who().name} would have ${value} ${poolName(pool)} of ${who().full[pool]}.`)
      .join(" "),

    reset() {
      winner.value = target.value = "";
      showCombatant();
      showChanges();
    },
  };
}
