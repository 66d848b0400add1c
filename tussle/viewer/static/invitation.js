// Asks a newcomer to play the example fight.

import { attempt, button, h, own } from "./dom.js";
import { playCopy } from "./forks.js";
import { icon } from "./icons.js";

export function invitation(id, combatants, ...more) {
  const output = h("div");
  const teams = Map.groupBy(combatants, (who) => who.team);
  return h("section", { class: "invitation", "aria-label": "Play the demo" },
    h("div", null,
      h("h2", null, "Play the example fight yourself"),
      h("p", null, "Pick a side and click your moves. The autopilot plays the other, with fresh dice.")),
    h("div", { class: "actions" },
      [...teams].map(([team, members]) => button(
        [icon("play"), h("span", null, "Play as ", own(members.map((who) => who.name).join(" & ")))],
        attempt(output, () => playCopy(id, 1, team)),
        { class: "primary" })),
      more),
    output);
}
