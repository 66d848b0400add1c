// Someone whom a game master puts into a fight: who it is, who plays it, and where there is room.

import { characterSlot } from "./characters.js";
import { field, h, select } from "./dom.js";

const PASTED = "pasted";

/** `known` are combatants whose sheets can be used again. `reading` says how a pasted one is read. */
export function recruitFields(known, ruleset, { name, like = 0, autopilot }, reading) {
  const called = h("input", { required: true, value: name, autocomplete: "off" });
  const kind = select([...known.map((who, n) => [n, `Like ${who.name}`]), [PASTED, "Paste or upload a sheet"]], { onchange: show });
  const player = select([["", "A person"], ["autopilot", "The autopilot"]]);
  const slot = characterSlot("Its sheet", () => ruleset, () => (called.value ||= slot.character()?.name ?? ""), reading);
  [kind.value, player.value] = [like, autopilot ? "autopilot" : ""];

  function show() {
    slot.element.hidden = kind.value !== PASTED;
  }

  show();
  return {
    element: h("div", { class: "stack" },
      h("div", { class: "fields" }, field("Name", called, { class: "field wide" }), field("Character", kind), field("Played by", player)), slot.element),

    /** `taken` are the ids that others have. */
    read(taken) {
      const model = kind.value === PASTED ? slot.character()?.combatant : known[kind.value];
      const name = called.value.trim();
      if (!model || !name) throw new Error(name ? `${name} has no sheet that can be read.` : "Everyone needs a name.");
      const stem = [...name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "_")].slice(0, 40).join("");
      let id = stem;
      for (let n = 2; taken.includes(id); n++) id = `${stem}_${n}`;
      const { sheet, knows, carry, full, meta } = model;
      return { id, name, sheet, knows, carry, full, meta, autopilot: Boolean(player.value) };
    },
  };
}

const FARTHEST = 30;

/** The nearest square that is in bounds and not `taken`. It looks along the column first, so that sides form ranks. */
export function freeSquare([x, y], taken, bounds) {
  const used = new Set(taken.map(String));
  const inside = (square) => !bounds || square.every((n, axis) => (n - bounds[0][axis]) * (n - bounds[1][axis]) <= 0);
  const steps = Array.from({ length: 2 * FARTHEST + 1 }, (_, n) => (n % 2 ? (n + 1) / 2 : -n / 2));
  const distance = ([dx, dy]) => 3 * Math.abs(dx) + Math.abs(dy);
  return steps.flatMap((dx) => steps.map((dy) => [dx, dy])).sort((one, other) => distance(one) - distance(other))
    .map(([dx, dy]) => [x + dx, y + dy]).find((square) => inside(square) && !used.has(String(square))) ?? [x, y];
}
