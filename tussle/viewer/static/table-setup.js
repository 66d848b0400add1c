// A game master's table: any number of sides, and any number on each.

import { attempt, button, field, h, select } from "./dom.js";
import { freeSquare, recruitFields } from "./recruits.js";

const SIDES = ["Blue", "Orange", "Purple", "Green", "Pink", "Gold"];
const TURNS = [["ordered", "One after another"], ["simultaneous", "Everyone at once"]];

/** It begins with the combatants of `base`, and keeps its rules and its field. `start` gets the setup. */
export function tableSetup(base, start) {
  const known = base.combatants;
  const [list, output] = [h("div", { class: "stack" }), h("div")];
  const turns = select(TURNS);
  const [sides, copies] = [[], known.map(() => 1)];
  turns.value = base.options?.turns === "simultaneous" ? "simultaneous" : "ordered";

  function addSide(members = []) {
    const name = h("input", { required: true, value: members[0]?.team ?? SIDES[sides.length] ?? `Side ${sides.length + 1}` });
    const side = { name, recruits: new Set(), home: members[0]?.position ?? [3 * sides.length, 0] };
    const more = button("Add a combatant", () => addRecruit(), { class: "link" });
    function addRecruit(who) {
      const like = known.indexOf(who ?? members[0] ?? known[0]);
      const given = { name: who?.name ?? `${known[like].name} ${++copies[like]}`, like, autopilot: who?.autopilot };
      const recruit = { ...recruitFields(known, base.ruleset, given), position: who?.position };
      const element = h("div", { class: "recruit" }, recruit.element,
        button("Remove", () => side.recruits.delete(recruit) && element.remove(), { class: "link" }));
      side.recruits.add(recruit);
      more.before(element);
    }
    list.append(h("fieldset", { class: ["card stack muster", `team-${sides.length % 8}`], "aria-label": `Side ${sides.length + 1}` },
      field("Side", name, { class: "field narrow" }), more));
    sides.push(side);
    for (const who of members.length ? members : [undefined]) addRecruit(who);
  }

  function setup() {
    const { order, ...options } = base.options ?? {};
    const manned = sides.filter((side) => side.recruits.size);
    if (new Set(manned.map(({ name }) => name.value.trim())).size < Math.max(2, manned.length)) {
      throw new Error("A fight needs at least two sides, each with a name of its own.");
    }
    const taken = [...known.map((who) => who.position), ...(options.obstacles ?? []), ...Object.values(options.terrain ?? {}).flat()];
    const combatants = [];
    for (const { name, recruits, home } of manned) {
      for (const recruit of recruits) {
        const position = recruit.position ?? freeSquare(home, taken.filter(Boolean), options.bounds);
        taken.push(position);
        combatants.push({ ...recruit.read(combatants.map(({ id }) => id)), team: name.value.trim(), position });
      }
    }
    return { ...base, combatants, options: { ...options, turns: turns.value } };
  }

  for (const members of Map.groupBy(known, (who) => who.team ?? who.id).values()) addSide(members);
  return h("form", { class: "stack", "aria-label": "Your table", onsubmit: attempt(output, () => start(setup())) },
    list,
    h("div", { class: "actions" }, button("Add a side", () => addSide(), { class: "link" })),
    field("Turns", turns, { class: "field narrow" }),
    h("div", { class: "actions" }, h("button", { class: "primary" }, "Open the table")),
    output);
}
