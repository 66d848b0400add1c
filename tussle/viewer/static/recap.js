// The last two exchanges in a line each, so that a player on a phone sees what their own choice did.

const SHOWN = 2;
const ENDINGS = ["clear", "expire"];

/** Oldest first. An exchange that waits at a prompt is told by the attack that led to it. */
export function recap({ state: { pending, version }, events, lines }) {
  const commandOf = (line) => events[line.seq - 1].data.command;
  const told = [];
  for (let end = version; end > 0 && told.length < SHOWN; ) {
    const start = Math.max(0, lines.findLastIndex((line, n) => n < end && commandOf(line) && !commandOf(line).prompt));
    const exchange = lines.slice(start, end);
    const attack = pending && end === version &&
      (exchange.findLast((line) => commandOf(line)?.actor === pending.against && pending.against) ?? exchange[0]);
    told.unshift(attack || (start ? outcome(exchange, events) : exchange[0]));
    end = start;
  }
  return told;
}

/** The harm that it did, or else the change that it made, or else how far it got. */
function outcome(exchange, events) {
  const next = exchange.findIndex(({ type }) => type === "turn" || type === "round");
  const own = exchange.slice(0, next < 0 ? undefined : next).filter(({ seq, type, role }) =>
    role !== "bookkeeping" && type !== "prompt" && !ENDINGS.includes(events[seq - 1].data.trigger));
  const first = (wanted) => own.find(({ type }) => type === wanted);
  return first("damage") ?? first("transition") ?? own.at(-1) ?? exchange[0];
}
