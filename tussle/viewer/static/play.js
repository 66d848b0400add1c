// Playing: the options that the reader has now, and the controls of the table.

import { fightLink } from "./addresses.js";
import { call, fightPath, persist, send } from "./api.js";
import { arena } from "./arena.js";
import { confirmed, display } from "./dialogs.js";
import { attempt, button, field, fill, h, notice, own, select } from "./dom.js";
import { isDown } from "./fold.js";
import { listing } from "./listing.js";
import { aimedAt, leadingTo, menu, reaches } from "./menu.js";
import { suppliesOf } from "./roster.js";
import { startFight } from "./start.js";
import { counted, plainly } from "./words.js";

// A new menu takes no click at first, since one may be on its way to the menu that it replaced.
// That is likeliest when the old menu went by itself, as when time ran out.
const ARMING_MS = 400;
const SURPRISE_MS = 1500;

/** `seat.mine` lists a player's combatants. Without it, the reader runs the whole table. */
export function play(replay, seat, asking) {
  const { mine } = seat;
  // `awaited` is the version that the reader's own command leads to. `asked` and `picked` count requests.
  const offer = { actor: null, able: [], options: [], version: 0, awaited: 0, asked: 0, picked: 0 };
  const [choices, table, output] = [h("div", { class: "stack" }), h("div", { class: "actions" }), h("div")];
  const controls = h("fieldset", { class: "stack" }, choices, table);
  const past = h("div", { class: "actions" }, button("Back to now", () => replay.seek(), { class: "primary" }));
  const element = h("section", { class: "card play", "aria-label": "Play", tabindex: -1 },
    arena(replay, mine, () => offer.actor, asking.signal), h("div", { class: "choosing" }, output, past, controls));
  let chosenActor;
  let armed;

  function actors() {
    const { combatants, pending, turn, status } = replay.latest;
    const free = replay.created.terms.turns === "free";
    const ready = [...combatants.values()].filter((who) => who.actions > 0 && fighting(who)).map((who) => who.id);
    const ids = pending ? [pending.actor] : free ? ready : [turn];
    return status === "active" ? ids.filter((id) => id && (mine?.includes(id) ?? true)) : [];
  }

  function lock() {
    clearTimeout(armed);
    controls.disabled = true;
    element.setAttribute("aria-busy", "true");
  }

  /** On a phone the arena stays on top, and would cover a notice or the first buttons of a new menu. */
  function uncover() {
    const { top, bottom } = element.getBoundingClientRect();
    if (top < 0 && bottom > 0) element.scrollIntoView();
  }

  /** Sends one command. The controls stay locked until its events are here. */
  async function command(body) {
    if (controls.disabled) return;
    element.focus({ preventScroll: true });
    replay.seek();
    lock();
    uncover();
    offer.awaited = Infinity;
    fill(output);
    try {
      const onSilence = () => fill(output, notice("warn", "No reply yet. Asking again. Your choice is played only once."));
      offer.awaited = (await send(replay.id, body, { ...asking, onSilence })).state.version;
      fill(output);
    } catch (error) {
      offer.awaited = replay.latest.version;
      fill(output, error.code === "stale_version"
        ? notice("warn", "The fight had moved on, so that choice was not played.")
        : notice("bad", error.message));
    }
    refresh();
  }

  // An answer names its prompt. Any other choice holds only for the version that it was offered at.
  const choose = (body) => command(body.prompt ? body : { ...body, expected_version: offer.version });

  async function refresh() {
    lock();
    const [state, able] = [replay.latest, actors()];
    if (state.version < offer.awaited || asking.signal.aborted) return;
    const actor = able.includes(chosenActor) ? chosenActor : able[0];
    const turn = ++offer.asked;
    let options = [];
    try {
      const query = { actor, odds: true };
      if (actor) ({ options } = await persist(fightPath(replay.id, "/options"), { ...asking, query }));
    } catch (error) {
      if (!asking.signal.aborted) fill(output, notice("bad", error.message));
    }
    if (turn !== offer.asked || state !== replay.latest) return;
    const [played, same] = [offer.awaited > 0, JSON.stringify(options) === JSON.stringify(offer.options)];
    const surprise = !played && offer.options.length > 0 && state.version !== offer.version;
    Object.assign(offer, { actor, able, options, version: state.version, awaited: 0 });
    if (played || !same || !options.length) show();
    fill(table, tableControls());
    armed = setTimeout(() => {
      controls.disabled = false;
      element.removeAttribute("aria-busy");
    }, same && !played ? 0 : surprise ? SURPRISE_MS : ARMING_MS);
  }

  /** Shows only the options about a square that was clicked, and about whoever is on it. */
  async function pick(square, id) {
    if (controls.disabled) return;
    const { options } = offer;
    const turn = ++offer.picked;
    const found = new Set([...(id ? aimedAt(options, id) : []), ...leadingTo(options, square)]);
    const checked = await Promise.all([...found].map(async (option) => {
      if (!option.unchecked) return option;
      const check = await call(fightPath(replay.id, "/checks"), { ...asking, body: option.command })
        .catch((error) => ({ detail: error.message }));
      return check.allowed ? { ...option, odds: check.odds } : { refused: plainly(check.detail) };
    }));
    if (turn !== offer.picked || options !== offer.options || controls.disabled) return;
    const about = checked.filter((option) => !option.refused);
    show({ square, id, about, refused: checked[0]?.refused ?? "None of your choices reaches there." });
  }

  function show({ square, id, about = [], refused } = {}) {
    const { options, able, actor } = offer;
    if (options.length) uncover();
    replay.set("aim", options.length ? { reaches: reaches(options), square: about.length > 0 && square, pick } : null);
    if (about.length) {
      fill(choices,
        h("div", { class: "masthead" },
          h("h3", null, id ? own(replay.name(id)) : `Square [${square.join(", ")}]`),
          button("Show all choices", () => show(), { class: "link" })),
        menu(about, choose, !id));
      return;
    }
    const who = replay.latest.combatants.get(actor);
    const hints = [
      options.some((option) => option.cost) && `${who.name} has ${counted(who.actions, "action")} left in this round.`,
      who && suppliesOf(who),
      options.some((option) => option.odds) && "A percentage is the chance that your own roll succeeds.",
      reaches(options).length > 0 && "Click a square to go there, or a combatant to aim at them.",
    ];
    fill(choices,
      square && h("p", { role: "status" }, refused),
      able.length > 1 && chooser(able, actor),
      menu(options, choose),
      h("p", { class: "quiet" }, hints.filter(Boolean).join(" ")));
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

  function tableControls() {
    const { status, turn, pending, combatants } = replay.latest;
    const origin = replay.created.forked_from?.encounter;
    const who = combatants.get(offer.actor ?? mine?.[0]);
    const plain = (text, body, attributes) => button(text, () => command(body), attributes);
    const final = (text, question, warning, body) =>
      button(text, async () => (await confirmed(question, warning, text)) && sendFinal(body), { class: "link" });
    const sheet = who?.sheet && button(mine ? "Your sheet" : "Sheet", () => display(who.name, listing(who.sheet)), { class: "link" });
    if (status === "ended") {
      return [
        seat.match && button("Rematch", attempt(output, () => startFight(seat.match, asking.signal)), { class: "primary" }),
        seat.match && h("a", { class: "button", href: "#/" }, "Another fight"),
        !mine && origin && h("a", { class: "button primary", href: fightLink(origin) }, "Back to the original"),
      ];
    }
    if (mine) {
      return [sheet, who && fighting(who) && !pending &&
        final("Surrender", "Give up?", `${who.name} takes no more part in this fight.`, { action: "surrender", actor: who.id })];
    }
    return [
      status === "paused" && plain("Resume", { action: "resume" }, { class: "primary" }),
      status === "active" && !turn && !pending && plain("Next round", { action: "end_round" }, { class: !offer.actor && "primary" }),
      sheet,
      status === "active" && plain("Pause", { action: "pause" }, { class: "link" }),
      final("End the fight", "End the fight now?", "Nobody can play on in it afterwards.", { action: "end" }),
    ];
  }

  /** It was confirmed, so it goes even if the menu has changed behind the question. */
  const sendFinal = (body) => attempt(output, () => send(replay.id, body, asking))();

  replay.watch(["events"], refresh);
  replay.watch(["cursor"], () => {
    controls.hidden = replay.inThePast;
    past.hidden = !replay.inThePast;
  });
  return element;
}

const fighting = (who) => who.present && !who.surrendered && !isDown(who);
