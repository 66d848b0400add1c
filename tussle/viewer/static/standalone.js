// Starts the page that is one file. Its fight is in the page itself.

import { button, h, notice, saveFile, section } from "./dom.js";
import { brand, icon } from "./icons.js";
import { Replay } from "./replay.js";
import { fightView } from "./view.js";

const { id, events, lines, machines, report, luck, bundle } =
  JSON.parse(document.getElementById("fight").textContent);

function saveBundle() {
  const bytes = Uint8Array.from(atob(bundle), (character) => character.charCodeAt(0));
  saveFile(id, ".bundle.json", new Blob([bytes], { type: "application/json" }));
}

const download = button([icon("download"), "Download the bundle"], saveBundle);

const caution = h("p", { class: "quiet" },
  "Anyone can edit a page like this one. For independent proof, download the bundle and run ",
  h("code", null, "tussle verify"), " on it.");

const unreadable = () => h("main", { class: "sheet stack" },
  notice("bad", h("h1", null, "Do not trust this record"), h("p", null, report.summary),
    h("p", null, report.failure.detail)),
  caution, h("p", null, download));

function readable() {
  const replay = new Replay(id, machines);
  replay.report = report;
  replay.luck = luck ?? { unavailable: "Dice are not counted in a record that fails verification." };
  replay.append(events, lines);

  function follow() {
    const seq = location.hash.match(/^#\/events\/(\d+)$/)?.[1];
    replay.seek(seq && Number(seq));
  }
  addEventListener("hashchange", follow);
  follow();

  return fightView(replay, {
    link: (seq) => (seq ? `#/events/${seq}` : "#/"),
    actions: download,
    banner: caution,
    proving: section("Check it yourself",
      h("p", null, "The result above was written into this page when it was made. The bundle is the ",
        "signed record itself, and checking it needs no server. If you kept a receipt from the fight, ",
        "add it, to show that the history was not rewritten afterwards."),
      h("pre", null, "tussle verify FIGHT.bundle.json --receipt RECEIPT.json")),
  }).element;
}

document.body.append(
  h("header", { class: "bar" }, brand(), h("span", { class: "quiet" }, "Record of a fight")),
  events.length ? readable() : unreadable());
