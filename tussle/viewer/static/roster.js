// Each combatant's pools and state machines, at the cursor.

import { fill, h, own, svg, tag } from "./dom.js";
import { NO_STATUS, conditions, described, injuredParts } from "./fold.js";
import { capital, counted, initials, poolName, words } from "./words.js";

const UNFOLDED = 4;

export function roster(replay) {
  const element = h("div", { class: "roster" });
  const cards = new Map();

  replay.watch(["cursor"], () => {
    const { state } = replay;
    const involved = replay.involved();
    const few = replay.latest.combatants.size <= UNFOLDED;
    const wanted = [...state.combatants.values()].map((who) => {
      if (!cards.has(who.id)) cards.set(who.id, card(replay, who.id, few));
      const { element: each, show } = cards.get(who.id);
      show(who);
      each.classList.toggle("involved", involved.has(who.id));
      return each;
    });
    element.classList.toggle("crowd", !few);
    if (wanted.length !== element.children.length || wanted.some((each) => !each.parentNode)) fill(element, wanted);
  });

  return element;
}

function card(replay, id, open) {
  const [summary, body] = [h("summary"), h("div", { class: "machines" })];
  const element = h("details", {
    class: ["card", "combatant", replay.colour(id)], open, "aria-label": replay.name(id),
    ontoggle: () => show(drawn[0]),
  }, summary, body);
  let drawn = [];

  function show(who) {
    const { state } = replay;
    const duty = dutyOf(state, id);
    const holds = state.holds.filter((hold) => hold.held === id || hold.holder === id);
    const inputs = [who, duty, JSON.stringify(holds), element.open];
    if (inputs.every((input, n) => input === drawn[n])) return;
    drawn = inputs;
    fill(summary, heading(who, duty), Object.keys(who.pools).map((pool) => gauge(who, pool)),
      h("span", { class: "conditions" },
        conditions(state, who, replay.machines).map((condition) => tag(described(who, condition, replay.rules), "warn"))));
    fill(body, element.open && [
      // There can be any number of statuses, so those that rest are left out.
      Object.entries(replay.machines)
        .filter(([name, [resting]]) => resting !== NO_STATUS || (who.machines[name] ?? resting) !== resting)
        .map(([name, states]) => machine(name, states, litIn(name, states, who, holds), (state) => described(who, state, replay.rules))),
      h("p", { class: "quiet" },
        `At [${who.position.join(", ")}] · ${counted(who.actions, "action")} left`,
        who.holding.length > 0 && [" · Holding ", own(who.holding.map(({ item }) => item).join(", "))]),
      h("p", { class: "quiet" }, injuredParts(who).length > 0 && `Injured: ${injuredParts(who).map(words).join(", ")}`),
      h("p", { class: "quiet" }, suppliesOf(who)),
    ]);
  }

  return { element, show };
}

export function dutyOf({ pending, turn, waitingFor, choices }, id) {
  if (pending?.actor === id) return "Must answer";
  if (waitingFor.includes(id)) return "Choosing…";
  return turn === id ? "Their turn" : choices.has(id) && waitingFor.length > 0 && "Has chosen";
}

export function suppliesOf(who) {
  const listed = Object.entries(who.supplies).map(([name, count]) => `${words(name)} × ${count}`);
  return listed.length > 0 && `Supplies: ${listed.join(", ")}.`;
}

const heading = (who, duty) =>
  h("span", { class: "who" },
    h("span", { class: "avatar", "aria-hidden": "true" }, initials(who.name)),
    h("b", null, own(who.name)),
    who.team !== who.id && h("span", { class: "quiet" }, own(who.team)),
    duty && tag(duty, "info"),
    who.autopilot && tag("Autopilot"),
    who.surrendered && tag(who.out ? capital(words(who.out)) : "Surrendered"),
    !who.present && tag("Left"));

export function gauge(who, pool) {
  const [left, full] = [who.pools[pool], who.full[pool]];
  if (!left && !full) return null;
  const part = Math.max(0, Math.min(1, left / full || 0));
  return h("span", { class: "gauge" },
    h("span", { class: "quiet" }, poolName(pool)),
    svg("svg", { "aria-hidden": "true" }, svg("rect", { width: `${part * 100}%`, height: "100%" })),
    h("span", { class: left < 0 && "bad" }, h("b", null, left), ` / ${full ?? 0}`));
}

/** Several holds can be on one combatant, so that machine can have several states lit. */
function litIn(name, states, who, holds) {
  const on = name === "hold" ? holds.filter((hold) => hold.held === who.id) : [];
  return new Set(on.length ? on.map((hold) => hold.state) : [who.machines[name] ?? states[0]]);
}

const machine = (name, states, lit, told) =>
  h("div", { class: "machine" },
    h("span", { class: "quiet", "aria-hidden": "true" }, capital(words(name))),
    h("ul", { "aria-label": capital(words(name)) }, states.map((state, n) =>
      h("li", { class: n === 0 && "resting", "aria-current": lit.has(state) && "true" },
        lit.has(state) ? told(state) : words(state)))));
