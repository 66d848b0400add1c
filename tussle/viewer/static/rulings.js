// A moderator's notes and corrections.

import { fightLink } from "./addresses.js";
import { send } from "./api.js";
import { correctionFields } from "./corrections.js";
import { confirmed } from "./dialogs.js";
import { attempt, field, fill, h, notice, section } from "./dom.js";
import { day, instant } from "./words.js";

export function rulings(replay, asking, restore) {
  const past = h("div");
  const output = h("div", { "aria-live": "polite" });
  const author = h("input", { required: true, autocomplete: "name", value: localStorage.getItem("author") });
  const reason = h("textarea", { required: true, rows: 4 });
  const [about, aboutText] = [h("input", { type: "checkbox", checked: true }), h("span")];
  const open = h("input", { type: "checkbox" });
  const correction = correctionFields(replay);
  const submit = h("button", { class: "primary" });
  const corrects = h("input", { type: "checkbox", onchange: showKind });
  const form = h("fieldset", { class: "stack" },
    field("Your name", author, { class: "field narrow" }),
    field("Reason", reason),
    h("label", { class: "check" }, about, aboutText),
    h("label", { class: "check" }, open, "Let the players read it"),
    h("label", { class: "check" }, corrects, "Also correct the outcome"),
    correction.element,
    h("div", { class: "actions" }, submit));

  function showKind() {
    correction.element.hidden = !corrects.checked;
    fill(submit, corrects.checked ? "Add the correction" : "Add the note");
  }

  const onsubmit = attempt(output, async () => {
    const ruling = {
      action: corrects.checked ? "correct" : "note",
      author: author.value.trim(),
      reason: reason.value.trim(),
      ...(about.checked && { about: replay.seq }),
      ...(open.checked && { public: true }),
      ...(corrects.checked && correction.read()),
    };
    if (!ruling.author || !ruling.reason) throw new Error("Give your name and a reason.");
    const doubt = corrects.checked && correction.doubt();
    if (doubt && !(await confirmed("Is this number right?", doubt, "Yes, set it"))) return;
    // The form is locked until the service answers, so that a lost reply cannot lead to a second ruling.
    form.disabled = true;
    try {
      await restore();
      const onSilence = () => fill(output, notice("warn", "No reply yet. Asking again. The ruling is written only once."));
      await send(replay.id, ruling, { ...asking, onSilence });
    } finally {
      form.disabled = false;
    }
    localStorage.setItem("author", ruling.author);
    [reason.value, corrects.checked, open.checked] = ["", false, false];
    correction.reset();
    showKind();
    fill(output, notice("good", "It is in the record now."));
  });

  showKind();
  replay.watch(["cursor"], () => fill(aboutText, `About event ${replay.seq}`));
  replay.watch(["events"], () => {
    const notes = replay.lines.filter((line) => line.type === "note");
    fill(past, notes.length > 0 && section("So far", h("ul", { class: "listed" }, notes.map(({ seq, at, text }) =>
      h("li", null, h("a", { href: fightLink(replay.id, seq) }, day(at)), " ", text)))));
  });

  return {
    element: [past, section("Add a note or a correction",
      h("p", null, "It becomes part of the record for good."),
      h("form", { onsubmit }, form),
      output)],

    /** A refusal is in no bundle, so a public note is how it reaches the player. */
    quote({ seq, at, text }) {
      replay.seek(seq);
      reason.value = `${text} (Arrived ${instant(at)}.)`;
      open.checked = true;
      reason.focus();
    },
  };
}
