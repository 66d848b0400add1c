// Starting a new fight: from an example or from the reader's own characters, alone or with a friend.

import { fightLink, joinLink } from "./addresses.js";
import { call, fightPath, persist, randomWord, seats, send } from "./api.js";
import { characterFields } from "./characters.js";
import { attempt, button, copyButton, field, fill, h, own, select } from "./dom.js";
import { icon } from "./icons.js";

const OWN = "own";
const LIMITS = [["", "None"], [15, "15 seconds"], [30, "30 seconds"], [120, "2 minutes"]];

/** `match` is a `setup`, the id of the combatant who is `mine`, and whether a `friend` plays the other. */
export async function startFight(match, signal) {
  const { setup, mine, friend, seconds } = match;
  const id = `duel-${randomWord(4)}`;
  const combatants = setup.combatants.map((who) => ({ ...who, autopilot: !friend && who.id !== mine }));
  const options = { end_when: "last_team", ...(seconds && { prompt_seconds: seconds, turn_seconds: seconds }) };
  await persist(fightPath(id), { method: "PUT", body: { ...setup, combatants, options }, signal });
  // The clock must not run while the link is on its way.
  if (friend && seconds) await send(id, { action: "pause" }, { signal });
  const tokenFor = async (who) =>
    (await persist(fightPath(id, "/tokens"), { body: { role: "player", combatants: [who.id] }, signal })).token;
  const [token, invitation] = await Promise.all([
    tokenFor({ id: mine }), friend && tokenFor(combatants.find((who) => who.id !== mine)),
  ]);
  seats.set(id, { player: true, token, invitation, match });
  location.hash = fightLink(id);
}

const sides = (setup, terms, output, signal) => setup.combatants.map((who) => button(
  [icon("play"), h("span", null, "Play as ", own(who.name))],
  attempt(output, () => startFight({ setup, mine: who.id, ...terms() }, signal)),
  { class: "primary" }));

export async function starter(signal) {
  const { examples, rulesets } = await call("viewer/examples", { signal });
  const [buttons, output] = [h("div", { class: "actions" }), h("div")];
  const fight = select([
    ...examples.map(({ title, setup }, n) => [n, `${title} (${setup.ruleset})`]),
    [OWN, "My own characters"],
  ], { onchange: show });
  const opponent = select([["", "The autopilot"], ["friend", "A friend, by link"]]);
  const limit = select(LIMITS);
  const characters = characterFields(rulesets, show);
  const terms = () => ({ friend: opponent.value === "friend", seconds: Number(limit.value) });

  function show() {
    const setup = fight.value === OWN ? characters.setup() : examples[fight.value].setup;
    characters.element.hidden = fight.value !== OWN;
    fill(buttons, setup && sides(setup, terms, output, signal));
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
      h("p", null, "Two evenly matched fighters. You pick one, and the autopilot plays the other.")),
    h("div", { class: "actions" },
      sides(setup, () => ({}), output, signal), h("a", { class: "button", href: "#/" }, "Other fights")),
    output);
}

/** It goes once the friend has made a choice. */
export function friendsLink(replay, token, signal) {
  const url = joinLink(replay.id, token);
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const output = h("div");
  const begin = button("Start the clock", attempt(output, () => send(replay.id, { action: "resume" }, { signal })), {
    class: "primary",
  });
  const element = h("section", { class: "invitation", "aria-label": "Invite a friend" },
    h("p", null, h("b", null, "Send this link to your friend. "), "Whoever opens it plays the other side.",
      local && " With this address, it opens only on this computer."),
    h("div", { class: "query" },
      h("input", { readonly: true, value: url, "aria-label": "Your friend's link" }), copyButton(url)),
    begin, output);
  replay.watch(["events"], () => {
    const theirs = ({ data }) => data.sender?.startsWith("token:") && token.includes(data.sender.slice(6));
    begin.hidden = replay.latest.status !== "paused";
    element.hidden = replay.latest.status === "ended" || replay.events.some(theirs);
  });
  return element;
}
