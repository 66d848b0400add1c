// Trying a fight another way: playing on in a copy, or deciding it again under other house rules.

import { fightLink } from "./addresses.js";
import { call, fightPath } from "./api.js";
import { attempt, button, field, fill, h, notice, section, select } from "./dom.js";
import { playCopy } from "./forks.js";
import { capital, words } from "./words.js";

export function forking(replay) {
  const [choice, output] = [h("blockquote"), h("div")];
  const teams = new Set([...replay.latest.combatants.values()].map((who) => who.team));
  const side = select([["", "Everyone"], ...[...teams].map((team) =>
    [team, `${replay.name(team)}, against the autopilot`])]);
  const commandAtCursor = () =>
    replay.lines.findLast((line) => line.seq <= replay.seq && line.type === "command");
  const from = (version) => attempt(output, () => playCopy(replay.id, version(), side.value));
  const redo = button("Make this choice again", from(() => commandAtCursor().seq - 1), { class: "primary" });

  replay.watch(["cursor"], () => {
    const line = commandAtCursor();
    redo.hidden = !line;
    fill(choice, line ? `Event ${line.seq}. ${line.text}` : "The start of the fight.");
  });

  return section("Play on in a copy",
    h("p", null, "Choose an event in the timeline. The copy has fresh dice from there on, and this fight stays as it is."),
    choice,
    field("You play", side, { class: "field narrow" }),
    h("div", { class: "actions" }, redo, button("Play on after it", from(() => replay.seq))),
    output);
}

export function redeciding(replay, defaults) {
  const recorded = { ...defaults, ...replay.created.house_rules };
  const inputs = Object.entries(recorded).map(([name, value]) => houseRule(name, value));
  const output = h("div", { class: "stack", "aria-live": "polite" });
  const onsubmit = attempt(output, async () => {
    const changed = inputs.map(({ name, read }) => [name, read()])
      .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(recorded[name]));
    if (!changed.length) throw new Error("Change at least one house rule first.");
    const body = { options: Object.fromEntries(changed) };
    fill(output, difference(replay.id, await call(fightPath(replay.id, "/redecisions"), { body })));
    output.scrollIntoView({ block: "nearest" });
  });
  const form = h("form", { class: "stack", onsubmit },
    h("div", { class: "fields" }, inputs.map((input) => input.element)),
    h("div", { class: "actions" }, h("button", { class: "primary" }, "Decide it again")));
  const wait = h("p", { class: "quiet" }, "This needs the dice, which are secret until the fight ends.");
  replay.watch(["events"], () => {
    wait.hidden = replay.latest.status === "ended";
    form.hidden = !wait.hidden;
  });
  return inputs.length > 0 && section("Under other house rules",
    h("p", null, "The same commands and the same dice, up to the first thing that would have gone otherwise."),
    wait, form, output);
}

function houseRule(name, value) {
  const label = capital(words(name));
  if (typeof value === "boolean") {
    const box = h("input", { type: "checkbox", checked: value });
    return { name, element: h("label", { class: "check" }, box, label), read: () => box.checked };
  }
  const plain = typeof value === "string";
  const input = h("input", {
    type: typeof value === "number" ? "number" : "text", required: true,
    value: plain ? value : JSON.stringify(value),
  });
  function read() {
    if (input.type === "number") return input.valueAsNumber;
    try {
      return plain ? input.value.trim() : JSON.parse(input.value);
    } catch {
      throw new Error(`Write “${label}” in the same form as ${JSON.stringify(value)}.`);
    }
  }
  return { name, element: field(label, input), read };
}

function difference(id, { seq, summary, recorded, redecided, refused }) {
  const column = (title, { lines }, otherwise) => h("figure", { class: "card" },
    h("figcaption", null, title),
    lines.length ? h("ul", { class: "listed" }, lines.map((line) => h("li", null, line.text))) : h("p", null, otherwise));
  return [
    notice(seq ? "warn" : "good",
      h("p", null, summary, " ", seq && h("a", { href: fightLink(id, seq) }, `Go to event ${seq}`))),
    seq && h("div", { class: "pair" },
      column("What happened", recorded, "Nothing more."),
      column("What would have happened", redecided, refused ?? "Nothing more.")),
  ];
}
