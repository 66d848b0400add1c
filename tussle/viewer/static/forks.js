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
  const body = { id: copy, at, take_over: true };
  const { state, token } = await call(fightPath(id, "/forks"), { body });
  credentials.set(token, copy);
  for (const [actor, who] of Object.entries(state.combatants)) {
    if (!team || who.team === team || !who.present) continue;
    if ((await send(copy, { actor, action: "autopilot" })).state.status === "ended") break;
  }
  location.hash = fightLink(copy);
}
