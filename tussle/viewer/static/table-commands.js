// What can be done beside the options: a player's sheet and surrender, and a game master's running of the fight.

import { display } from "./dialogs.js";
import { button } from "./dom.js";
import { isFighting } from "./fold.js";
import { listing } from "./listing.js";

/**
 * `offer` makes the control of a choice that has a short `text`, a `label` that says it all, and a `body` to
 * send. A `timely` one holds only for the fight as it stood when it was marked.
 */
export function tableCommands(replay, mine, actor, offer) {
  const { status, turn, pending, combatants, waitingFor } = replay.latest;
  if (status === "ended") return [];
  const who = combatants.get(actor ?? mine?.[0]);
  const plain = (text, action, more) => offer({ text, label: text, body: { action }, ...more });
  const final = (text, label, body) => offer({ text, label, body, final: true });
  const showSheet = () => display(who.name, listing(replay.latest.combatants.get(who.id).sheet));
  const sheet = who?.sheet && button(mine ? "Your sheet" : "Sheet", showSheet, { class: "link" });
  if (mine) {
    return [who && isFighting(who) && (replay.created.terms.players_may?.includes("surrender") ?? true) &&
      final("Surrender", `${who.name} surrenders, and takes no more part`, { action: "surrender", actor: who.id }), sheet];
  }
  return [
    status === "paused" && plain("Resume", "resume", { urgent: true }),
    status === "active" && !turn && !pending && (waitingFor.length
      ? plain("Stop waiting", "end_beat", { label: "Play the beat. Whoever has not chosen passes", timely: true })
      : plain("Next round", "end_round", { urgent: !actor, timely: true })),
    plain("Undo", "undo", { label: "Undo the last move", timely: true, undoes: true }),
    status === "active" && plain("Pause", "pause"),
    final("End the fight", "End the fight for good", { action: "end" }),
    sheet,
  ];
}
