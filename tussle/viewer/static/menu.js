// Options as a menu: the best variant of each action, with the others a click away.

import { button, h, tag } from "./dom.js";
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

/** `offer(option, content)` makes an option's control. With `unfolded`, every variant is shown. */
export function menu(options, { combatants }, offer, unfolded) {
  function needs({ command }) {
    const { pools, full } = combatants.get(command.target ?? command.actor);
    const [main] = Object.keys(pools);
    return 1 - pools[main] / full[main];
  }
  const control = (option, told) => offer(option, described(option, told));
  const byAction = Map.groupBy(options, (option) => option.kind ?? option.command.action);
  const actions = [...byAction.values()].map((variants) => variants.toSorted(better(needs)));
  // An action that belongs to no group is given its own name as one.
  const groupOf = ({ friendly, helps, group, command }) =>
    (friendly && !helps ? "at_a_friend" : group !== command.action && group);
  const groups = Map.groupBy(actions, ([best]) => groupOf(best));
  return [...groups].map(([group, members], n) => [
    groups.size > 1 && (group || n > 0) && h("h3", null, label(group || "other")),
    h("div", { class: "options" }, members.map((variants) =>
      unfolded ? variants.map((option) => control(option)) : folded(variants, control))),
  ]);
}

function described({ label: text, description, odds, cost, uses = {}, cooldown, behind }, told) {
  // An answer that its ruleset does not describe has a cost of 0, whatever it really costs.
  const spent = [
    cost ? counted(cost, "action") : description && "no action",
    ...Object.entries(uses).map(([name, count]) => `${count} ${words(name)}`),
  ].filter(Boolean);
  return [
    h("span", { class: "what" }, capital(text), behind && [" ", tag("From behind", "good")]), " ",
    odds && h("b", null, percent(odds.chance)), " ",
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
  h("details", { class: "unavailable" },
    h("summary", null, `Not possible now (${unavailable.length})`),
    h("ul", { "aria-label": "Not possible now" }, unavailable.map(({ action, detail }) =>
      h("li", null, h("b", null, capital(words(action))), " ", plainly(detail)))));

/** The open-ended squares of the options, each as `{from, squares}`. */
export const reaches = (options) =>
  options.flatMap(({ range }) => SQUARE_FIELDS.map((name) => range?.[name])).filter(Boolean);

export const aimedAt = (options, id) =>
  options.filter(({ command }) => [command.target, command.into, ...(command.targets ?? [])].includes(id));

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
  return Object.entries(WAYS).filter(([, step]) => step.join() !== facing.join())
    .map(([name, step]) => turn(position.map((n, axis) => n + step[axis]), name));
}
