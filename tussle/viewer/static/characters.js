// Two characters that the reader pastes or uploads. The service reads them, as `tussle play` would.

import { call } from "./api.js";
import { field, fill, h, notice, own, select } from "./dom.js";

const TYPING_MS = 400;
const POSITIONS = [[0, 0], [2, 0]];

/** `onChange` is called whenever `setup()` may give something else. */
export function characterFields(rulesets, onChange) {
  const ruleset = select([["", "Tell from the sheets"], ...rulesets.map((name) => [name, name])], {
    onchange: () => slots.forEach((each) => each.read()),
  });
  const mismatch = h("div");
  const slots = ["First character", "Second character"].map((title) => characterSlot(title, () => ruleset.value, onChange));

  function setup() {
    const [one, other] = slots.map((each) => each.character());
    const mixed = one && other && one.ruleset !== other.ruleset;
    fill(mismatch, mixed && notice("bad", `One is a ${one.ruleset} character and the other ${other.ruleset}. Both must use the same rules.`));
    if (!one || !other || mixed) return null;
    const twins = one.name === other.name;
    const combatants = [one, other].map(({ combatant: { team, ...combatant }, name }, n) =>
      ({ ...combatant, id: `fighter_${n + 1}`, name: twins ? `${name} ${n + 1}` : name, position: POSITIONS[n] }));
    return { ruleset: one.ruleset, combatants };
  }

  const element = h("div", { class: "stack" },
    h("p", null, "A character is a sheet in YAML or JSON, or a file from another program that its ruleset can import. ",
      "To name one, write “name:” on the first line and the sheet, indented, under “sheet:”."),
    field("Rules", ruleset, { class: "field narrow" }),
    h("div", { class: "pair" }, slots.map((each) => each.element)), mismatch);
  return { element, setup };
}

/** `ruleset()` gives the rules to read it by, if they are known. `path` is the route that reads it. */
export function characterSlot(title, ruleset, onChange, { path = "viewer/characters", ...asking } = {}) {
  const output = h("div", { "aria-live": "polite" });
  let [character, timer, newest] = [null, null, 0];
  const text = h("textarea", {
    rows: 4, class: "code", spellcheck: "false",
    oninput() {
      upload.value = "";
      clearTimeout(timer);
      timer = setTimeout(read, TYPING_MS);
      settle(null);
    },
  });
  const upload = h("input", {
    type: "file",
    onchange() {
      text.value = "";
      read();
    },
  });

  function settle(found, ...said) {
    character = found;
    newest += 1;
    fill(output, said);
    onChange();
  }

  async function read() {
    settle(null);
    const [turn, [file]] = [newest, upload.files];
    if (!file && !text.value.trim()) return;
    try {
      const body = { content: await base64(file ?? new Blob([text.value])), name: file?.name, ruleset: ruleset() || null };
      const found = await call(path, { ...asking, body });
      const name = found.combatant.name ?? found.combatant.id.replace(/^./, (first) => first.toUpperCase());
      if (turn === newest) {
        settle({ ...found, name }, notice("good", h("b", null, own(name), `, under the ${found.ruleset} rules`),
          found.left_out.length > 0 && h("details", null, h("summary", null, "Left out"),
            h("ul", { class: "listed" }, found.left_out.map((line) => h("li", null, line))))));
      }
    } catch (error) {
      if (turn === newest) settle(null, notice("bad", error.message));
    }
  }

  const element = h("fieldset", { class: "stack" },
    h("legend", null, title), field("Paste a sheet", text), field("Or upload a file", upload), output);
  return { element, read, character: () => character };
}

const base64 = (blob) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), {
    onload: () => resolve(reader.result.split(",")[1] ?? ""),
    onerror: () => reject(reader.error),
  });
  reader.readAsDataURL(blob);
});
