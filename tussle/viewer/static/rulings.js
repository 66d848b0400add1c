// A moderator's notes and corrections.

import { fightLink } from "./addresses.js";
import { call, fightPath, randomWord } from "./api.js";
import { attempt, field, fill, h, notice, section, select } from "./dom.js";
import { day, instant, poolName, words } from "./words.js";

export function rulings(replay) {
  const past = h("div");
  const output = h("div", { "aria-live": "polite" });
  const author = h("input", { required: true, autocomplete: "name", value: localStorage.getItem("author") });
  const reason = h("textarea", { required: true, rows: 4 });
  const [about, aboutText] = [h("input", { type: "checkbox", checked: true }), h("span")];
  const correction = correctionFields(replay);
  const submit = h("button", { class: "primary" }, "Add the note");
  const corrects = h("input", {
    type: "checkbox",
    onchange() {
      correction.element.hidden = !corrects.checked;
      fill(submit, corrects.checked ? "Add the correction" : "Add the note");
    },
  });
  // Sending the same form again after a lost reply must not add it twice.
  let unanswered = {};

  const onsubmit = attempt(output, async () => {
    const body = {
      action: corrects.checked ? "correct" : "note",
      author: author.value.trim(),
      reason: reason.value.trim(),
      ...(about.checked && { about: replay.seq }),
      ...(corrects.checked && correction.read()),
    };
    if (!body.author || !body.reason) throw new Error("Give your name and a reason.");
    if (unanswered.text !== JSON.stringify(body)) unanswered = { text: JSON.stringify(body), key: randomWord(16) };
    await call(fightPath(replay.id, "/commands"), { body, headers: { "Idempotency-Key": unanswered.key } });
    localStorage.setItem("author", body.author);
    unanswered = {};
    reason.value = "";
    fill(output, notice("good", "It is in the record now."));
  });

  replay.watch(["cursor"], () => fill(aboutText, `About event ${replay.seq}`));
  replay.watch(["events"], () => {
    const notes = replay.lines.filter((line) => line.type === "note");
    fill(past, notes.length > 0 && section("So far", h("ul", { class: "listed" }, notes.map(({ seq, at, text }) =>
      h("li", null, h("a", { href: fightLink(replay.id, seq) }, day(at)), " ", text)))));
  });

  return {
    element: [past, section("Add a note or a correction",
      h("p", null, "It becomes part of the record for good, and players can read it once the fight has ended."),
      h("form", { class: "stack", onsubmit },
        field("Your name", author, { class: "field narrow" }),
        field("Reason", reason),
        h("label", { class: "check" }, about, aboutText),
        h("label", { class: "check" }, corrects, "Also correct the outcome"),
        correction.element,
        h("div", { class: "actions" }, submit)),
      output)],

    /** A refusal is in no bundle, so a note is how it reaches the player. */
    quote({ seq, at, text }) {
      replay.seek(seq);
      reason.value = `${text} (Arrived ${instant(at)}.)`;
      reason.focus();
    },
  };
}

function correctionFields(replay) {
  const everyone = [...replay.latest.combatants.values()];
  const unchanged = ["", "No change"];
  const teams = new Set(everyone.map((who) => who.team));
  const winner = select([unchanged, ...[...teams].map((team) => [team, replay.name(team)])]);
  const target = select([["", "Nobody"], ...everyone.map((who) => [who.id, who.name])]);
  const states = Object.entries(replay.machines).filter(([name]) => name !== "hold").flatMap(([, all]) => all);
  const condition = select([unchanged, ...states.map((state) => [state, words(state)])]);
  const pools = [...new Set(everyone.flatMap((who) => Object.keys(who.pools)))]
    .map((pool) => [pool, h("input", { type: "number", placeholder: "No change" })]);

  function read() {
    const set = pools.filter(([, input]) => input.value).map(([pool, input]) => [pool, input.valueAsNumber]);
    const personal = set.length > 0 || condition.value !== "";
    if (personal && !target.value) throw new Error("Choose the combatant to correct.");
    if (!personal && !winner.value) throw new Error("Choose a winner, or what to change about a combatant.");
    return {
      ...(winner.value && { winner: winner.value }),
      ...(personal && { target: target.value }),
      ...(condition.value && { condition: condition.value }),
      ...(set.length && { pools: Object.fromEntries(set) }),
    };
  }

  const element = h("div", { class: "fields", hidden: true },
    field("Winner", winner), field("Combatant", target), field("Condition", condition),
    pools.map(([pool, input]) => field(`Set ${poolName(pool)} to`, input)));
  return { element, read };
}
