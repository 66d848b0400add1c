// The options that the reader has now, to click.

import { fightLink } from "./addresses.js";
import { call, credentials, fightPath } from "./api.js";
import { attempt, button, field, fill, h, notice, own, select } from "./dom.js";
import { send } from "./forks.js";
import { isDown } from "./fold.js";
import { capital, counted, percent, words } from "./words.js";

/** `mine` lists a player's combatants. Without it, the reader runs the whole table. */
export function play(replay, mine, signal) {
  const [choices, output] = [h("div", { class: "stack" }), h("div")];
  const element = h("section", { class: "card play", "aria-label": "Play", tabindex: -1 }, choices, output);
  let chosenActor;
  let sent = null;

  // The offer is stale from the click until the command's events have arrived.
  const command = (body) => attempt(output, async () => {
    if (sent) return;
    sent = body;
    element.focus({ preventScroll: true });
    element.setAttribute("aria-busy", "true");
    replay.seek();
    await send(replay.id, body).catch((error) => {
      refresh();
      throw error;
    });
  });

  function actors() {
    const { combatants, pending, turn, status } = replay.latest;
    const ready = (who) => who.actions > 0 && who.present && !who.surrendered && !isDown(who);
    const free = replay.created.terms.turns === "free";
    const ids = pending ? [pending.actor] : free ? [...combatants.values()].filter(ready).map((who) => who.id) : [turn];
    return status === "active" ? ids.filter((id) => id && (mine?.includes(id) ?? true)) : [];
  }

  async function refresh() {
    const [state, able] = [replay.latest, actors()];
    const actor = able.includes(chosenActor) ? chosenActor : able[0];
    let options = [];
    try {
      const credential = credentials.get(replay.id) ?? credentials.get();
      const query = { actor, odds: true };
      if (actor) ({ options } = await call(fightPath(replay.id, "/options"), { query, credential, signal }));
    } catch (error) {
      if (!signal.aborted) fill(output, notice("bad", error.message));
    }
    if (state !== replay.latest) return;
    sent = null;
    element.removeAttribute("aria-busy");
    fill(choices,
      h("div", { class: "masthead" }, h("h2", null, headline(actor)), h("div", { class: "actions" }, table(actor))),
      able.length > 1 && chooser(able, actor),
      options.length > 0 && offer(options, command),
      options.some((option) => option.odds) &&
        h("p", { class: "quiet" }, "A percentage is the chance that the option's own roll succeeds."),
      state.deadline && countdown(state.deadline, signal));
  }

  function headline(actor) {
    const { status, pending, turn, winner } = replay.latest;
    const name = (id) => own(replay.name(id));
    if (status === "ended") return ["The fight is over.", winner && [" ", name(winner), " wins."]];
    if (status === "paused") return "The fight is paused.";
    if (!actor) return pending || turn ? ["Waiting for ", name(pending?.actor ?? turn)] : "Waiting for the next round";
    if (!pending) return ["Your move, ", name(actor)];
    return ["Your answer, ", name(actor), pending.against && [", against ", name(pending.against)]];
  }

  function table(actor) {
    const { status, turn, pending } = replay.latest;
    const origin = replay.created.forked_from?.encounter;
    if (mine) return null;
    if (status === "ended") return h("a", { class: "button primary", href: fightLink(origin) }, "Back to the original");
    return [
      status === "paused" && button("Resume", command({ action: "resume" })),
      status === "active" && !turn && !pending &&
        button("Next round", command({ action: "end_round" }), { class: !actor && "primary" }),
      button("End the fight", command({ action: "end" }), { class: "link" }),
    ];
  }

  function chooser(able, actor) {
    const control = select(able.map((id) => [id, replay.name(id)]), {
      onchange() {
        chosenActor = control.value;
        refresh();
      },
    });
    control.value = actor;
    return field("Act as", control, { class: "field narrow" });
  }

  replay.watch(["events"], refresh);
  return element;
}

function countdown(deadline, signal) {
  const element = h("p", { role: "timer" });
  function tick() {
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    fill(element, h("b", null, counted(seconds, "second")), " until the default is taken.");
    setTimeout(() => element.isConnected && !signal.aborted && tick(), 1000);
  }
  tick();
  return element;
}

/** One button for each action, with its other variants a click away. */
function offer(options, command) {
  const choice = ({ label, odds, command: body }) =>
    button([h("span", null, capital(label)), " ", odds && h("b", null, percent(odds.chance))],
      command(body), { class: "option" });
  const groups = Map.groupBy(options, (option) => option.command.action);
  return h("div", { class: "options" }, [...groups].map(([action, [first, ...rest]]) => {
    const others = h("div", { class: "variants", hidden: true }, rest.map(choice));
    const toggle = ({ currentTarget }) => {
      others.hidden = !others.hidden;
      currentTarget.setAttribute("aria-expanded", String(!others.hidden));
    };
    const more = { "aria-expanded": "false", "aria-label": `${rest.length} more ways to ${words(action)}` };
    return [
      h("div", { class: "split" }, choice(first), rest.length > 0 && button(`+${rest.length}`, toggle, more)),
      rest.length > 0 && others,
    ];
  }));
}
