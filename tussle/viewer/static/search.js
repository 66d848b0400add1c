// Finds a fight. The search is in the address, so it can be bookmarked, and Back returns to it.

import { fightLink } from "./addresses.js";
import { call } from "./api.js";
import { attempt, button, field, fill, h, notice, own, select, tag } from "./dom.js";
import { keptSeats } from "./signin.js";
import { starter } from "./start.js";
import { STATUSES, counted, day, lineup, unaccented } from "./words.js";

const MINUTE_MS = 60_000;

export async function searchPage(query, visitor, signal) {
  const any = ["", "Any"];
  const controls = {
    q: h("input", { type: "search", placeholder: "Ana Bo, or match 4711" }),
    label: h("input", { placeholder: "match:1234" }),
    ruleset: select([any, ...visitor.rulesets.map((name) => [name, name])]),
    status: select([any, ...Object.entries(STATUSES)]),
    since: h("input", { type: "datetime-local" }),
    until: h("input", { type: "datetime-local" }),
  };
  for (const [name, control] of Object.entries(controls)) control.value = query.get(name) ?? "";
  const copies = h("input", { type: "checkbox", checked: query.has("copies") });
  const results = h("div", { class: "stack" });
  const status = h("p", { class: "quiet", role: "status" });
  let newest;

  async function search(event) {
    event?.preventDefault();
    const given = Object.entries(controls).map(([name, { value }]) => [name, value.trim()]).filter(([, value]) => value);
    if (copies.checked) given.push(["copies", "yes"]);
    const sought = unaccented(controls.q.value).match(/[\p{L}\p{N}]+/gu) ?? [];
    const wanted = (who) => sought.some((word) => unaccented(who.name).includes(word));
    if (event) history.replaceState(null, "", given.length ? `#/?${new URLSearchParams(given)}` : "#/");
    const [list, footer] = [h("ul", { class: "results card", "aria-label": "Fights" }), h("div")];
    newest = list;
    fill(status, "Searching…");

    async function more(cursor) {
      const query = { ...filters(Object.fromEntries(given)), ...(cursor && { cursor }) };
      const found = await call("v1/encounters", { query, signal });
      if (newest !== list) return;
      const output = h("div");
      list.append(...found.encounters.map((fight) => result(fight, wanted)));
      const count = list.children.length;
      fill(footer, found.cursor && button(count ? "Show more" : "Search older fights", attempt(output, () => more(found.cursor))), output);
      fill(status, count ? `${counted(count, "fight")}${found.cursor ? " so far" : ""}, ${sought.length ? "best match" : "newest"} first` : nothing(given, found.cursor));
      fill(results, count > 0 && list, footer);
    }

    await more().catch((error) => {
      if (newest !== list) return;
      fill(status);
      fill(results, notice("bad", error.message));
    });
  }

  search();
  document.title = "Fights · Tussle";
  const onchange = (event) => ["select-one", "checkbox"].includes(event.target.type) && search(event);
  const element = h("main", { class: "sheet stack" },
    visitor.role === "master" && (await starter(signal)),
    keptSeats(),
    h("div", { class: "masthead" },
      h("h1", null, "Find a fight"), visitor.demo && h("a", { href: fightLink(visitor.demo) }, "Watch the example replay")),
    h("form", { class: "stack", role: "search", onsubmit: search, onchange },
      h("div", { class: "query" }, field("Name, label or id", controls.q), h("button", { class: "primary" }, "Search")),
      h("div", { class: "fields" },
        field("Label", controls.label), field("Ruleset", controls.ruleset), field("Status", controls.status),
        field("Started from", controls.since), field("Started until", controls.until)),
      h("label", { class: "check" }, copies, "Include copies made for a what-if")),
    status, results);
  return { element };
}

/** The form's times are local, and to the minute. */
function filters({ q, copies, since, until, label, ...rest }) {
  return {
    ...rest,
    forks: Boolean(copies),
    ...(q && { words: q }),
    ...(label && { label: label.replace(/\s*:\s*/, ":") }),
    ...(since && { since: Math.max(0, Date.parse(since)) }),
    ...(until && { until: Math.max(0, Date.parse(until) + MINUTE_MS - 1) }),
  };
}

function nothing(given, more) {
  if (more) return "None of the latest fights matches.";
  return given.length ? "No fight matches. Try fewer words or fewer filters." : "There are no fights yet.";
}

function result({ id, combatants, status, ruleset, created_at: at, labels, winner, notes, forked_from: origin }, wanted) {
  const winners = combatants.find((who) => who.id === winner)?.name ?? winner;
  return h("li", null, h("a", { href: fightLink(id) },
    h("b", null, own(lineup(combatants, wanted))),
    h("span", { class: "quiet" }, day(at)),
    h("span", { class: "facts" },
      tag(STATUSES[status], status),
      winner && h("span", null, "Won by ", own(winners)),
      h("span", null, `${ruleset} rules`),
      h("span", null, "Fight ", own(id)),
      origin && tag(["Copy of ", own(origin)], "warn"),
      notes > 0 && tag(counted(notes, "ruling"), "info"),
      Object.entries(labels).map(([label, value]) => tag(own(`${label}: ${value}`))))));
}
