// How each event changes what the viewer draws. A combatant is replaced, never changed, so states
// share them, and a view can tell what changed by identity.

import { counted, words } from "./words.js";

export const EMPTY = {
  version: 0, status: "active", winner: null, round: 0, order: [], turn: null,
  pending: null, deadline: null, combatants: new Map(), holds: [], ground: [], obstacles: [], bounds: null,
  void: false, waitingFor: [], choices: new Map(), zones: [],
};

/** The state after more events. `start` stays as it is. `restored` has the state after each `undone`, by its seq. */
export function fold(events, start, restored) {
  const state = { ...start, combatants: new Map(start.combatants) };
  for (const { type, seq, data } of events) {
    if (restored.has(seq)) Object.assign(state, restored.get(seq), { combatants: new Map(restored.get(seq).combatants) });
    APPLY[type]?.(state, data);
    state.version = seq;
  }
  return state;
}

function enter(state, { id, name, team, position, facing, sheet, pools, holding = [], autopilot = false }) {
  state.combatants.set(id, {
    id, name, team, position, sheet, pools, autopilot,
    facing: facing && direction(position, facing),
    full: pools, machines: {}, details: {}, injuries: {}, supplies: {},
    actions: 0, present: true, surrendered: false,
    holding: holding.map((item) => ({ item, owner: id })),
  });
}

/** The step, such as [1, 0], that leads most nearly from one square to another. */
export function direction(from, to) {
  const way = to.map((n, axis) => n - from[axis]);
  const longest = Math.max(...way.map(Math.abs));
  return way.map((n) => (2 * Math.abs(n) >= longest && n ? Math.sign(n) : 0));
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
    if (data.returning) {
      const { id, name, team, position, facing, autopilot = false } = data.combatant;
      change(state, id, () => ({ name, team, position, autopilot, present: true, facing: facing && direction(position, facing) }));
      return;
    }
    enter(state, data.combatant);
    state.order = [...state.order.filter((id) => id !== data.combatant.id), data.combatant.id];
  },
  command(state, data) {
    if (data.command.prompt) state.pending = null;
  },
  beat(state, data) {
    state.waitingFor = data.waiting_for;
    state.choices = new Map();
  },
  awaited(state, data) {
    state.waitingFor = data.waiting_for;
  },
  chosen(state, { combatant }) {
    state.waitingFor = state.waitingFor.filter((id) => id !== combatant);
    state.choices = new Map(state.choices).set(combatant, state.version + 1);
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
    const old = state.holds.find(same);
    state.holds = state.holds.filter((hold) => hold !== old);
    if (machine === "position") state.holds.push({ ...old, position: to === NO_STATUS ? undefined : to });
    else if (to !== "free") state.holds.push({ holder, held: combatant, part, state: to, mutual, position: old?.position });
  },
  status: (state, { combatant, status, ...details }) =>
    change(state, combatant, (who) => ({ details: { ...who.details, [status]: details } })),
  supplied: (state, data) => change(state, data.combatant, (who) => ({ supplies: { ...who.supplies, ...data.supplies } })),
  // Other teams do not see the new sheet, but they do see its pools.
  amended: (state, { combatant, sheet, full, pools }) =>
    change(state, combatant, () => ({ ...(sheet && { sheet }), ...(full && { full, pools }) })),
  damage: setPools,
  restored: setPools,
  spent: setPools,
  zone(state, data) {
    state.zones = [...state.zones.filter(({ id }) => id !== data.id), ...(data.squares ? [data] : [])];
  },
  moved: (state, data) => change(state, data.combatant, () => ({ position: data.to })),
  faced: (state, data) => change(state, data.combatant, () => ({ facing: data.direction })),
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
  surrendered: (state, data) => change(state, data.combatant, () => ({ surrendered: true, out: data.out })),
  delegated: (state, data) =>
    change(state, data.combatant, () => ({ autopilot: data.autopilot ?? false })),
  paused(state) {
    state.status = "paused";
  },
  resumed(state) {
    state.status = "active";
  },
  note(state, data) {
    if (data.winner || data.void) [state.winner, state.void] = [data.winner ?? null, data.void ?? false];
  },
  ended(state, data) {
    state.status = "ended";
    state.winner = data.winner ?? null;
    state.turn = state.pending = state.deadline = null;
    [state.waitingFor, state.choices] = [[], new Map()];
  },
};

/** The resting state of every machine that a ruleset or a fight's content declares. */
export const NO_STATUS = "none";

const DOWN = new Set(["unconscious", "apparently_dead", "dead"]);

export const isDown = (who) => DOWN.has(who.machines.awareness);

export const mainPool = (pools) => ("hp" in pools ? "hp" : Object.keys(pools)[0]);

/** The share of its hit points that a combatant has left. */
export const health = ({ pools, full }) => pools[mainPool(pools)] / full[mainPool(pools)];

export const isFighting = (who) => who.present && !who.surrendered && !isDown(who);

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

/** A condition in words, with the time that it has left, and its stacks or what it can still absorb. */
export function described(who, condition, { levels = {} }) {
  const { unit, left, level, lasting } = who.details[condition] ?? {};
  const each = unit?.slice(0, -1);
  const notes = [
    level && levels[condition] === "stacks" && counted(level, "stack"),
    level && levels[condition] === "absorbs" && `absorbs ${level}`,
    each && !lasting && (left ? counted(left, each) : `last ${each}`),
  ].filter(Boolean);
  return notes.length ? `${words(condition)} (${notes.join(", ")})` : words(condition);
}

export const injuredParts = (who) => Object.values(who.injuries).filter(Boolean).sort();
