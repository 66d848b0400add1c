// How each event changes what the viewer draws. A combatant is replaced, never changed, so states
// share them, and a view can tell what changed by identity.

import { counted, words } from "./words.js";

export const EMPTY = {
  version: 0, status: "active", winner: null, round: 0, order: [], turn: null,
  pending: null, deadline: null, combatants: new Map(), holds: [], ground: [], obstacles: [], bounds: null,
};

/** The state after more events. `start` stays as it is. */
export function fold(events, start = EMPTY) {
  const state = { ...start, combatants: new Map(start.combatants) };
  for (const { type, seq, data } of events) {
    APPLY[type]?.(state, data);
    state.version = seq;
  }
  return state;
}

function enter(state, { id, name, team, position, sheet, pools, holding = [], autopilot = false }) {
  state.combatants.set(id, {
    id, name, team, position, sheet, pools, autopilot,
    full: pools, machines: {}, details: {}, injuries: {}, supplies: {},
    actions: 0, present: true, surrendered: false,
    holding: holding.map((item) => ({ item, owner: id })),
  });
}

/** A forged record may name someone who is not there. */
function change(state, id, fields) {
  const who = state.combatants.get(id);
  if (who) state.combatants.set(id, { ...who, ...fields(who) });
}

const setPools = (state, data) =>
  change(state, data.combatant, (who) => ({ pools: { ...who.pools, ...data.left } }));

const APPLY = {
  created(state, data) {
    for (const entrant of data.combatants) enter(state, entrant);
    state.order = data.terms.order ?? [...state.combatants.keys()];
    state.obstacles = data.terms.obstacles ?? [];
    state.bounds = data.terms.bounds ?? null;
  },
  joined(state, data) {
    enter(state, data.combatant);
    state.order = [...state.order.filter((id) => id !== data.combatant.id), data.combatant.id];
  },
  command(state, data) {
    if (data.command.prompt) state.pending = null;
  },
  prompt(state, data) {
    state.pending = data;
  },
  transition(state, { combatant, machine, from, to, holder, part, mutual = false }) {
    if (!holder) {
      change(state, combatant, (who) => ({
        machines: { ...who.machines, [machine]: to },
        injuries: { ...who.injuries, [from]: undefined, [to]: to === NO_STATUS ? undefined : part },
      }));
      return;
    }
    const same = (hold) => hold.holder === holder && hold.held === combatant && hold.part === part;
    state.holds = state.holds.filter((hold) => !same(hold));
    if (to !== "free") state.holds.push({ holder, held: combatant, part, state: to, mutual });
  },
  status: (state, { combatant, status, ...details }) =>
    change(state, combatant, (who) => ({ details: { ...who.details, [status]: details } })),
  supplied: (state, data) => change(state, data.combatant, (who) => ({ supplies: { ...who.supplies, ...data.supplies } })),
  // Other teams do not see the new sheet, but they do see its pools.
  amended: (state, { combatant, sheet, full, pools }) =>
    change(state, combatant, () => ({ ...(sheet && { sheet }), ...(full && { full, pools }) })),
  damage: setPools,
  restored: setPools,
  moved: (state, data) => change(state, data.combatant, () => ({ position: data.to })),
  item_moved(state, { item, owner, from, to, square, stowed }) {
    const other = (thing) => thing.item !== item || thing.owner !== owner;
    if (from) change(state, from, (who) => ({ holding: who.holding.filter(other) }));
    else state.ground = state.ground.filter(other);
    if (stowed) return;
    if (to) change(state, to, (who) => ({ holding: [...who.holding, { item, owner }] }));
    else if (square) state.ground = [...state.ground, { item, owner, position: square }];
  },
  actions: (state, data) => change(state, data.combatant, () => ({ actions: data.left })),
  round(state, data) {
    state.round = data.round;
    state.order = data.order ?? state.order;
    for (const [id, actions] of Object.entries(data.actions)) change(state, id, () => ({ actions }));
  },
  turn(state, data) {
    state.turn = data.combatant;
  },
  clock(state, data) {
    state.deadline = data.deadline ?? null;
  },
  left: (state, data) => change(state, data.combatant, () => ({ present: false, actions: 0 })),
  surrendered: (state, data) => change(state, data.combatant, () => ({ surrendered: true })),
  delegated: (state, data) =>
    change(state, data.combatant, () => ({ autopilot: data.autopilot ?? false })),
  paused(state) {
    state.status = "paused";
  },
  resumed(state) {
    state.status = "active";
  },
  note(state, data) {
    state.winner = data.winner ?? state.winner;
  },
  ended(state, data) {
    state.status = "ended";
    state.winner = data.winner ?? null;
    state.turn = state.pending = state.deadline = null;
  },
};

/** The resting state of every machine that a ruleset or a fight's content declares. */
export const NO_STATUS = "none";

const DOWN = new Set(["unconscious", "apparently_dead", "dead"]);

export const isDown = (who) => DOWN.has(who.machines.awareness);

/** The same list as the API's `conditions`. `machines` has each one's resting state first. */
export function conditions(state, who, machines) {
  const own = Object.entries(who.machines).filter(([machine, at]) => at !== (machines[machine]?.[0] ?? NO_STATUS));
  const on = state.holds.filter((hold) => hold.held === who.id);
  const found = [...own.map(([, at]) => at), ...new Set(on.map((hold) => hold.state))];
  if (on.some((hold) => hold.mutual) || state.holds.some((hold) => hold.holder === who.id)) {
    found.push("grappling");
  }
  if (found.includes("choked") && !found.includes("dead") && !found.includes("apparently_dead")) {
    found.push("suffocating");
  }
  return found.sort();
}

/** A condition in words, with the time that it has left. */
export function described(who, condition) {
  const { unit, left } = who.details[condition] ?? {};
  return unit && left ? `${words(condition)} (${counted(left, unit.slice(0, -1))})` : words(condition);
}

export const injuredParts = (who) => Object.values(who.injuries).filter(Boolean).sort();
