// Playing on in a copy of a fight.

import { fightLink } from "./addresses.js";
import { fightPath, persist, randomWord, send } from "./api.js";
import { attempt, button, field, fill, h, section, select } from "./dom.js";
import { seats } from "./seats.js";

export function forking(replay, signal, restored) {
  const [choice, output] = [h("blockquote"), h("div")];
  const side = select([["", "Everyone"], ...replay.teams.map((team) =>
    [team, `${replay.name(team)}, against the autopilot`])]);
  const from = (version) => attempt(output, async () => {
    const at = version();
    await restored(() => playCopy(replay.id, at, side.value, signal));
  });
  // With a prompt open, the choice is its answer. Otherwise it is the command that led here.
  const chosenLine = () => replay.lines.findLast((line) =>
    line.seq <= replay.seq && line.type === (replay.state.pending ? "prompt" : "command"));
  const before = () => (replay.state.pending ? chosenLine().seq : chosenLine().seq - 1);
  const redo = button("Make this choice again", from(before), { class: "primary" });

  replay.watch(["cursor"], () => {
    const line = chosenLine();
    redo.hidden = !line;
    fill(choice, line ? `Event ${line.seq}. ${line.text}` : "The start of the fight.");
  });

  return section("Play on in a copy",
    h("p", null, "Choose an event in the timeline. From there on the copy has fresh dice and no time limits. ",
      "This fight stays as it is."),
    choice,
    field("You play", side, { class: "field narrow" }),
    h("div", { class: "actions" }, redo, button("Play on after it", from(() => replay.seq))),
    output);
}

/** Opens a copy up to version `at`. With a `team`, the autopilot plays everyone else. */
async function playCopy(id, at, team, signal) {
  const copy = `${[...id].slice(0, 100).join("")}-copy-${randomWord(3)}`;
  const body = { id: copy, at, take_over: true, stop_clock: true };
  const { state, token } = await persist(fightPath(id, "/forks"), { body, signal });
  seats.borrow(copy, { controls: token });
  for (const [actor, who] of Object.entries(state.combatants)) {
    if (!team || who.team === team || !who.present) continue;
    const reply = await send(copy, { actor, action: "autopilot" }, { credential: token, signal });
    if (reply.state.status === "ended") break;
  }
  location.hash = fightLink(copy);
}
