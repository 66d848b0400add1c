// What a player or a spectator looks at: whose choice it is, the clock, what just happened, and the grid.

import { countdown } from "./countdown.js";
import { fill, h, own, tag } from "./dom.js";
import { grid } from "./grid.js";
import { recap } from "./recap.js";
import { vitals } from "./vitals.js";
import { some } from "./words.js";

const NAMED = 4;

/** `mine` lists a player's combatants. A spectator has no `playing`. `afterwards` is shown once the fight has ended. */
export function arena(replay, { mine, playing, afterwards, signal }) {
  const [headline, latest] = [h("h2"), h("ul", { class: "recap", "aria-label": "What just happened", "aria-live": "polite" })];
  const ending = h("div", { class: "actions" }, afterwards);
  const [board, legend] = grid(replay, { mine });
  const chosen = h("p", { class: "chosen" });
  const [near, ...rest] = vitals(replay, mine);

  replay.watch(["cursor", "aim"], () => {
    fill(headline, replay.inThePast ? "You are looking at the past" : headlineOf(replay, mine, playing && playing.actor()));
  });
  replay.watch(["cursor"], () => {
    fill(latest, recap(replay, mine).map((text) => h("li", null, text)));
    latest.scrollTop = replay.state.status === "ended" || replay.state.pending ? latest.scrollHeight : 0;
    fill(chosen, whoHasChosen(replay));
    ending.hidden = replay.latest.status !== "ended";
  });

  const element = h("section", { class: "card play", "aria-label": playing ? "Play" : "Arena", tabindex: -1 },
    h("div", { class: "arena" },
      h("div", { class: "headline" }, headline, replay.created.forked_from && tag("A copy", "warn"), countdown(replay, signal), ending),
      chosen, latest, board),
    near, playing && playing.element, rest, legend);
  replay.watch(["events"], () => element.classList.toggle("watching", !playing || replay.latest.status === "ended"));
  return element;
}

function whoHasChosen(replay) {
  const { waitingFor, choices } = replay.state;
  const count = [...choices.keys()].filter((id) => !waitingFor.includes(id)).length;
  return waitingFor.length > 0 &&
    [h("b", null, `${count} of ${count + waitingFor.length} have chosen.`), " Not yet: ", own(some(waitingFor.map((id) => replay.name(id)), NAMED))];
}

function headlineOf(replay, mine, actor) {
  const { status, pending, turn, winner, combatants, waitingFor, void: isVoid } = replay.latest;
  const name = (id) => own(replay.name(id));
  if (status === "ended") {
    if (isVoid) return "The fight is void";
    if (!winner) return "The fight is over, with no winner";
    return mine?.some((id) => combatants.get(id)?.team === winner) ? "You win" : [name(winner), " wins"];
  }
  if (status === "paused") return "The fight is paused";
  if (waitingFor.length && !waitingFor.includes(actor)) {
    return waitingFor.length > 1 ? `Waiting for ${waitingFor.length} to choose` : ["Waiting for ", name(waitingFor[0])];
  }
  if (!actor) return pending || turn ? ["Waiting for ", name(pending?.actor ?? turn)] : `Round ${replay.latest.round}`;
  // A game master can choose for anyone, but it is seldom their own move.
  if (!mine) return [name(actor), pending ? [" to answer", pending.against && [" ", name(pending.against)]] : " to move"];
  if (!pending) return ["Your move, ", name(actor)];
  return ["Your answer, ", name(actor), pending.against && [", against ", name(pending.against)]];
}
