// One row of the timeline, and what it shows when it is the chosen one.

import { button, copyButton, fill, h, tag } from "./dom.js";
import { FLAGS } from "./entries.js";
import { listing } from "./listing.js";
import { instant, words } from "./words.js";

const MOST_FACES = 8;

export function row(entry, replay, { link, quote }) {
  const { seq, event, refusal, role, text, failed, undone } = entry;
  const data = event?.data ?? {};
  const flag = FLAGS[entry.flag];
  const subject = data.command?.actor ?? refusal?.command.actor;
  const outcome = data.success === undefined ? null : data.success ? "won" : "lost";
  const body = [
    h("span", { class: "seq" }, event ? seq : refusal ? "✕" : "↳"),
    h("span", { class: "text" },
      data.faces?.length <= MOST_FACES &&
        h("span", { class: "faces", "aria-hidden": "true" }, data.faces.map((n) => h("b", null, n))),
      text, " ",
      flag && tag(flag.label, flag.tone),
      event?.hidden && tag("Partly hidden"),
      undone && tag("Undone"),
      failed && tag("Fails verification", "bad")),
  ];
  const classes = ["row", role, entry.type && `of-${entry.type}`, outcome, failed && "failed", undone && "undone", subject && replay.colour(subject)];
  // Choosing a row adds nothing to the history, so that Back leaves the fight.
  const onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    replay.seek(seq, refusal?.id);
  };
  const href = link(seq, refusal?.id);
  return h("li", { class: classes },
    h("a", { class: "line", href, tabindex: -1, draggable: "false", onclick }, body),
    refusal && h("div", { class: "more" },
      h("span", null, `Arrived ${instant(entry.at)}`),
      copyButton(new URL(href, location.href).href, { class: "link" }),
      button("Quote in a note", () => quote(entry), { class: "link" })));
}

export function particulars({ seq, at, rule, event }, { link, shareable }) {
  const data = h("div", { class: "data", hidden: true });

  function toggle({ currentTarget }) {
    fill(data, listing(event.data)).hidden = !data.hidden;
    currentTarget.setAttribute("aria-expanded", String(!data.hidden));
  }

  return h("div", { class: "more" },
    h("span", null, instant(at)),
    rule && h("span", null, `Rule: ${words(rule)}`),
    shareable && copyButton(new URL(link(seq), location.href).href, { class: "link" }),
    button("Data", toggle, { class: "link", "aria-expanded": "false" }),
    data);
}
