// A moderator's notes and corrections.

import { fightLink } from "./addresses.js";
import { send } from "./api.js";
import { correctionFields } from "./corrections.js";
import { confirmed } from "./dialogs.js";
import { answeredForm, field, fill, h, notice, section } from "./dom.js";
import { day, instant } from "./words.js";

/** What is typed is kept for as long as the tab, since the page may be opened again at any time. */
export function rulings(replay, asking, restored) {
  const draftKey = `ruling:${replay.id}`;
  const draft = JSON.parse(sessionStorage.getItem(draftKey)) ?? {};
  const past = h("div");
  const output = h("div", { "aria-live": "polite" });
  const author = h("input", { required: true, autocomplete: "name", value: draft.author ?? localStorage.getItem("author") });
  const reason = h("textarea", { required: true, rows: 4 }, draft.reason);
  const [about, aboutText] = [h("input", { type: "checkbox", checked: draft.about ?? true }), h("span")];
  const open = h("input", { type: "checkbox", checked: draft.open });
  const correction = correctionFields(replay, asking, draft.correction);
  const submit = h("button", { class: "primary" });
  const corrects = h("input", { type: "checkbox", checked: draft.corrects, onchange: showKind });
  const aboutLine = h("label", { class: "check" }, about, aboutText);
  const aboutHint = h("p", { class: "quiet" }, "To make it about one event, click that line of the timeline.");
  const form = h("fieldset", { class: "stack", oninput: keepDraft },
    field("Your name", author, { class: "field narrow" }),
    field("Reason", reason),
    aboutLine, aboutHint,
    h("label", { class: "check" }, open, "Let the players read it"),
    h("label", { class: "check" }, corrects, "Also correct the outcome"),
    correction.element,
    h("div", { class: "actions" }, submit));
  // The event that the reader last chose. The newest one, which changes by itself, is never taken.
  let seq;

  function keepDraft() {
    sessionStorage.setItem(draftKey, JSON.stringify({
      author: author.value, reason: reason.value, about: about.checked, seq, open: open.checked,
      corrects: corrects.checked, correction: correction.draft(),
    }));
  }

  function showKind() {
    correction.element.hidden = !corrects.checked;
    fill(submit, corrects.checked ? "Add the correction" : "Add the note");
  }

  function showAbout(chosen = replay.following ? seq : replay.seq) {
    seq = chosen;
    [aboutLine.hidden, aboutHint.hidden] = [!seq, Boolean(seq)];
    fill(aboutText, seq && `About event ${seq}: ${replay.lines[seq - 1]?.text ?? ""}`);
    if (reason.value) keepDraft();
  }

  async function add() {
    const ruling = {
      action: corrects.checked ? "correct" : "note",
      author: author.value.trim(),
      reason: reason.value.trim(),
      ...(about.checked && seq && { about: seq }),
      ...(open.checked && { public: true }),
    };
    if (!ruling.author || !ruling.reason) throw new Error("Give your name and a reason.");
    const { change, doubt } = corrects.checked ? await correction.read() : {};
    if (doubt && !(await confirmed("Is this correction right?", doubt, "Yes, add it"))) return null;
    // The form is locked until the service answers, so that a lost reply cannot lead to a second ruling.
    form.disabled = true;
    try {
      const onSilence = () => fill(output, notice("warn", "No reply yet. Asking again. The ruling is written only once."));
      await restored(() => send(replay.id, { ...ruling, ...change }, { ...asking, onSilence }));
    } finally {
      form.disabled = false;
    }
    localStorage.setItem("author", ruling.author);
    sessionStorage.removeItem(draftKey);
    [reason.value, corrects.checked, open.checked, seq] = ["", false, false, undefined];
    correction.reset();
    showKind();
    showAbout();
    return notice("good", "It is in the record now.");
  }

  showKind();
  replay.watch(["seek"], showAbout);
  showAbout(draft.seq);
  replay.watch(["events"], () => {
    const notes = replay.lines.filter((line) => line.type === "note");
    fill(past, notes.length > 0 && section("So far", h("ul", { class: "listed" }, notes.map(({ seq, at, text }) =>
      h("li", null, h("a", { href: fightLink(replay.id, seq) }, day(at)), " ", text)))));
  });

  return {
    element: [past, section("Add a note or a correction",
      h("p", null, "It becomes part of the record for good."),
      answeredForm(output, add, form),
      output)],

    /** A refusal is in no bundle, so a public note is how it reaches the player. */
    quote({ seq: place, at, text, refusal }) {
      replay.seek(place, refusal.id);
      // Words that were typed for staff alone must not become public by this click.
      if (!reason.value.trim()) open.checked = true;
      reason.value = [reason.value.trimEnd(), `${text} (Arrived ${instant(at)}.)`].filter(Boolean).join("\n\n");
      reason.dispatchEvent(new Event("input", { bubbles: true }));
      reason.focus();
    },
  };
}
