// Options as buttons: the best variant of each action, with the others a click away.

import { button, h } from "./dom.js";
import { capital, counted, label, percent, words } from "./words.js";

const SQUARE_FIELDS = ["to", "then_to", "onto"];

// A contest against a secret sheet has no odds. It counts as even, so that a long shot does not hide it.
const chance = ({ odds }) => odds?.chance ?? 0.5;

/** At an enemy before at a friend, then the likeliest, then the cheapest. */
const better = (one, other) =>
  Boolean(one.friendly) - Boolean(other.friendly) ||
  chance(other) - chance(one) ||
  (one.cost ?? 0) - (other.cost ?? 0);

/** `choose` gets the command of the option that is clicked. With `unfolded`, every variant is shown. */
export function menu(options, choose, unfolded) {
  const byAction = Map.groupBy(options, (option) => option.command.action);
  const actions = [...byAction.values()].map((variants) => variants.toSorted(better));
  // An action that belongs to no group is given its own name as one.
  const groupOf = ({ friendly, group, command }) => (friendly ? "at_a_friend" : group !== command.action && group);
  const groups = Map.groupBy(actions, ([best]) => groupOf(best));
  return [...groups].map(([group, members], n) => [
    groups.size > 1 && (group || n > 0) && h("h3", null, label(group || "other")),
    h("div", { class: "options" }, members.map((variants) =>
      unfolded ? variants.map((option) => choice(option, choose)) : folded(variants, choose))),
  ]);
}

function choice({ label: text, description, odds, cost, command }, choose, told) {
  // An answer that its ruleset does not describe has a cost of 0, whatever it really costs.
  const price = cost ? `Costs ${counted(cost, "action")}.` : description && "Costs no action.";
  return button([
    h("span", { class: "what" }, capital(text)), " ",
    odds && h("b", null, percent(odds.chance)), " ",
    h("small", null, description && description !== told && h("span", null, description), " ", price && h("i", null, price)),
  ], () => choose(command), { class: "option" });
}

function folded([best, ...rest], choose) {
  if (!rest.length) return choice(best, choose);
  const others = h("div", { class: "variants", hidden: true }, rest.map((each) => choice(each, choose, best.description)));
  const toggle = ({ currentTarget }) => {
    others.hidden = !others.hidden;
    currentTarget.setAttribute("aria-expanded", String(!others.hidden));
  };
  const more = counted(rest.length, "other way");
  const about = { "aria-expanded": "false", "aria-label": `${more} to ${words(best.command.action)}` };
  return [h("div", { class: "split" }, choice(best, choose), button(more, toggle, about)), others];
}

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
