// Only compiled, never run. It is copied beside the TypeScript example.

import { say } from "./say.js";
import { api, type Schemas } from "./tussle.js";

const params = { path: { id: "alley" } };

// The README's requests.
await api.PUT("/v1/encounters/{id}", {
  params,
  body: {
    ruleset: "3d6",
    combatants: [
      { id: "ana", sheet: { st: 12, dx: 13, ht: 11, skills: { wrestling: 14 } } },
      { id: "bo", sheet: { st: 11, dx: 11, ht: 11 }, position: [1, 0] },
    ],
  },
});
const { data, error } = await api.POST("/v1/encounters/{id}/commands", {
  params: { ...params, header: { "Idempotency-Key": "1" } },
  body: { actor: "ana", action: "grapple", target: "bo", part: "neck", rolls: { "ana.attack": 10 } },
});
await api.POST("/v1/encounters/{id}/commands", { params, body: data!.state.pending!.options[0].command });
await api.POST("/v1/encounters/{id}/commands", { params, body: { action: "end" } });

// Content, and a character who is carried from one fight's result into the next.
const result = await api.GET("/v1/encounters/{id}/result", { params });
await api.PUT("/v1/encounters/{id}", {
  params,
  body: {
    ruleset: "3d6",
    content: {
      statuses: { poisoned: { turns: 3, each_turn: [{ damage: 1, direct: true }] } },
      actions: { drink: { uses: "potion", then: [{ heal: "1d6" }, { clear: "poisoned" }] } },
    },
    combatants: [{ id: "bo", sheet: { st: 11, dx: 11, ht: 11 }, carry: result.data!.combatants.bo.carry }],
  },
});
// @ts-expect-error A step has no such field.
({ actions: { hex: { then: [{ explode: 3 }] } } }) satisfies Schemas["Content"];

const page = await api.GET("/v1/encounters/{id}/events", { params });
for (const event of page.data!.events) {
  if (event.type === "transition") event.data.to satisfies string;
  if (event.type === "moved") event.data.to satisfies number[];
  if (event.type === "result") event.data.revision satisfies number;
  // @ts-expect-error A roll has no winner.
  if (event.type === "roll") event.data.winner;
  // @ts-expect-error A player is not always shown the total.
  if (event.type === "roll") event.data.total satisfies number;
}

// A refusal, a check and a line are all said with the same templates.
const ruleset = await api.GET("/v1/rulesets/{ruleset}", { params: { path: { ruleset: "3d6" } } });
const verdict = await api.POST("/v1/encounters/{id}/checks", { params, body: { action: "end" } });
const timeline = await api.GET("/v1/encounters/{id}/timeline", { params });
say(error!.reason, error!.params, ruleset.data!.templates);
say(verdict.data!.reason!, verdict.data!.params!, ruleset.data!.templates);
for (const line of timeline.data!.lines) say(line.key, line.params, ruleset.data!.templates);

error?.code === "out_of_turn";
// @ts-expect-error There is no such code.
error?.code === "out_of_time";

({ ruleset: "opposed", combatants: [{ id: "a", sheet: { health: 10 } }] }) satisfies Schemas["Setup"];
// @ts-expect-error The sheet is another ruleset's.
({ ruleset: "3d6", combatants: [{ id: "a", sheet: { health: 10 } }] }) satisfies Schemas["Setup"];
// @ts-expect-error A command has no such field.
({ action: "pass", colour: "red" }) satisfies Schemas["Command"];
