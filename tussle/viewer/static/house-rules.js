// A field for each kind of house rule. The service says which kind a rule is.

import { button, field, h, select } from "./dom.js";
import { label, plainly, words } from "./words.js";

export function houseRuleField({ name, control, meaning }, value) {
  const title = label(name);
  const { input, read } = CONTROLS[control.kind](control, value, title);
  const first = JSON.stringify(read());
  const labelled = {
    flag: () => h("label", { class: "check" }, input, title),
    table: () => h("fieldset", { class: "table" }, h("legend", null, title), input),
  }[control.kind]?.() ?? field(title, input);
  const element = h("div", { class: ["house-rule", control.kind === "table" && "wide"] },
    labelled, meaning && h("p", { class: "quiet" }, plainly(meaning)));
  return { name, element, read, changed: () => JSON.stringify(read()) !== first };
}

function typed(control, value, attributes, convert) {
  const input = h("input", {
    value, required: !control.optional, placeholder: control.optional ? "Not set" : control.hint, ...attributes,
  });
  return { input, read: () => (input.value.trim() ? convert(input) : null) };
}

const numeric = (step) => (control, value) =>
  typed(control, value, { type: "number", step, min: control.least, max: control.most }, (input) => input.valueAsNumber);

const CONTROLS = {
  whole: numeric(1),
  number: numeric("any"),
  text: (control, value) => typed(control, value, { title: control.hint }, (input) => input.value.trim()),

  flag(control, value) {
    const input = h("input", { type: "checkbox", checked: value });
    return { input, read: () => input.checked };
  },

  choice(control, value) {
    const choices = [...(control.optional ? [null] : []), ...control.choices];
    const input = select(choices.map((each, n) => [n, each === null ? "Not set" : words(each)]));
    input.selectedIndex = Math.max(0, choices.indexOf(value));
    return { input, read: () => choices[input.selectedIndex] };
  },

  /** A list stands for the table of its positions. */
  table(control, value, title) {
    const rows = new Set();
    const add = button("Add a row", () => (row(), edited()), { class: "link", "aria-label": `Add a row to ${title}` });
    const input = h("div", { class: "stack" }, add);
    const edited = () => input.dispatchEvent(new Event("input", { bubbles: true }));
    function row(...given) {
      const cells = [control.key, control.value].map((cell, n) => CONTROLS[cell.kind](cell, given[n], title));
      const element = h("div", { class: "table-row" },
        field("For", cells[0].input), field("Use", cells[1].input),
        button("Remove", () => (rows.delete(cells), element.remove(), edited()), { class: "link" }));
      rows.add(cells);
      add.before(element);
    }
    for (const entry of Object.entries(value ?? {})) row(...entry);
    return { input, read: () => Object.fromEntries([...rows].map((cells) => cells.map((cell) => cell.read()))) };
  },
};
