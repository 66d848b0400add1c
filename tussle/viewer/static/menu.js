// Options as a menu: the best variant of each action, with the others a click away.

import { button, h, tag } from "./dom.js";
import { health } from "./fold.js";
import { WAYS, capital, counted, label, percent, plainly, words } from "./words.js";

const SQUARE_FIELDS = ["to", "then_to", "onto"];

// A contest against a secret sheet has no odds. It counts as even, so that a long shot does not hide it.
const chance = ({ odds }) => odds?.chance ?? 0.5;

const misaimed = ({ friendly, helps }) => Boolean(friendly) !== Boolean(helps);

/** Harm at an enemy and help at a friend, then for whoever `needs` it most, the likeliest, the cheapest. */
const better = (needs) => (one, other) =>
  misaimed(one) - misaimed(other) ||
  (one.helps && needs(other) - needs(one)) ||
  chance(other) - chance(one) ||
  (one.cost ?? 0) - (other.cost ?? 0);

const LATE = ["turn", "pass"];

/** The game's own actions come first, then what is aimed, moving and the rest. Answers stay in the order of their prompt. */
function rank({ command, kind }, { actions = {} } = {}) {
  if (!command.prompt && Object.hasOwn(actions, command.action)) return -1;
  if (command.prompt || command.target || command.targets || command.onto) return 0;
  return command.action === "move" && !kind ? 1 : 3 + LATE.indexOf(kind ?? command.action);
}

/**
 * `offer(option, content)` makes an option's control. With `unfolded`, every variant is shown. Harm to a friend
 * is folded away, unless the reader has `aimed` at that friend.
 */
export function menu(options, { latest: { combatants }, created: { content } }, offer, { unfolded, aimed } = {}) {
  const needs = ({ command }) => 1 - health(combatants.get(command.target ?? command.actor));
  const control = (option, told) => offer(option, described(option, told));
  const listed = (members) => h("div", { class: "options" }, members.map((variants) =>
    (unfolded ? variants.map((option) => control(option)) : folded(variants, control))));
  const byAction = Map.groupBy(options, (option) => option.kind ?? option.command.action);
  const actions = [...byAction.values()].map((variants) => variants.toSorted(better(needs)))
    .sort(([one], [other]) => rank(one, content) - rank(other, content));
  const unkind = aimed ? [] : actions.filter(([{ friendly, helps }]) => friendly && !helps);
  // An action that belongs to no group is given its own name as one.
  const groups = Map.groupBy(actions.filter((each) => !unkind.includes(each)), ([{ group, command }]) => group !== command.action && group);
  return [
    [...groups].map(([group, members], n) => [groups.size > 1 && (group || n > 0) && h("h3", null, label(group || "other")), listed(members)]),
    unkind.length > 0 && h("details", { class: "aside" }, h("summary", null, `At a friend (${unkind.length})`), listed(unkind)),
  ];
}

function described({ label: text, description, odds, cost, uses = {}, cooldown, behind }, told) {
  // An answer that its ruleset does not describe has a cost of 0, whatever it really costs.
  const spent = [
    cost ? counted(cost, "action") : description && "no action",
    ...Object.entries(uses).map(([name, count]) => `${count} ${words(name)}`),
  ].filter(Boolean);
  return [
    h("span", { class: "what" }, capital(text), behind && [" ", tag("From behind", "good")]), " ",
    odds && odds.chance < 1 && h("b", null, percent(odds.chance)), " ",
    h("small", null,
      description && description !== told && h("span", null, description), " ",
      spent.length > 0 && h("i", null, `Costs ${spent.join(" and ")}.`), " ",
      cooldown > 0 && h("i", null, `Then not for ${counted(cooldown, "turn")}.`)),
  ];
}

function folded([best, ...rest], control) {
  if (!rest.length) return control(best);
  const others = h("div", { class: "variants", hidden: true }, rest.map((each) => control(each, best.description)));
  const toggle = ({ currentTarget }) => {
    others.hidden = !others.hidden;
    currentTarget.setAttribute("aria-expanded", String(!others.hidden));
  };
  const more = counted(rest.length, "other way");
  const about = { "aria-expanded": "false", "aria-label": `${more} to ${words(best.kind ?? best.command.action)}` };
  return [h("div", { class: "split" }, control(best), button(more, toggle, about)), others];
}

export const notOnOffer = (unavailable) => unavailable.length > 0 &&
  h("details", { class: "aside unavailable" },
    h("summary", null, `Not possible now (${unavailable.length})`),
    h("ul", { "aria-label": "Not possible now" }, unavailable.map(({ action, detail }) =>
      h("li", null, h("b", null, capital(words(action))), " ", plainly(detail)))));

/** The open-ended squares of the options, each as `{from, squares}`. */
export const reaches = (options) =>
  options.flatMap(({ range }) => SQUARE_FIELDS.map((name) => range?.[name])).filter(Boolean);

export const aimsOf = ({ command }) => [command.target, command.into, ...(command.targets ?? [])].filter(Boolean);

/** The options list only a sample of squares. Those that are made here for another square are `unchecked`. */
export function leadingTo(options, square) {
  const written = (at) => `[${at.join(", ")}]`;
  const found = new Map();
  for (const option of options) {
    for (const name of SQUARE_FIELDS.filter((each) => option.command[each])) {
      const [sampled, reach] = [option.command[name], option.range?.[name]];
      const command = { ...option.command, [name]: square };
      const key = JSON.stringify(command);
      if (written(sampled) === written(square)) {
        found.set(key, option);
      } else if (!found.has(key) && reach?.from.every((n, axis) => Math.abs(n - square[axis]) <= reach.squares)) {
        const text = option.label.replace(written(sampled), written(square));
        found.set(key, { ...option, command, label: text, unchecked: true });
      }
    }
  }
  return [...found.values()];
}

/** Ways to turn on the spot, which the options do not list. With a `square`, only the one towards it. */
export function turning(options, { position, facing }, square) {
  const move = options.find(({ command }) => command.action === "move");
  if (!move || !facing) return [];
  const turn = (face, text) => ({
    command: { ...move.command, to: position, face },
    label: `turn to face ${text}`, cost: move.cost, group: "move", kind: "turn",
    description: "Stay on this square, and look that way.",
  });
  if (square) return square.join() === position.join() ? [] : [{ ...turn(square, `[${square.join(", ")}]`), unchecked: true }];
  // Turning right round comes first.
  const ahead = ([x, y]) => (x * facing[0] + y * facing[1]) / Math.hypot(x, y);
  return Object.entries(WAYS).filter(([, step]) => step.join() !== facing.join())
    .sort(([, one], [, other]) => ahead(one) - ahead(other))
    .map(([name, step]) => turn(position.map((n, axis) => n + step[axis]), name));
}
