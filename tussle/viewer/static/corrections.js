// The fields of a correction, and what it will change.

import { field, fill, h, reoffer, select } from "./dom.js";
import { conditions } from "./fold.js";
import { previewer } from "./previews.js";
import { poolName, words } from "./words.js";

const UNCHANGED = ["", "No change"];
// A team is written as a list, so that none can be taken for this.
const VOID = "void";
const asChoice = (team) => JSON.stringify([team]);

/** `draft` is what `draft()` gave before the page was opened again. */
export function correctionFields(replay, asking, draft = {}) {
  const [winner, target, condition] = [select([]), select([]), select([UNCHANGED])];
  const personal = h("div", { class: "stack" });
  // A condition that has become impossible stays chosen, so that the preview says why.
  const offerConditions = (names, chosen = condition.value) =>
    reoffer(condition, [UNCHANGED, ...[...new Set([...names, chosen])].filter(Boolean).map((name) => [name, words(name)])], chosen);
  const preview = previewer(replay, asking, offerConditions);
  const element = h("div", { class: "stack", oninput: ({ target: edited }) => (edited === target && showCombatant(), showChanges()) },
    h("div", { class: "fields" }, field("Winner", winner), field("Combatant", target)), personal, preview.element);
  let [pools, lifts] = [[], []];
  const who = () => replay.latest.combatants.get(target.value);
  const named = (team) => (team ? replay.name(team) : "nobody");

  function showCombatant(given = {}) {
    [pools, lifts] = [[], []];
    offerConditions([], given.condition ?? "");
    if (!who()) return fill(personal);
    pools = Object.entries(who().pools).map(([pool, now]) =>
      [pool, h("input", { type: "number", value: given.pools?.[pool], placeholder: `Now ${now} of ${who().full[pool]}` })]);
    lifts = conditions(replay.latest, who(), replay.machines).map((name) =>
      [name, h("input", { type: "checkbox", checked: given.clear?.includes(name) })]);
    fill(personal,
      h("div", { class: "fields" },
        pools.map(([pool, input]) => field(`Set ${poolName(pool)} to`, input)), field("Add a condition", condition)),
      h("div", { class: "actions" }, lifts.map(([name, box]) => h("label", { class: "check" }, box, `Lift “${words(name)}”`))));
  }

  /** The fields of the command. It has only what differs from the fight as it is. */
  function changes() {
    const set = pools.filter(([pool, input]) => input.value && input.valueAsNumber !== who().pools[pool]);
    const clear = lifts.filter(([, box]) => box.checked).map(([name]) => name);
    const about = {
      ...(set.length && { pools: Object.fromEntries(set.map(([pool, input]) => [pool, input.valueAsNumber])) }),
      ...(condition.value && { condition: condition.value }),
      ...(clear.length && { clear }),
    };
    const verdict = winner.value === VOID ? { void: true } : winner.value && { winner: JSON.parse(winner.value)[0] };
    return { ...verdict, ...(Object.keys(about).length && { target: target.value, ...about }) };
  }

  function showChanges() {
    const change = changes();
    const whole = Object.keys(change).length > 0;
    const command = { action: "correct", author: "-", reason: "-", ...(!whole && { target: target.value }), ...change };
    return preview.show((whole || who()) && command, whole, [
      change.winner && `The winner changes from ${named(replay.latest.winner)} to ${named(change.winner)}.`,
      change.void && "The fight becomes void: nobody wins, and no item changes hands.",
    ]);
  }

  function offerChoices(given = {}) {
    const { status, combatants, winner: now, void: isVoid } = replay.latest;
    const teams = replay.teams.filter((team) => team !== now).map((team) => [asChoice(team), replay.name(team)]);
    reoffer(winner, [UNCHANGED, ...teams, ...(isVoid ? [] : [[VOID, "Void the fight"]])], given.verdict);
    reoffer(target, [["", "Nobody"], ...[...combatants.values()].map((each) => [each.id, each.name])], given.target);
    winner.parentElement.hidden = status !== "ended";
  }

  offerChoices(draft);
  showCombatant(draft);
  replay.watch(["events"], () => {
    offerChoices();
    if (!personal.contains(document.activeElement)) showCombatant(changes());
    showChanges();
  });

  return {
    element,
    draft: () => ({ ...changes(), verdict: winner.value, target: target.value }),

    /** The command's fields, and a question to ask first if they look like a slip or may end the fight. */
    async read() {
      const change = changes();
      if (!Object.keys(change).length) throw new Error("This would change nothing. Choose what to correct.");
      const { ends, rolls } = await showChanges();
      const doubts = [
        ...Object.entries(change.pools ?? {}).filter(([pool, value]) => Math.abs(value) > who().full[pool])
          .map(([pool, value]) => `${who().name} would have ${value} ${poolName(pool)} of ${who().full[pool]}.`),
        ends && "It ends the fight, and nobody can play on in it.",
        rolls && "Dice are rolled after it, which may end the fight.",
      ];
      return { change, doubt: doubts.filter(Boolean).join(" ") };
    },

    reset() {
      winner.value = target.value = "";
      showCombatant();
      showChanges();
    },
  };
}
