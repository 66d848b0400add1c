// How anything is played: one click marks a choice, and a second, on a button that names it, plays it.
// That button works only straight after the first click, which moves nothing. So a click that comes
// twice, or lands on a menu that has just changed, can at most mark a choice.

import { fill, h } from "./dom.js";

/** `onMark` gets the choice that is marked, or nothing. */
export function ballot(onMark, signal) {
  const submit = h("button");
  const bar = h("div", { class: "confirm" }, submit);
  const body = h("div", { class: "stack" });
  const element = h("form", { class: "ballot", onsubmit }, body, bar);
  let [marked, hold, explanation] = [null, null, null];

  function onsubmit(event) {
    event.preventDefault();
    if (submit.disabled) return;
    const { run } = hold ?? marked;
    mark(null);
    run();
  }

  function mark(choice) {
    [marked, explanation] = [choice, null];
    if (!marked) for (const radio of body.querySelectorAll("[name=choice]")) radio.checked = false;
    label();
    onMark(marked ?? undefined);
  }

  function label() {
    submit.disabled = hold ? !hold.run : !marked;
    submit.className = marked?.final ? "danger" : "primary";
    fill(submit, h("span", null, hold?.label ?? (marked ? `Confirm: ${marked.label}` : "Pick a choice, then confirm it here")),
      !hold && explanation && h("small", null, explanation));
  }

  document.addEventListener("click", ({ target }) => target.closest(".option, .confirm") || mark(null), { signal, capture: true });
  label();
  return {
    element, body, bar,

    /** A `choice` has a `label` and what to `run`. One that is `final` cannot be taken back. */
    option: (choice, content, kind) => h("label", { class: ["option", kind] },
      h("input", { type: "radio", name: "choice", onchange: () => mark(choice) }), content),

    clear: () => mark(null),

    /** Says more of a choice on the button, if that choice is still the marked one. */
    explain(choice, text) {
      if (choice !== marked) return;
      explanation = text;
      label();
    },

    /** Until it is called with nothing, the button has this `label`, and does only what it may `run`. */
    hold(next) {
      hold = next;
      label();
    },
  };
}
