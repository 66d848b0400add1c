// What just happened, in a few lines: the reader's own last action, the latest ones, and why the fight ended.

import { NO_STATUS, isDown } from "./fold.js";
import { some, words } from "./words.js";

const LATEST = 2;
const EFFECTS_TOLD = 3;
const LOSERS_NAMED = 4;
const LOOKED_AT = 2000;
const AUTOPILOT = / The autopilot chose this\.$/;
const NEXT = ["turn", "round", "beat"];
const PAUSES = ["pause", "paused", "resume", "resumed"];
const ENDINGS = ["clear", "expire"];
/** The weightiest first. */
const EFFECTS = ["surrendered", "left", "damage", "restored", "transition", "joined", "item_moved", "moved", "zone"];

/** Oldest first. */
export function recap(replay, mine = []) {
  const { state, events, lines } = replay;
  const from = Math.max(0, state.version - LOOKED_AT);
  const told = events.slice(from, state.version).filter((event) => replay.inThePast || !replay.isUndone(event))
    .map((event) => ({ ...lines[event.seq - 1], data: event.data }));
  const exchanges = [];
  // The headline tells of a pause.
  for (const line of told.filter(({ type, data }) => !PAUSES.includes(type === "command" ? data.command.action : type))) {
    if (line.type === "dropped" || (line.type === "command" && !line.data.command.prompt)) exchanges.push([]);
    exchanges.at(-1)?.push(line);
  }
  const own = exchanges.findLast(([{ data }]) => mine.includes(data.combatant ?? data.command?.actor));
  // In a crowd, the last blow at the reader and the last time-out are seldom among the latest.
  const recent = exchanges.slice(-state.combatants.size - 1);
  const suffered = recent.findLast((each) =>
    mine.includes(each[0].data.command?.target) || each.some(({ type, data }) => type === "damage" && mine.includes(data.combatant)));
  const waited = recent.findLast((each) => each.some((line) => isDefault(line) || isSent(line)));
  const shown = [...new Set([own, suffered, waited?.some(isDefault) && waited, ...exchanges.slice(-LATEST)])]
    .filter(Boolean).sort(([one], [other]) => one.seq - other.seq);
  const ended = told.findLast(({ type }) => type === "ended");
  return [
    ...(shown.length ? shown.filter(([{ data }]) => data.command?.action !== "end").map((each) => summary(each, replay, mine)) : [lines[0].text]),
    ...(ended ? [[...losers(state), ended.text].join(" ")] : []),
  ];
}

/** What an undo takes back, given its first event, as the end of a sentence. */
export function takenBack({ events, lines }, first) {
  const { type, data } = events[first - 1] ?? {};
  const alone = ["command", "deferred"].includes(type) && data.sender !== "choice" && data.command.action !== "end_beat";
  return alone ? `“${lines[first - 1].text}”` : "the last beat.";
}

const isInitiative = ({ data }) => data.purpose === "initiative";
const isDefault = ({ data }) => data.sender === "deadline";
const isSent = ({ data }) => /^(gm$|token:)/.test(data.sender);
const isFall = ({ data }) => data.machine === "awareness" && isDown({ machines: { awareness: data.to } });

/** The command, what the clock did, and what came of it. */
function summary([command, ...rest], replay, mine) {
  const undone = rest.find(({ type }) => type === "undone");
  if (undone) return `The game master took back ${takenBack(replay, undone.data.first)}`;
  const { action, actor, to } = command.data.command ?? {};
  const isRoutine = ({ type, data }) =>
    type === "spent" || (data.cause !== action && ENDINGS.includes(data.trigger)) ||
    (data.machine === "position" ? data.to === NO_STATUS : isOfPosition(data, replay)) ||
    // The command has named that square, and a step into a hold is no outcome.
    (type === "moved" && data.combatant === actor && (String(data.to) === String(to) || data.cause === "grapple"));
  const story = rest.filter((line) => line.role !== "bookkeeping" &&
    !["prompt", "ended", ...NEXT].includes(line.type) && !isInitiative(line) && !isRoutine(line));
  const next = rest.find((line) => NEXT.includes(line.type) || isInitiative(line));
  const own = story.filter(({ seq }) => !next || seq < next.seq);
  const weight = (line) => 2 * EFFECTS.length * isFall(line) + EFFECTS.length * mine.includes(line.data.combatant) - EFFECTS.indexOf(line.type);
  const weightiest = (found, count) =>
    found.filter(({ type }) => EFFECTS.includes(type)).reverse().sort((one, other) => weight(other) - weight(one)).slice(0, count);
  // A position says who holds whom, so the hold's own lines add nothing to it.
  const positioned = own.some(({ data }) => data.machine === "position");
  const effects = weightiest(own.filter(({ data }) => !(positioned && data.machine === "hold")), EFFECTS_TOLD);
  const waits = rest.findLast(({ type }) => type === "prompt" || type === "command")?.type === "prompt";
  const chosen = new Set([
    ...own.filter((line) => isDefault(line) || line.data.missed?.length),
    ...(effects.length ? effects : waits ? [] : [deciding(own)]),
    // Fire, bleeding or a count of three strikes as a later turn begins.
    ...weightiest(story.filter((line) => !own.includes(line) && (line.type === "damage" || isFall(line))), 1),
  ]);
  return [command, ...story.filter((line) => chosen.has(line))].map(({ text }) => text.replace(AUTOPILOT, "")).join(" ");
}

/** The status of a party to a position repeats the position, unless the game has words for its start. */
const isOfPosition = ({ machine, to }, { created }) =>
  Object.entries(created.content?.positions ?? {}).some(([name, { holder, held }]) =>
    [[`holding_${name}`, holder], [`held_in_${name}`, held]].some(([status, side]) => status === machine && !(side?.begins && to === status)));

/** Why nothing came of it: the last word, or of two rolls the one that counts. */
function deciding(lines) {
  const back = { keeps_first_roll: 3, keeps_second_roll: 2 }[lines.at(-1)?.data.remark] ?? 1;
  return lines.at(-back);
}

function losers({ combatants, winner }) {
  const fate = (who) => (!who.present ? "gone" : who.out ? `out (${words(who.out)})`
    : who.surrendered ? "out, having surrendered" : isDown(who) && words(who.machines.awareness));
  const beaten = [...combatants.values()].filter((who) => who.team !== winner && fate(who));
  return [...Map.groupBy(beaten, fate)].map(([what, all]) =>
    `${some(all.map((who) => who.name), LOSERS_NAMED)} ${all.length > 1 ? "are" : "is"} ${what}.`);
}
