// Deciding a finished fight again under other house rules.

import { fightLink } from "./addresses.js";
import { call, fightPath } from "./api.js";
import { answeredForm, h, notice, section } from "./dom.js";
import { houseRuleField } from "./house-rules.js";
import { counted, plainly } from "./words.js";

export function redeciding(replay, restored) {
  const recorded = replay.created.house_rules ?? {};
  const inputs = replay.rules.house_rules.map((rule) =>
    houseRuleField(rule, rule.name in recorded ? recorded[rule.name] : rule.default));
  const output = h("div", { class: "stack", "aria-live": "polite" });
  async function work() {
    const changed = inputs.filter((input) => input.changed());
    if (!changed.length) throw new Error("Change at least one house rule first.");
    const body = { options: Object.fromEntries(changed.map(({ name, read }) => [name, read()])), outcomes_only: true };
    return difference(replay.id, await restored(() => call(fightPath(replay.id, "/redecisions"), { body })));
  }
  const form = answeredForm(output, work,
    h("div", { class: "fields house-rules" }, inputs.map((input) => input.element)),
    h("div", { class: "actions" }, h("button", { class: "primary" }, "Decide it again")));
  const wait = h("p", { class: "quiet" }, "This needs the dice, which are secret until the fight ends.");
  replay.watch(["events"], () => {
    wait.hidden = replay.latest.status === "ended";
    form.hidden = !wait.hidden;
  });
  return inputs.length > 0 && section("Under other house rules",
    h("p", null, "The same commands and the same dice, up to the first thing that would have turned out otherwise."),
    wait, form, output);
}

function difference(id, { seq, summary, recorded, redecided, refused, passed }) {
  function column(title, { lines }, otherwise) {
    const items = lines.filter(({ type }) => type !== "clock").map((line) => h("li", null, line.text));
    return h("figure", { class: "card" },
      h("figcaption", null, title), items.length ? h("ul", { class: "listed" }, items) : h("p", null, otherwise));
  }
  return [
    notice(seq ? "warn" : "good",
      h("p", null, plainly(summary), " ", seq && h("a", { href: fightLink(id, seq) }, `Go to event ${seq}`)),
      passed > 0 && h("p", { class: "quiet" }, `Only the numbers changed in ${counted(passed, seq ? "earlier event" : "event")}.`)),
    seq && h("div", { class: "pair" },
      column("What happened", recorded, "Nothing more."),
      column("What would have happened", redecided, plainly(refused ?? "Nothing more."))),
  ];
}
