// One row of the timeline, and what it shows when it is the chosen one.

import { button, h, tag } from "./dom.js";
import { FLAGS } from "./entries.js";
import { instant, words } from "./words.js";

const MOST_FACES = 8;

export function row(entry, replay, { link, quote }) {
  const { seq, event, refusal, role, text, failed } = entry;
  const data = event?.data ?? {};
  const flag = FLAGS[entry.flag];
  const subject = data.command?.actor ?? refusal?.command.actor;
  const outcome = data.success === undefined ? null : data.success ? "won" : "lost";
  const body = [
    h("span", { class: "seq" }, event ? seq : "✕"),
    h("span", { class: "text" },
      data.faces?.length <= MOST_FACES &&
        h("span", { class: "faces", "aria-hidden": "true" }, data.faces.map((n) => h("b", null, n))),
      text, " ",
      flag && tag(flag.label, flag.tone),
      event?.hidden && tag("Partly hidden"),
      failed && tag("Fails verification", "bad")),
  ];
  const classes = ["row", role, entry.type && `of-${entry.type}`, outcome, failed && "failed", subject && replay.colour(subject)];
  if (event) {
    // Choosing a row adds nothing to the history, so that Back leaves the fight.
    const onclick = (click) => {
      if (click.ctrlKey || click.metaKey || click.shiftKey) return;
      click.preventDefault();
      replay.seek(seq);
    };
    const line = h("a", { class: "line", href: link(seq), tabindex: -1, draggable: "false", onclick }, body);
    return h("li", { class: classes }, line);
  }
  return h("li", { class: classes },
    h("div", { class: "line" }, body),
    h("div", { class: "more" },
      h("span", null, `Arrived ${instant(entry.at)}`),
      quote && button("Quote in a note", () => quote(entry), { class: "link" })));
}

export function particulars({ seq, at, rule, event }, { link, shareable }) {
  const raw = h("pre", { hidden: true }, JSON.stringify(event.data, null, 2));
  const url = new URL(link(seq), location.href).href;
  const address = h("input", { readonly: true, value: url, hidden: true, "aria-label": "Link to this event" });

  async function copy({ currentTarget }) {
    try {
      await navigator.clipboard.writeText(url);
      currentTarget.textContent = "Link copied";
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      address.hidden = false;
      address.select();
    }
  }

  function toggle({ currentTarget }) {
    raw.hidden = !raw.hidden;
    currentTarget.setAttribute("aria-expanded", String(!raw.hidden));
  }

  return h("div", { class: "more" },
    h("span", null, instant(at)),
    rule && h("span", null, `Rule: ${words(rule)}`),
    shareable && button("Copy link", copy, { class: "link" }),
    button("Data", toggle, { class: "link", "aria-expanded": "false" }),
    address, raw);
}
