// A game master's windows: links to hand out, a newcomer, conditions, damage and healing.

import { joinLink } from "./addresses.js";
import { ownPath, send } from "./api.js";
import { display, modal } from "./dialogs.js";
import { attempt, button, copyButton, field, fill, h, own, reoffer, select } from "./dom.js";
import { conditions } from "./fold.js";
import { issueToken, onlyHere } from "./matches.js";
import { previewer } from "./previews.js";
import { freeSquare, recruitFields } from "./recruits.js";
import { seats } from "./seats.js";
import { poolName, words } from "./words.js";

const CHOOSE = ["", "Choose…"];
const TOOLS = {
  "Hand out links": links, "Add a combatant": newcomer, "Give a condition": condition, "Lift a condition": lifting,
  "Deal damage": damage, "Heal": healing,
};

export const tools = (replay, asking) => replay.latest.status !== "ended" &&
  h("div", { class: "tools" }, Object.entries(TOOLS).map(([title, tool]) => button(title, () => tool(title, replay, asking))));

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

/** An edit of one combatant, with a preview. `onTarget` gets the combatant, and `onConditions` those that it can be given. */
function personalEdit(title, replay, asking, { fields, more, command, onTarget, onConditions }) {
  const target = select([CHOOSE, ...present(replay).map((who) => [who.id, who.name])], { required: true });
  const preview = previewer(replay, asking, onConditions);
  const whole = () => ({ target: target.value, ...command() });
  const form = edit(title, replay, asking, whole, h("div", { class: "fields" }, field("Combatant", target), fields), more, preview.element);
  form.oninput = (event) => {
    if (event.target === target && target.value) onTarget?.(replay.latest.combatants.get(target.value));
    preview.show(target.value && (onConditions || form.checkValidity()) && whole(), form.checkValidity());
  };
}

const amountField = () => h("input", { type: "number", min: 0, required: true });
const named = (names) => [CHOOSE, ...[...new Set(names)].filter(Boolean).map((name) => [name, words(name)])];

function damage(title, replay, asking) {
  const [amount, direct] = [amountField(), h("input", { type: "checkbox" })];
  personalEdit(title, replay, asking, {
    fields: field("Amount", amount),
    more: h("label", { class: "check" }, direct, "Ignore armour"),
    command: () => ({ action: "damage", amount: amount.valueAsNumber, ...(direct.checked && { direct: true }) }),
  });
}

function healing(title, replay, asking) {
  const [amount, pool] = [amountField(), select([])];
  personalEdit(title, replay, asking, {
    fields: [field("Amount", amount), field("Of", pool)],
    command: () => ({ action: "heal", amount: amount.valueAsNumber, pool: pool.value }),
    onTarget: ({ full }) => reoffer(pool, Object.keys(full).filter((name) => full[name]).map((name) => [name, poolName(name)])),
  });
}

function condition(title, replay, asking) {
  const meaning = h("p", { class: "quiet" });
  const name = select([CHOOSE], { required: true, onchange: () => fill(meaning, replay.meaningOf(name.value)) });
  const length = h("input", { type: "number", min: 1, placeholder: "Until it is lifted" });
  const unit = select([["turns", "Its own turns"], ["rounds", "Rounds"]]);
  personalEdit(title, replay, asking, {
    fields: [field("Condition", name), field("For", length), field("Counted in", unit)],
    more: meaning,
    command: () => ({ action: "set_condition", condition: name.value || undefined, ...(length.value && { [unit.value]: length.valueAsNumber }) }),
    onConditions: (names) => reoffer(name, named([...names, name.value])),
  });
}

function lifting(title, replay, asking) {
  const name = select([CHOOSE], { required: true });
  personalEdit(title, replay, asking, {
    fields: field("Condition", name),
    command: () => ({ action: "clear_condition", condition: name.value }),
    onTarget: (who) => reoffer(name, named(conditions(replay.latest, who, replay.machines))),
  });
}

function newcomer(title, replay, asking) {
  const { events, latest, created, teams } = replay;
  const entrants = events.flatMap(({ type, data }) => (type === "created" ? data.combatants : type === "joined" ? data.combatant : []));
  const known = [...new Map(entrants.map((who) => [JSON.stringify([who.sheet, who.knows]), who]).reverse()).values()].reverse();
  const like = Math.max(0, known.findIndex((who) => who.team === teams.at(-1)));
  const recruit = recruitFields(known, created.ruleset, { like, autopilot: true }, { ...asking, path: ownPath(replay.id, "characters") });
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
