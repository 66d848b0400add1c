// Finds a fight. The search is in the address, so it can be bookmarked, and Back returns to it.

import { fightLink } from "./addresses.js";
import { call, fightPath } from "./api.js";
import { attempt, button, field, fill, h, notice, own, select, tag } from "./dom.js";
import { invitation } from "./invitation.js";
import { STATUSES, counted, day, lineup } from "./words.js";

const MINUTE_MS = 60_000;

export async function searchPage(query, visitor, signal) {
  const [{ rulesets }, demo] = await Promise.all([
    call("v1/rulesets", { signal }),
    visitor.demo && call(fightPath(visitor.demo), { signal }),
  ]);
  const any = ["", "Any"];
  const controls = {
    q: h("input", { type: "search", placeholder: "A name or a match number" }),
    label: h("input", { placeholder: "match:1234" }),
    ruleset: select([any, ...rulesets.map(({ name }) => [name, name])]),
    status: select([any, ...Object.entries(STATUSES)]),
    since: h("input", { type: "datetime-local" }),
    until: h("input", { type: "datetime-local" }),
  };
  for (const [name, control] of Object.entries(controls)) control.value = query.get(name) ?? "";
  const results = h("div", { class: "stack" });
  const status = h("p", { class: "quiet", role: "status" });
  let newest;

  async function search(event) {
    event?.preventDefault();
    const given = Object.entries(controls).map(([name, { value }]) => [name, value.trim()]).filter(([, value]) => value);
    if (event) history.replaceState(null, "", given.length ? `#/?${new URLSearchParams(given)}` : "#/");
    const [list, footer] = [h("ul", { class: "results card", "aria-label": "Fights" }), h("div")];
    newest = list;
    fill(status, "Searching…");

    async function more(cursor) {
      const query = { ...filters(Object.fromEntries(given)), ...(cursor && { cursor }) };
      const found = await call("v1/encounters", { query, signal });
      if (newest !== list) return;
      const output = h("div");
      list.append(...found.encounters.map(result));
      const count = list.children.length;
      fill(footer, found.cursor && button("Show more", attempt(output, () => more(found.cursor))), output);
      fill(status, count ? `${counted(count, "fight")}${found.cursor ? " so far" : ""}, newest first` : nothing(given));
      if (!cursor) fill(results, count > 0 && list, footer);
    }

    await more().catch((error) => {
      if (newest !== list) return;
      fill(status);
      fill(results, notice("bad", error.message));
    });
  }

  search();
  document.title = "Find a fight · Tussle";
  const onchange = (event) => event.target.type === "select-one" && search(event);
  const element = h("main", { class: "sheet stack" },
    demo && invitation(demo.id, Object.values(demo.combatants),
      h("a", { class: "button", href: fightLink(demo.id) }, "Watch the replay")),
    h("h1", null, "Find a fight"),
    h("form", { class: "stack", role: "search", onsubmit: search, onchange },
      h("div", { class: "query" }, field("Name, label or id", controls.q), h("button", { class: "primary" }, "Search")),
      h("div", { class: "fields" },
        field("Label", controls.label), field("Ruleset", controls.ruleset), field("Status", controls.status),
        field("Started from", controls.since), field("Started until", controls.until))),
    status, results);
  return { element };
}

/** The form's times are local, and to the minute. */
function filters({ since, until, label, ...rest }) {
  return {
    ...rest,
    ...(label && { label: label.replace(/\s*:\s*/, ":") }),
    ...(since && { since: Math.max(0, Date.parse(since)) }),
    ...(until && { until: Math.max(0, Date.parse(until) + MINUTE_MS - 1) }),
  };
}

const nothing = (given) => given.length
  ? "No fight matches. Give a whole name or one whole word of it, or use fewer filters."
  : "There are no fights yet.";

function result({ id, combatants, status, ruleset, created_at: at, labels, winner, notes, forked_from: origin }) {
  const winners = combatants.find((who) => who.id === winner)?.name ?? winner;
  return h("li", null, h("a", { href: fightLink(id) },
    h("b", null, own(lineup(combatants))),
    h("span", { class: "quiet" }, day(at)),
    h("span", { class: "facts" },
      tag(STATUSES[status], status),
      winner && h("span", null, "Won by ", own(winners)),
      h("span", null, `${ruleset} rules`),
      h("span", null, "Fight ", own(id)),
      origin && tag("Copy", "warn"),
      notes > 0 && tag(counted(notes, "ruling"), "info"),
      Object.entries(labels).map(([label, value]) => tag(own(`${label}: ${value}`))))));
}
