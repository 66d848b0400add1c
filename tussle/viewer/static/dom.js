// Builds elements. A string always becomes a text node, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const h = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces what an element holds. Lists are flattened, and `false`, null and "" are left out. */
export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...shown);
  return element;
}

/** Someone's own text, kept from turning the sentence around it if it runs right to left. */
export const own = (text) => h("bdi", null, text);

export const button = (label, onclick, attributes) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const field = (label, control, attributes) =>
  h("label", { class: "field", ...attributes }, h("span", null, label), control);

/** `choices` are pairs of a value and its label. */
export const select = (choices, attributes) =>
  h("select", attributes, choices.map(([value, label]) => h("option", { value }, label)));

/** Gives a select other choices. What is chosen stays so, if it is among them. */
export function reoffer(control, choices, value = control.value) {
  const same = JSON.stringify(choices) === JSON.stringify([...control.options].map((each) => [each.value, each.label]));
  if (!same) fill(control, choices.map(([each, label]) => h("option", { value: each }, label)));
  control.selectedIndex = Math.max(0, choices.findIndex(([each]) => each === value));
}

export const tag = (text, tone) => h("span", { class: ["tag", tone] }, text);

export const notice = (tone, ...children) =>
  h("div", { class: ["notice", tone], role: tone === "bad" ? "alert" : null }, children);

export const section = (title, ...children) =>
  h("section", { class: "block" }, h("h2", null, title), children);

/** A handler that runs once at a time, and shows in `output` why it failed. It brings `output` into view. */
export function attempt(output, work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    const source = event?.currentTarget;
    busy = true;
    source?.setAttribute("aria-busy", "true");
    fill(output);
    try {
      await work(event);
    } catch (error) {
      if (error.name !== "AbortError") fill(output, notice("bad", error.message));
    } finally {
      busy = false;
      source?.removeAttribute("aria-busy");
      if (output.hasChildNodes()) output.scrollIntoView({ block: "nearest" });
    }
  };
}

/** A form that shows in `output` what `work` gives. That is about the input as it was, so any change takes it away. */
export function answeredForm(output, work, ...children) {
  let edits = 0;
  const onsubmit = attempt(output, async () => {
    const [before, reply] = [edits, await work()];
    if (edits === before) fill(output, reply);
  });
  function oninput() {
    edits += 1;
    fill(output);
  }
  return h("form", { class: "stack", onsubmit, oninput }, children);
}

/** A page that is not served over HTTPS has no clipboard, so there the text is shown to be copied. */
export function copyButton(text, attributes) {
  const element = button("Copy link", async () => {
    try {
      await navigator.clipboard.writeText(text);
      element.textContent = "Link copied";
    } catch {
      const shown = h("input", { readonly: true, value: text, "aria-label": "Link to copy" });
      element.replaceWith(shown);
      shown.select();
    }
  }, attributes);
  return element;
}

export function saveFile(id, suffix, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: id.replace(/[^\w-]/g, "_") + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
