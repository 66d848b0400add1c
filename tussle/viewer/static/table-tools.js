// A game master's windows: links to hand out, a newcomer, a condition and damage.

import { joinLink } from "./addresses.js";
import { ownPath, send } from "./api.js";
import { display, modal } from "./dialogs.js";
import { attempt, button, copyButton, field, fill, h, own, reoffer, select } from "./dom.js";
import { issueToken, onlyHere } from "./matches.js";
import { previewer } from "./previews.js";
import { freeSquare, recruitFields } from "./recruits.js";
import { seats } from "./seats.js";
import { words } from "./words.js";

const TOOLS = { "Hand out links": links, "Add a combatant": newcomer, "Give a condition": condition, "Deal damage": damage };

export const tools = (replay, asking) => replay.latest.status !== "ended" &&
  h("div", { class: "actions tools" }, Object.entries(TOOLS).map(([title, tool]) => button(title, () => tool(title, replay, asking))));

const present = (replay) => [...replay.latest.combatants.values()].filter((who) => who.present);

/** A new table's first job. It goes once the links have been made. */
export function linksReminder(replay, asking) {
  const element = h("section", { class: "invitation", "aria-label": "Invite the players" },
    h("p", null, h("b", null, "Your table is ready. "), "Each player needs a link. You can play anyone yourself."),
    button("Show the links", () => ((element.hidden = true), links("Links to hand out", replay, asking)), { class: "primary" }));
  replay.watch(["events"], () => {
    element.hidden = replay.latest.status === "ended" || Boolean(seats.get(replay.id)?.links);
  });
  return element;
}

function links(title, replay, asking) {
  function link(name, body) {
    const [key, place] = [JSON.stringify(body), h("div")];
    const show = (token) => fill(place, h("div", { class: "query" },
      h("input", { readonly: true, value: joinLink(replay.id, token), "aria-label": `Link for ${name}` }),
      copyButton(joinLink(replay.id, token))));
    const make = attempt(place, async () => {
      const token = seats.get(replay.id).links?.[key] ?? await issueToken(replay.id, body, asking);
      seats.note(replay.id, { links: { ...seats.get(replay.id).links, [key]: token } });
      show(token);
    });
    return { make, element: h("div", { class: "field" }, h("span", null, own(name)), place) };
  }
  const players = present(replay).filter((who) => !who.autopilot);
  const all = [...players.map((who) => link(who.name, { role: "player", combatants: [who.id] })), link("Spectators", { role: "spectator" })];
  const dialog = display(title, h("p", { class: "quiet" }, "Whoever opens a link plays that combatant, or watches. ", onlyHere()), all.map((each) => each.element));
  // One at a time, since a token may send only so many requests in a second.
  all.reduce((before, { make }) => before.then(() => dialog.open && make()), Promise.resolve());
}

/** Each of these windows has a required field that begins empty, so no second click can send it. */
function edit(title, replay, asking, command, ...fields) {
  const output = h("div");
  const onsubmit = attempt(output, async () => {
    await send(replay.id, command(), asking);
    dialog.close();
  });
  const form = h("form", { class: "stack", onsubmit }, fields, output,
    h("div", { class: "actions" }, button("Cancel", () => dialog.close()), h("button", { class: "primary" }, title)));
  const dialog = modal(title, form);
  return form;
}

const targets = (replay) => select([["", "Choose…"], ...present(replay).map((who) => [who.id, who.name])], { required: true });

function damage(title, replay, asking) {
  const [target, amount] = [targets(replay), h("input", { type: "number", min: 0, required: true })];
  const direct = h("input", { type: "checkbox" });
  const preview = previewer(replay, asking);
  const command = () => ({ action: "damage", target: target.value, amount: amount.valueAsNumber, ...(direct.checked && { direct: true }) });
  const form = edit(title, replay, asking, command,
    h("div", { class: "fields" }, field("Combatant", target), field("Amount", amount)),
    h("label", { class: "check" }, direct, "Ignore armour"), preview.element);
  form.oninput = () => preview.show(form.checkValidity() && command(), form.checkValidity());
}

function condition(title, replay, asking) {
  const [target, name] = [targets(replay), select([["", "Choose…"]], { required: true })];
  const length = h("input", { type: "number", min: 1, placeholder: "Until it is lifted" });
  const unit = select([["turns", "Its own turns"], ["rounds", "Rounds"]]);
  const meaning = h("p", { class: "quiet" });
  const preview = previewer(replay, asking, (names) =>
    reoffer(name, [["", "Choose…"], ...[...new Set([...names, name.value])].filter(Boolean).map((each) => [each, words(each)])]));
  const command = () => ({
    action: "set_condition", target: target.value, condition: name.value || undefined,
    ...(length.value && { [unit.value]: length.valueAsNumber }),
  });
  const form = edit(title, replay, asking, command,
    h("div", { class: "fields" }, field("Combatant", target), field("Condition", name), field("For", length), field("Counted in", unit)),
    meaning, preview.element);
  form.oninput = () => {
    fill(meaning, replay.meaningOf(name.value));
    preview.show(target.value && command(), form.checkValidity());
  };
}

function newcomer(title, replay, asking) {
  const { events, latest, created, teams } = replay;
  const entrants = events.flatMap(({ type, data }) => (type === "created" ? data.combatants : type === "joined" ? data.combatant : []));
  const known = [...new Map(entrants.map((who) => [JSON.stringify([who.sheet, who.knows]), who]).reverse()).values()].reverse();
  const recruit = recruitFields(known, created.ruleset, { autopilot: true }, { ...asking, path: ownPath(replay.id, "characters") });
  const side = select([...teams.map((team) => [team, replay.name(team)]), ["", "A side of its own"]], { onchange: place });
  const square = [0, 1].map(() => h("input", { type: "number", required: true }));

  function place() {
    const friend = present(replay).find((who) => who.team === side.value) ?? present(replay).at(-1);
    const taken = [...present(replay).map((who) => who.position), ...latest.obstacles, ...latest.zones.flatMap((zone) => zone.squares)];
    freeSquare(friend?.position ?? [0, 0], taken, latest.bounds).forEach((n, axis) => (square[axis].value = n));
  }

  const command = () => ({
    action: "join",
    combatant: {
      ...recruit.read([...entrants.map(({ id }) => id), ...teams]),
      team: side.value || undefined, position: square.map((input) => input.valueAsNumber),
    },
  });
  side.value = teams.at(-1);
  place();
  edit(title, replay, asking, command, recruit.element,
    h("div", { class: "fields" }, field("Side", side, { class: "field wide" }), field("Column", square[0]), field("Row", square[1])));
}
