// Playing: the options that the reader has now, and the way to send one.

import { call, fightPath, ownPath, persist, send } from "./api.js";
import { ballot } from "./ballot.js";
import { button, field, fill, h, notice, own, select } from "./dom.js";
import { isFighting } from "./fold.js";
import { aimsOf, leadingTo, menu, notOnOffer, reaches, turning } from "./menu.js";
import { takenBack } from "./recap.js";
import { suppliesOf } from "./roster.js";
import { tableCommands } from "./table-commands.js";
import { tools } from "./table-tools.js";
import { capital, counted, plainly, some } from "./words.js";

const NAMED = 4;

/** `mine` lists a player's combatants. Without it, the reader runs the whole table. */
export function play(replay, mine, asking) {
  // `awaited` is the version that the reader's own command leads to, unless it was `refused`. `asked` and `picked` count requests.
  const offer = { actor: null, able: [], options: [], unavailable: [], version: 0, awaited: 0, asked: 0, picked: 0 };
  const [choices, table, output] = [h("div", { class: "stack" }), h("div", { class: "actions commands" }), h("div")];
  const vote = ballot(onMark, asking.signal);
  const past = h("div", { class: "actions" }, button("Back to now", () => replay.seek(), { class: "primary" }));
  const element = h("div", { class: "choosing" }, output, past, vote.element);
  const standing = h("div");
  fill(vote.body, standing, choices, table);
  let [chosenActor, drawnTable, markedAt] = [];

  async function onMark(choice) {
    const { option, undoes } = choice ?? {};
    const ask = (what, body) => call(ownPath(replay.id, what), { ...asking, body }).catch(() => null);
    markedAt = replay.latest.version;
    if (replay.aim) replay.set("aim", { ...replay.aim, marked: option, area: [] });
    if (undoes) {
      const found = await ask("previews", { action: "undo" });
      if (found) vote.explain(choice, found.refused ? plainly(found.refused) : `It takes back ${takenBack(replay, found.takes_back)}`);
    } else if (option?.area !== undefined) {
      const found = await ask("areas", option.command);
      if (!found || replay.aim?.marked !== option) return;
      replay.set("aim", { ...replay.aim, area: found.squares });
      vote.explain(choice, `It touches ${touched(found.touched, option.command.actor)}.`);
    }
  }

  /** The actor and its friends come first, since they are whom a player would not expect. */
  function touched(ids, actor) {
    const teamOf = (id) => replay.latest.combatants.get(id)?.team;
    const nearness = (id) => (id === actor) + (teamOf(id) === teamOf(actor));
    const named = (id) => replay.name(id) + ["", " (a friend)", mine ? " (you)" : " (who does it)"][nearness(id)];
    return some(ids.toSorted((one, other) => nearness(other) - nearness(one)).map(named), NAMED) || "nobody now";
  }

  function actors() {
    const { combatants, pending, turn, status } = replay.latest;
    const ready = [...combatants.values()].filter((who) => who.actions > 0 && isFighting(who)).map((who) => who.id);
    const ids = pending ? [pending.actor] : (replay.created.terms.turns ?? "ordered") === "ordered" ? [turn] : ready;
    return status === "active" ? ids.filter((id) => id && (mine?.includes(id) ?? true)) : [];
  }

  function nextActor() {
    const able = actors();
    return able.includes(chosenActor) ? chosenActor : able.find((id) => replay.latest.waitingFor.includes(id)) ?? able[0];
  }

  /** On a phone the arena stays on top, and would cover a notice or the first choices of a new menu. */
  function uncover() {
    const { top, bottom } = element.parentElement?.getBoundingClientRect() ?? {};
    if (top < 0 && bottom > 0) element.parentElement.scrollIntoView();
  }

  function busy(is) {
    element.ariaBusy = is ? "true" : null;
    vote.body.inert = offer.awaited > 0;
  }

  /** Sends one command. Nothing else can be chosen until its events are here. */
  async function command(body) {
    [offer.awaited, offer.refused] = [Infinity, false];
    if (replay.latest.waitingFor.length) chosenActor = undefined;
    busy(true);
    vote.hold({ label: "Playing…" });
    element.parentElement.focus({ preventScroll: true });
    replay.seek();
    uncover();
    fill(output);
    try {
      const onSilence = () => fill(output, notice("warn", "No reply yet. Asking again. Your choice is played only once."));
      offer.awaited = (await send(replay.id, body, { ...asking, onSilence })).state.version;
      fill(output);
    } catch (error) {
      [offer.awaited, offer.refused] = [replay.latest.version, true];
      fill(output, error.code === "stale_version"
        ? notice("warn", "The fight had moved on, so that choice was not played.")
        : notice("bad", error.message));
    }
    refresh();
  }

  // An answer names its prompt. Any other choice holds only for the version that it was offered at.
  const choose = (body) => command(body.prompt ? body : { ...body, expected_version: offer.version });
  const control = (option, content) =>
    vote.option({ label: capital(option.label), option, run: () => choose(option.command) }, content);

  /** What the clock did in place of the menu that is on show, if it ran out. */
  function lapse() {
    if (!offer.options.length || (offer.awaited && !offer.refused) || standing.hasChildNodes()) return null;
    const isDefault = ({ type, data }) =>
      type === "command" && data.sender === "deadline" && (data.command.actor ?? offer.actor) === offer.actor;
    const event = replay.events.slice(offer.version).find(isDefault);
    // After the end of a beat, the next line says who missed it, and what they lose.
    return event && replay.lines[event.seq - (event.data.command.action === "end_beat" ? 0 : 1)];
  }

  /** The next menu waits, since the reader's hand may still be on its way to the one that is gone. */
  function showLapse({ text }) {
    choices.hidden = table.hidden = true;
    offer.options = [];
    vote.clear();
    vote.hold({ label: "Continue", run: () => (fill(output), goOn()) });
    fill(output, notice("warn", h("b", null, mine ? "Your time ran out." : "Time ran out."), h("p", null, text)));
    uncover();
  }

  function goOn() {
    choices.hidden = table.hidden = false;
    vote.hold();
    showBar();
  }

  const showBar = () => (vote.bar.hidden = !choices.hidden && !vote.body.querySelector(".option"));

  const optionsOf = (actor, more) => persist(fightPath(replay.id, "/options"), { ...asking, query: { actor, odds: true, ...more } });

  async function refresh() {
    busy(true);
    const [state, able, lapsed] = [replay.latest, actors(), lapse()];
    if (lapsed) showLapse(lapsed);
    if (state.status === "ended" && choices.hidden) goOn();
    if (state.version < offer.awaited || asking.signal.aborted) return;
    const [actor, turn] = [nextActor(), ++offer.asked];
    let [options, unavailable] = [[], []];
    try {
      if (actor) ({ options, unavailable } = await optionsOf(actor, { unavailable: true }));
    } catch (error) {
      if (!asking.signal.aborted) fill(output, notice("bad", error.message));
    }
    if (turn !== offer.asked || state !== replay.latest || state.version < offer.awaited) return;
    const played = offer.awaited > 0;
    const same = JSON.stringify([options, able]) === JSON.stringify([offer.options, offer.able]);
    Object.assign(offer, { actor, able, options: same ? offer.options : options, unavailable, version: state.version, awaited: 0 });
    if (played && !choices.hidden) vote.hold();
    const chosen = state.waitingFor.length > 0 && replay.lines[state.choices.get(actor) - 1];
    fill(standing, chosen && notice("good", `${chosen.text} You can change that until everyone has chosen.`));
    if (played || !same) show();
    showTable();
    busy(false);
  }

  /** It is drawn only when it changes, so that what is marked in it stays marked. */
  function showTable() {
    const heading = !mine && replay.latest.status !== "ended" && h("h3", null, "Run the table");
    const controls = [heading, tableCommands(replay, mine, offer.actor, ({ body, timely, urgent, text, ...choice }) => {
      const run = () => command(timely ? { ...body, expected_version: markedAt } : body);
      return vote.option({ ...choice, run }, text, urgent ? "small urgent" : "small");
    }), !mine && tools(replay, asking)];
    const drawn = h("div", null, controls).textContent + (offer.actor ?? "");
    if (drawn !== drawnTable) {
      if (table.querySelector(":checked")) vote.clear();
      fill(table, controls);
    }
    drawnTable = drawn;
    showBar();
  }

  /** Shows only the options about a square that was clicked, and about whoever is on it. */
  async function pick(square, id) {
    if (offer.awaited || choices.hidden) return;
    const { options, actor } = offer;
    const turn = ++offer.picked;
    const turns = turning(options, replay.latest.combatants.get(actor), square);
    // In a crowd, the menu has only the nearest targets.
    const all = id && options.some((option) => option.more_targets)
      ? (await optionsOf(actor, { target: id }).catch(() => ({ options }))).options : options;
    const found = new Set([...all.filter((option) => aimsOf(option).includes(id)), ...leadingTo(options, square), ...turns]);
    const checked = await Promise.all([...found].map(async (option) => {
      if (!option.unchecked) return option;
      const check = await call(fightPath(replay.id, "/checks"), { ...asking, body: option.command })
        .catch((error) => ({ detail: error.message }));
      return check.allowed ? { ...option, odds: check.odds } : { refused: plainly(check.detail) };
    }));
    if (turn !== offer.picked || options !== offer.options || offer.awaited) return;
    const about = checked.filter((option) => !option.refused);
    const reached = about.some((option) => option.kind !== "turn");
    show({ square, id, about, refused: !reached && (checked[0]?.refused ?? "None of your choices reaches there.") });
  }

  function show({ square, id, about = [], refused } = {}) {
    const { options, unavailable, able, actor } = offer;
    const why = refused && h("p", { role: "status" }, refused);
    vote.clear();
    if (options.length) uncover();
    replay.set("aim", options.length ? { reaches: reaches(options), square: about.length > 0 && square, pick } : null);
    if (about.length) {
      fill(choices,
        h("div", { class: "masthead" },
          h("h3", null, id ? own(replay.name(id)) : `Square [${square.join(", ")}]`),
          button("Show all choices", () => show(), { class: "link" })),
        why, menu(about, replay, control, { unfolded: !id, aimed: true }));
      return;
    }
    const who = replay.latest.combatants.get(actor);
    const hints = [
      options.some((option) => option.cost) && `${who.name} has ${counted(who.actions, "action")} left in this round.`,
      who && suppliesOf(who),
      options.some((option) => option.odds?.chance < 1) && "A percentage is the chance that your own roll succeeds.",
      reaches(options).length > 0 && "Click a square to go there, or a combatant to aim at them.",
    ];
    fill(choices,
      why,
      h("div", { class: "fields pickers" }, able.length > 1 && chooser(able, actor), aimer(options)),
      who && menu([...options, ...turning(options, who)], replay, control),
      notOnOffer(unavailable.filter(({ reason }) => reason !== "answer_first")),
      h("p", { class: "quiet" }, hints.filter(Boolean).join(" ")));
  }

  function chooser(able, actor) {
    const list = select(able.map((id) => [id, replay.name(id)]), {
      onchange() {
        chosenActor = list.value;
        refresh();
      },
    });
    list.value = actor;
    return field("Act as", list);
  }

  /** Tokens in a crowd are too small to tap, and the keyboard cannot reach them. */
  function aimer(options) {
    const { combatants } = replay.latest;
    const aims = new Set(options.flatMap(aimsOf));
    const crowd = options.some((option) => option.more_targets);
    if (!crowd && (aims.size < 2 || combatants.size <= NAMED)) return null;
    const targets = [...combatants.values()].filter((who) => (crowd ? who.present : aims.has(who.id)));
    const list = select([["", "Choose…"], ...targets.map((who) => [who.id, who.name])], {
      onchange: () => list.value && pick(replay.latest.combatants.get(list.value).position, list.value),
    });
    return field("Aim at", list);
  }

  replay.watch(["events"], refresh);
  replay.watch(["cursor"], () => {
    if (replay.inThePast) vote.clear();
    vote.element.hidden = replay.inThePast;
    past.hidden = !replay.inThePast;
  });
  return { element, actor: nextActor };
}
