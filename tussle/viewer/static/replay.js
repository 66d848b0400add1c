// One fight as the page knows it, and the event that the reader is looking at.

import { EMPTY, fold } from "./fold.js";

const CHECKPOINT = 256;
const COLOURS = 8;
const UNCHECKABLE = "Its rules cannot be loaded here, so this record is neither proved nor disproved.";

/** A refused command stands after the one that took its place, or else where it arrived. */
export const placeOf = (refusal) => refusal.missed?.closed ?? refusal.version;

/** Views listen for "events", "refused", "report", "luck" and "aim", for "cursor", and for "seek", when the reader moved that. */
export class Replay {
  events = [];
  lines = [];
  /** The service's mark for the events so far, by which it can tell if it has lost some of them. */
  history = "now";
  /** Null until they are known, which for a player is never. */
  refused = null;
  report = null;
  luck = null;
  /** While the reader has options: what the grid shows of them, and how it reports a click. */
  aim = null;
  teams = [];
  latest = EMPTY;
  state = EMPTY;
  /** While true, the cursor stays on the newest event. */
  following = true;
  /** The id of the refused command that the reader has chosen, if any. */
  refusal = null;
  #checkpoints = [EMPTY];
  #restored = new Map();
  #undone = [];
  /** Everyone who ever entered. An undo can take someone out of the state again. */
  #cast = new Map();
  #listeners = new Map();

  constructor(id, rules) {
    this.id = id;
    this.rules = rules;
    this.machines = { __proto__: null, ...rules.machines };
  }

  /** A fight that was read from a bundle. */
  static of({ id, rules, events, lines, report, luck }) {
    const replay = new Replay(id, rules);
    replay.set("report", report);
    replay.luck = luck ?? { unavailable: "Dice are counted only in a record that is verified." };
    replay.append(events, lines);
    return replay;
  }

  /** Whether players and spectators may see everything but the sealed text. A copy has its original's secrets. */
  get revealed() {
    const { terms, forked_from: origin } = this.created;
    return this.latest.status === "ended" && terms.secrets !== "always" && !origin;
  }

  get inThePast() {
    return this.seq < this.events.length;
  }

  get seq() {
    return this.state.version;
  }

  get created() {
    return this.events[0].data;
  }

  /** Calls `listener` now, and after each change to one of the topics. */
  watch(topics, listener) {
    for (const topic of topics) {
      this.#listeners.set(topic, [...(this.#listeners.get(topic) ?? []), listener]);
    }
    listener();
  }

  set(topic, value) {
    this[topic] = topic === "report" ? this.#fair(value) : value;
    this.#tell(topic);
  }

  /** Without its ruleset every fight fails the check of the rules, which says nothing about its record. */
  #fair(report) {
    return this.rules.trouble && report?.failure?.check === "rules" ? { unavailable: UNCHECKABLE } : report;
  }

  append(events, lines) {
    this.events = this.events.concat(events);
    this.lines = this.lines.concat(lines);
    for (const { seq, type, data } of events) {
      if (type === "transition") this.#learn(data);
      if (type === "undone") this.#undo(seq, data);
      if (type === "created" || type === "joined") for (const who of data.combatants ?? [data.combatant]) this.#cast.set(who.id, who);
      if (seq % CHECKPOINT === 0) this.#checkpoints.push(this.#foldFrom(seq / CHECKPOINT - 1, seq));
    }
    this.latest = this.stateAt(this.events.length);
    this.teams = [...new Set([...this.#cast.values()].map((who) => who.team))];
    if (this.following) this.state = this.latest;
    this.#tell("events", "cursor");
  }

  stateAt(seq) {
    return this.#foldFrom(Math.floor(seq / CHECKPOINT), seq);
  }

  #foldFrom(checkpoint, seq) {
    return fold(this.events.slice(checkpoint * CHECKPOINT, seq), this.#checkpoints[checkpoint], this.#restored);
  }

  /** The fight goes on as if those events had not been, but with the clock as it is. A forged record may name any. */
  #undo(seq, { first, last }) {
    if (!(first > 1 && first <= last && last < seq)) return;
    const without = fold(this.events.slice(last, seq - 1), this.stateAt(first - 1), this.#restored);
    this.#restored.set(seq, { ...without, deadline: this.stateAt(seq - 1).deadline });
    this.#undone.push([first, last]);
  }

  /** Whether an undo has taken the event back. Notes stay. */
  isUndone({ seq, type }) {
    return type !== "note" && this.#undone.some(([first, last]) => first <= seq && seq <= last);
  }

  /** Without a `seq`, it goes to the newest event and stays there. */
  seek(seq, refusal = null) {
    this.refusal = refusal;
    this.following = seq === undefined;
    const at = Math.max(1, Math.min(seq ?? Infinity, this.events.length));
    this.state = this.following ? this.latest : this.stateAt(at);
    this.#tell("cursor", "seek");
  }

  /** False if there is no such refused command. */
  seekRefusal(id) {
    const found = this.refused?.refusals.find((refusal) => refusal.id === id);
    if (found) this.seek(placeOf(found), id);
    return Boolean(found);
  }

  /** A combatant's name. Any other id, such as a team's, stands for itself. */
  name(id) {
    return this.#cast.get(id)?.name ?? id;
  }

  /** What a condition or a zone does, if the rules say. */
  meaningOf(name) {
    const { meanings = {} } = this.rules;
    return Object.hasOwn(meanings, name) ? meanings[name] : undefined;
  }

  /** The class that gives a combatant its team's colour. */
  colour(id) {
    return `team-${this.teams.indexOf(this.#cast.get(id)?.team) % COLOURS}`;
  }

  /** The ids of those whom the event at the cursor is about. */
  involved() {
    const { data } = this.events[this.seq - 1];
    const { combatant, actor, against, target, holder, by, initiator, opponent } = data.command ?? data;
    const ids = [combatant?.id ?? combatant, actor, against, target, holder, by, initiator, opponent];
    return new Set(ids.filter((id) => this.state.combatants.has(id)));
  }

  /** Without its ruleset, a machine is known from the events: it rests where its first change began. */
  #learn({ machine, from, to }) {
    if (machine === "position") return;
    this.machines[machine] = [...new Set([...(this.machines[machine] ?? []), from, to])];
  }

  #tell(...topics) {
    const listeners = new Set(topics.flatMap((topic) => this.#listeners.get(topic) ?? []));
    for (const listener of listeners) listener();
  }
}
