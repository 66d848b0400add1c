// The three answers that a complaint needs: is the record sound, were the dice fair, what went amiss.

import { unusual } from "./dice.js";
import { button, fill, h } from "./dom.js";
import { FLAGS, entriesOf } from "./entries.js";
import { icon } from "./icons.js";
import { verdict } from "./proof.js";
import { counted } from "./words.js";

export function glance(replay, { openTab, visit }) {
  const [record, luck, flags] = [h("div"), h("div"), h("div")];
  const tile = (element, tone, picture, title, ...body) => {
    element.className = `tile ${tone}`;
    fill(element, icon(picture), h("div", null, h("h2", null, title), body));
  };
  const opener = (title, tab) => button(title, () => openTab(tab), { class: "link" });

  replay.watch(["report"], () => {
    const { tone, title, text } = verdict(replay.report);
    tile(record, tone, tone, opener(title, "Proof"), h("p", null, text));
  });

  replay.watch(["luck"], () => {
    const odd = replay.luck && unusual(replay.luck);
    const title = odd ? "Unusual luck" : replay.luck?.chance ? "Ordinary luck" : "Dice";
    tile(luck, odd ? "warn" : "plain", "dice", opener(title, "Dice"),
      h("p", null, replay.luck?.summary ?? replay.luck?.unavailable));
  });

  replay.watch(["events", "refused", "report"], () => {
    const found = Map.groupBy(entriesOf(replay), (entry) => entry.flag);
    const chips = Object.entries(FLAGS).filter(([flag]) => found.has(flag)).map(([flag, { tone, noun }]) =>
      button(counted(found.get(flag).length, noun), () => visit(flag), { class: ["tag", tone] }));
    const copy = replay.created.forked_from && replay.refused;
    const none = `No ${replay.refused?.complete && !copy ? "refused commands, " : ""}time-outs, scripted rolls or rulings.`;
    tile(flags, "plain", "flag", chips.length ? "Worth a look" : "Nothing flagged",
      h("p", { class: chips.length > 0 && "chips" }, chips.length ? chips : none),
      replay.refused?.complete === false && h("p", null, "Not every refused command of this fight was kept."),
      !chips.length && replay.refused?.complete && h("p", null, "A command with an unknown or revoked token leaves no trace."),
      copy && h("p", null, "Commands that were refused before this copy was made are shown only on the original."));
  });

  return h("section", { class: "glance", "aria-label": "At a glance" }, record, luck, flags);
}
