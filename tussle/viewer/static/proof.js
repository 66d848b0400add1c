// What verification found, in plain words.

import { fill, h, notice, section } from "./dom.js";
import { counted, number, plainly } from "./words.js";

/** Takes a report, or null while waiting, or `{unavailable}` with the reason why there is none (until `later`). */
export function verdict(report) {
  if (!report) return { tone: "wait", title: "Checking the record…", text: "" };
  if (report.unavailable) return { tone: "wait", title: report.later ? "Checked at the end" : "Not verified", text: report.unavailable };
  if (!report.ok) return { tone: "bad", title: "Verification failed", text: report.summary };
  if (report.unsigned) return { tone: "wait", title: "Only the events are checked", text: report.summary };
  if (report.ended) return { tone: "good", title: "Verified", text: report.summary };
  const title = `Intact up to event ${number(report.events)}`;
  return { tone: "wait", title, text: report.summary };
}

export function proof(replay, link) {
  const element = h("div", { class: "stack" });
  const events = (title, items, count) => count > 0 && section(title,
    h("ul", { class: "listed" }, items.map(({ seq, text }) =>
      h("li", null, h("a", { href: link(seq) }, `Event ${seq}`), " ", text))),
    count > items.length && h("p", { class: "quiet" }, `And ${number(count - items.length)} more.`));
  const sentences = (title, kind, items) => items.length > 0 &&
    section(title, h("ul", { class: kind }, items.map((text) => h("li", null, text))));

  replay.watch(["report"], () => {
    const { report } = replay;
    const { tone, title, text } = verdict(report);
    fill(element,
      notice(tone, h("b", null, title), h("p", null, text), report?.failure && failure(replay, link)),
      report?.checked && [
        sentences("What was checked", "checked", report.checked),
        sentences("What this does not show", "unchecked", report.unchecked),
        report.key && section("Who signed it",
          h("p", null, "Anyone can make a key. Compare this one with the key that the game publishes."),
          (report.keys ?? [report.key.key]).map((key) => h("pre", { "aria-label": "The signer's key" }, key))),
        events(`${counted(report.scripted_roll_count, "roll")} set by the game master`,
          report.scripted_rolls, report.scripted_roll_count),
        events(`${counted(report.edit_count, "edit")} to the fight`, report.edits, report.edit_count),
      ]);
  });
  return element;
}

export function failure({ report, events }, link) {
  const { seq, detail } = report.failure;
  return h("p", null, plainly(detail), " ",
    seq !== null && seq <= events.length && h("a", { href: link(seq) }, `Go to event ${seq}`));
}
