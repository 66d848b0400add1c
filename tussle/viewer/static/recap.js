// What just happened, in a few lines: the reader's own last action, the latest ones, and why the fight ended.

import { NO_STATUS, isDown } from "./fold.js";
import { words } from "./words.js";

const LATEST = 2;
const LOOKED_AT = 2000;
const AUTOPILOT = / The autopilot chose this\.$/;
const NEXT = ["turn", "round", "beat"];
const ENDINGS = ["clear", "expire"];
const EFFECTS = ["damage", "restored", "transition", "item_moved", "moved", "zone", "surrendered", "left"];

/** Oldest first. */
export function recap(replay, mine = []) {
  const { state, events, lines } = replay;
  const from = Math.max(0, state.version - LOOKED_AT);
  const told = events.slice(from, state.version).filter((event) => replay.inThePast || !replay.isUndone(event))
    .map((event) => ({ ...lines[event.seq - 1], data: event.data }));
  const exchanges = [];
  for (const line of told) {
    if (line.type === "dropped" || (line.type === "command" && !line.data.command.prompt)) exchanges.push([]);
    exchanges.at(-1)?.push(line);
  }
  const own = exchanges.findLast(([{ data }]) => mine.includes(data.combatant ?? data.command?.actor));
  // In a crowd, the last blow at the reader is seldom among the latest.
  const suffered = exchanges.slice(-state.combatants.size).findLast(([{ data }]) => mine.includes(data.command?.target));
  const shown = [...new Set([own, suffered, ...exchanges.slice(-LATEST)])].filter(Boolean).sort(([one], [other]) => one.seq - other.seq);
  const ended = told.findLast(({ type }) => type === "ended");
  return [
    ...(shown.length ? shown.filter(([{ data }]) => data.command?.action !== "end").map(summary) : [lines[0].text]),
    ...(ended ? [[...losers(state), ended.text].join(" ")] : []),
  ];
}

const isInitiative = ({ data }) => data.purpose === "initiative";

/** The command, any answer that the clock gave, and what came of it. */
function summary([command, ...rest]) {
  const { action } = command.data.command ?? {};
  const isRoutine = ({ type, data }) =>
    (data.cause === action ? type === "spent" : ENDINGS.includes(data.trigger)) || (data.machine === "position" && data.to === NO_STATUS);
  const story = rest.filter((line) => line.role !== "bookkeeping" &&
    !["prompt", "ended", ...NEXT].includes(line.type) && !isInitiative(line) && !isRoutine(line));
  const next = rest.find((line) => NEXT.includes(line.type) || isInitiative(line));
  const own = story.filter(({ seq }) => !next || seq < next.seq);
  // A step on the way to an attack is no outcome, and would hide the miss.
  const rolled = own.findLast(({ type }) => type === "roll")?.seq ?? 0;
  const telling = (type) => own[type === "transition" ? "findLast" : "find"]((line) => line.type === type && (type !== "moved" || line.seq > rolled));
  const effects = EFFECTS.map(telling).filter(Boolean).slice(0, 2);
  const waits = rest.findLast(({ type }) => type === "prompt" || type === "command")?.type === "prompt";
  const chosen = new Set([
    ...own.filter(({ data }) => data.sender === "deadline"),
    ...(effects.length ? effects : waits ? [] : own.filter(({ type }) => type !== "command").slice(-1)),
    // Fire or bleeding strikes as a later turn begins.
    story.findLast(({ type }) => type === "damage"),
  ]);
  return [command, ...story.filter((line) => chosen.has(line))].map(({ text }) => text.replace(AUTOPILOT, "")).join(" ");
}

function losers({ combatants, winner }) {
  const fate = (who) => (!who.present ? "has left" : who.out ? `is out (${words(who.out)})`
    : who.surrendered ? "has surrendered" : isDown(who) && `is ${words(who.machines.awareness)}`);
  return [...combatants.values()].filter((who) => who.team !== winner && fate(who)).map((who) => `${who.name} ${fate(who)}.`);
}
