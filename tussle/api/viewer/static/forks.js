// Copies of a fight to play on.

import { fightLink } from "./addresses.js";
import { call, credentials, fightPath, randomWord } from "./api.js";

/** A moderator commands a copy with the token that came with it. */
export const send = (id, command) =>
  call(fightPath(id, "/commands"), {
    body: command,
    headers: { "Idempotency-Key": randomWord(16) },
    credential: credentials.get(id) ?? credentials.get(),
  });

/** Opens a copy up to version `at`. With a `team`, the autopilot plays everyone else. */
export async function playCopy(id, at, team) {
  const copy = `${[...id].slice(0, 100).join("")}-copy-${randomWord(3)}`;
  const { state, token } = await call(fightPath(id, "/forks"), { body: { id: copy, at } });
  credentials.set(token, copy);
  for (const command of handOver(state, team)) {
    if ((await send(copy, command)).state.status === "ended") break;
  }
  location.hash = fightLink(copy);
}

/**
 * After any command the autopilot and standing orders play on. So the reader's side is freed of
 * them first, starting with whoever is waited for.
 */
function handOver({ combatants, pending, turn }, team) {
  const waited = pending?.actor ?? turn;
  const everyone = Object.entries(combatants).filter(([, who]) => who.present)
    .sort(([one], [other]) => (other === waited) - (one === waited));
  const played = ([, who]) => !team || who.team === team;
  return [
    ...everyone.filter(played).flatMap(([actor, who]) => [
      who.orders && { actor, action: "standing_orders", orders: [] },
      who.autopilot && { actor, action: "autopilot", enabled: false },
    ]),
    ...everyone.filter((each) => !played(each)).map(([actor, who]) => !who.autopilot && { actor, action: "autopilot" }),
  ].filter(Boolean);
}
