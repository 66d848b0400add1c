// What an edit would do, as the service works it out without storing anything.

import { call, ownPath } from "./api.js";
import { fill, h, notice } from "./dom.js";
import { plainly } from "./words.js";

/** `onConditions` gets those that the command last shown could give its target. */
export function previewer(replay, asking, onConditions) {
  const element = h("div", { "aria-live": "polite" });
  let newest = 0;

  /** `own` are sentences to put first. A command that is not `whole` is asked about only for its conditions. */
  async function show(command, whole, own = []) {
    const turn = ++newest;
    element.ariaBusy = "true";
    const found = command && await call(ownPath(replay.id, "previews"), { ...asking, body: command })
      .catch((error) => ({ refused: error.message }));
    if (turn === newest) {
      element.ariaBusy = null;
      if (found?.conditions) onConditions?.(found.conditions);
      fill(element, whole && told(found, own));
    }
    return found;
  }

  return { element, show };
}

function told({ refused, lines, rolls, ends, waits }, own) {
  if (refused) return notice("warn", h("b", null, "This would be refused"), h("p", null, plainly(refused)));
  const all = [
    ...own, ...lines,
    rolls && "Dice are then rolled, so more may follow, even the end of the fight.",
    waits && "It waits until the open exchange is over, and that may change what it does.",
  ];
  return notice(ends ? "warn" : "info", h("b", null, ends ? "This will end the fight" : "This will happen"),
    h("ul", { "aria-label": "Changes" }, all.filter(Boolean).map((line) => h("li", null, line))));
}
