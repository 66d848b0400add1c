// A game backend: it opens a match, plays Ana against the autopilot, and prints what happens.
//
//     npm ci && npm run generate && npm run build
//     TUSSLE_API_KEY=$(cat ../../.tussle/api-key) node dist/backend.js MATCH
//
// Started again with the same match, it takes up the same fight. It reads TUSSLE_URL and TUSSLE_API_KEY.

import { api, follow, Refused, retrying, send, type Schemas } from "./tussle.js";

const LAST_ROUND = 30;

const match = process.argv[2] ?? "1";
const id = `match-${match}`;

const setup: Schemas["Setup"] = {
  ruleset: "3d6",
  labels: { match },
  options: { end_when: "last_team" },
  combatants: [
    { id: "ana", name: "Ana", sheet: { st: 14, dx: 14, ht: 11, weapons: [{ id: "club", damage: "2d" }] } },
    { id: "thug", name: "Thug", sheet: { st: 12, dx: 10, ht: 9 }, autopilot: true },
  ],
};

/** Here your game would show the options to its player. This one strikes if it can, with the best odds. */
async function playAna() {
  const params = { path: { id }, query: { actor: "ana", odds: true } };
  const { version, options } = await retrying((signal) => api.GET("/v1/encounters/{id}/options", { params, signal }));
  const worth = ({ command, odds }: Schemas["OptionDocument"]) =>
    Number(command.action === "strike") + (odds?.chance ?? 0);
  const [best] = options.sort((a, b) => worth(b) - worth(a));
  if (best) await sendUnlessLate({ ...best.command, expected_version: version });
}

async function sendUnlessLate(command: Schemas["Command"]) {
  try {
    await send(id, command);
  } catch (error) {
    // The fight has moved on, and the stream will say how.
    if (!(error instanceof Refused && (error.code === "stale_version" || error.code === "ended"))) throw error;
  }
}

async function main() {
  await retrying((signal) => api.PUT("/v1/encounters/{id}", { params: { path: { id } }, body: setup, signal }));
  for await (const events of follow(id)) {
    for (const event of events) {
      switch (event.type) {
        case "roll":
          console.log(`${event.seq}: ${event.data.combatant} rolls ${event.data.total} for ${event.data.purpose}`);
          break;
        case "damage":
          console.log(`${event.seq}: ${event.data.combatant} has ${event.data.left.hp} HP left`);
          break;
        case "round":
          if (event.data.round > LAST_ROUND) await sendUnlessLate({ action: "end" });
          break;
        case "history_changed":
          console.log("The service lost some of that. Here is the fight as it now stands.");
          break;
        case "ended":
          console.log(`${event.seq}: ${event.data.winner ?? "nobody"} wins`);
          return;
      }
    }
    await playAna();
  }
}

await main();
