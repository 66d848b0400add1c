// Says a refusal or a timeline line in the game's own language.
//
// `templates` starts as those of GET /v1/rulesets/{name}. Lay your translations over them.

import type { Schemas } from "./tussle.js";

type Params = Schemas["MessageDocument"]["params"];

export function say(key: string, params: Params, templates: Record<string, string>): string {
  const text = (value: Params[string]): string => {
    if (Array.isArray(value)) return value.map(text).join(", ");
    return typeof value === "object" ? say(value.key, value.params, templates) : String(value);
  };
  return templates[key].replace(/\{(\w+)\}/g, (_, name) => text(params[name]));
}
