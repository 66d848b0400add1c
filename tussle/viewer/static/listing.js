// Any data, such as a sheet or an event, as labelled lines.

import { h, own } from "./dom.js";
import { label } from "./words.js";

const isPlain = (value) => value === null || typeof value !== "object";

function word(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "none");
}

export function listing(value) {
  if (isPlain(value)) return own(word(value));
  if (!Object.keys(value).length) return "none";
  if (Array.isArray(value)) {
    return value.every(isPlain) ? own(value.map(word).join(", ")) : value.map(listing);
  }
  return h("dl", { class: "listing" }, Object.entries(value).map(([name, each]) =>
    [h("dt", null, label(name)), h("dd", null, listing(each))]));
}
