// Starting a new fight: from an example or from the reader's own characters, alone, with a friend or at a table.

import { call } from "./api.js";
import { characterFields } from "./characters.js";
import { attempt, button, field, fill, h, own, select } from "./dom.js";
import { icon } from "./icons.js";
import { startFight } from "./matches.js";
import { tableSetup } from "./table-setup.js";

const [OWN, TABLE] = ["own", "table"];
const LIMITS = [["", "None"], [15, "15 seconds"], [30, "30 seconds"], [120, "2 minutes"]];

const sides = (setup, terms, output, signal) => setup.combatants.map((who) => button(
  [icon("play"), h("span", null, "Play as ", own(who.name))],
  attempt(output, () => startFight({ setup, mine: who.id, ...terms() }, signal)),
  { class: "primary" }));

export async function starter(signal) {
  const { examples, rulesets } = await call("viewer/examples", { signal });
  const [buttons, output] = [h("div"), h("div")];
  const fight = select([
    ...examples.map(({ title, setup }, n) => [n, `${title} (${setup.ruleset})`]),
    [OWN, "My own characters"],
  ], { onchange: show });
  const opponent = select([["", "The autopilot"], ["friend", "A friend, by link"], [TABLE, "I run a table"]], { onchange: show });
  const limit = select(LIMITS);
  const characters = characterFields(rulesets, show);
  const terms = () => ({ friend: opponent.value === "friend", seconds: Number(limit.value) });

  function show() {
    const setup = fight.value === OWN ? characters.setup() : examples[fight.value].setup;
    characters.element.hidden = fight.value !== OWN;
    const open = (table) => startFight({ setup: table, seconds: terms().seconds }, signal);
    fill(buttons, setup && (opponent.value === TABLE
      ? tableSetup(setup, open) : h("div", { class: "actions" }, sides(setup, terms, output, signal))));
  }

  show();
  return h("section", { class: "invitation stack", "aria-label": "New fight" },
    h("h1", null, "Start a fight"),
    h("div", { class: "fields" },
      field("Fight", fight, { class: "field wide" }), field("Against", opponent), field("Time for each choice", limit)),
    characters.element, buttons, output);
}

export async function demoInvitation(signal) {
  const { examples: [{ setup }] } = await call("viewer/examples", { signal });
  const output = h("div");
  return h("section", { class: "invitation", "aria-label": "New fight" },
    h("div", null,
      h("h2", null, "Play a fight yourself"),
      h("p", null, "Two evenly matched fighters. You pick one, and the autopilot plays the other. There is also a wrestling bout and a boss fight.")),
    h("div", { class: "actions" },
      sides(setup, () => ({}), output, signal), h("a", { class: "button", href: "#/" }, "Other fights")),
    output);
}
