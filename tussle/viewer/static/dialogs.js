// Windows over the page: a question before something that cannot be undone, and something to read.

import { button, h } from "./dom.js";

// The second click of a double click must not answer the question that the first one raised.
const ARMING_MS = 500;

export function modal(title, ...content) {
  const dialog = h("dialog", { class: "card stack", "aria-label": title, onclose: () => dialog.remove() },
    h("h2", null, title), content);
  document.body.append(dialog);
  addEventListener("hashchange", () => dialog.close(), { once: true });
  dialog.showModal();
  return dialog;
}

/** Resolves to whether the reader clicked `yes`. */
export function confirmed(title, text, yes) {
  const agree = button(yes, () => dialog.close("yes"), { class: "danger", disabled: true });
  const dialog = modal(title, h("p", null, text),
    h("div", { class: "actions" }, button("Cancel", () => dialog.close(), { autofocus: true }), agree));
  setTimeout(() => (agree.disabled = false), ARMING_MS);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

export function display(title, ...content) {
  const dialog = modal(title, content, h("div", { class: "actions" }, button("Close", () => dialog.close())));
  dialog.scrollTop = 0;
  return dialog;
}
