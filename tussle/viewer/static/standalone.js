// Starts the page that is one file. Its fight is in the page itself, and the browser checks it.

import { button, h, notice, saveFile, section } from "./dom.js";
import { brand, icon } from "./icons.js";
import { receiptCheck } from "./receipts.js";
import { Replay } from "./replay.js";
import { Fault, canVerify, checkTelling, fromBase64, verify } from "./verify.js";
import { fightView } from "./view.js";
import { number, plainly } from "./words.js";

const CANNOT = "This browser cannot check signatures here. Open the file in a newer one, or run tussle verify.";
const WITHHELD = "The signed record has words that are for moderators alone, so this page comes without it. A moderator can check a receipt for you.";
const UNSIGNED = "No signature covers the sentences and the luck on this page, since the service did not make it.";
const OTHER_KEY = "Another key than the record's signed the sentences and the luck on this page. Trust them only if the game publishes both keys.";

const [text, seal] = ["fight", "seal"].map((id) => document.getElementById(id).textContent);
const { bundle, ...record } = JSON.parse(text);
const { id, events, report } = record;
const file = bundle && fromBase64(bundle);

const download = file && button([icon("download"), "Download the bundle"],
  () => saveFile(id, ".bundle.json", new Blob([file], { type: "application/json" })));

const caution = file && h("p", { class: "quiet" },
  "This page cannot check that the rules were followed, and anyone can edit a page. ",
  "For independent proof, download the bundle and run ", h("code", null, "tussle verify"), " on it.");

const unreadable = () => h("main", { class: "sheet stack" },
  notice("bad", h("h1", null, "Do not trust this record"), h("p", null, report.summary),
    h("p", null, plainly(report.failure.detail))),
  caution, h("p", null, download));

/** The report that was written into the page is believed only where it admits a failure. */
async function checkHere() {
  if (!report.ok) return { report };
  if (!file) return { report: { unavailable: WITHHELD } };
  if (!(await canVerify())) return { report: { unavailable: CANNOT } };
  try {
    const found = await verify(file, events);
    const teller = await checkTelling(text, JSON.parse(seal));
    return { report: { ...report, ...told(found, teller) }, checkReceipt: found.checkReceipt };
  } catch (error) {
    const failure = error instanceof Fault ? error : new Fault(null, "format", "The signed record cannot be read.");
    const where = failure.seq ? ` at event ${failure.seq}` : "";
    return { report: { ok: false, failure, events: events.length, summary: `This fight fails verification${where}.` } };
  }
}

/** `teller` is the key that signed the page's own text. It is not the bundle's after a change of keys, nor after a forgery. */
function told({ key, dice, ended }, teller) {
  const thrown = dice === 1 ? "1 die" : dice > 1 && `${number(dice)} dice`;
  const { forked_from: origin } = events[0].data;
  const doubt = !teller ? UNSIGNED : teller !== key.key && OTHER_KEY;
  const scripted = events.some(({ data }) => data.scripted);
  return {
    keys: [...new Set([key.key, teller ?? key.key])], ended, events: events.length, unsigned: Boolean(doubt),
    summary: [
      `Your browser has checked ${["the order of events", ended && "the seed", thrown].filter(Boolean).join(", ")} and the signature.`,
      !ended && "The dice can be proved only when the fight ends.",
      scripted && "Some rolls were set by the game master.",
      doubt,
    ].filter(Boolean).join(" "),
    checked: [
      `All ${number(events.length)} events are in order, and each holds the hash of the one before.`,
      ended && "The revealed seed is the one that the first event committed to.",
      thrown && `That seed gives every die that was thrown: ${thrown}.`,
      "The last event is signed.",
      !doubt && "The timeline's sentences and the figures of luck are signed too.",
    ].filter(Boolean),
    unchecked: [
      `That the rules were followed, which needs tussle verify. When this page was made, it said: “${report.summary}”`,
      origin && `The dice up to event ${origin.version}, which this copy took from another fight.`,
      doubt && "That the timeline's sentences are true to the events. The checked event is under “Data” on each line.",
      "Whether the service itself rewrote the fight. A receipt that you kept would show that.",
    ].filter(Boolean),
  };
}

/** Nothing else that the file's body has is left on show. */
const show = (main) => document.body.replaceChildren(...document.querySelectorAll("body > style"),
  h("header", { class: "bar" }, brand(), h("span", { class: "quiet" }, "Record of a fight")), main);

function showFight() {
  const replay = Replay.of({ ...record, report: null });
  const checked = checkHere();
  checked.then((result) => replay.set("report", result.report));

  async function checkReceipts(receipts) {
    const { checkReceipt, report: { unavailable } } = await checked;
    if (!checkReceipt) throw new Error(unavailable ?? "This record is not verified, so no receipt can vouch for it.");
    try {
      for (const receipt of receipts) await checkReceipt(receipt);
      return { ok: true };
    } catch (failure) {
      return { ok: false, failure };
    }
  }

  const view = fightView(replay, {
    link: (seq) => (seq ? `#/events/${seq}` : "#/"),
    actions: download,
    banner: caution,
    proving: file && [
      receiptCheck(checkReceipts),
      section("Check the rules too",
        h("p", null, "Download the bundle, which is the signed record itself. Checking it needs Tussle, but no server."),
        h("pre", null, "tussle verify FIGHT.bundle.json")),
    ],
  });
  show(view.element);

  function follow() {
    const seq = location.hash.match(/^#\/events\/(\d+)$/)?.[1];
    replay.seek(seq && Number(seq));
    view.bringUp();
  }
  addEventListener("hashchange", follow);
  follow();
}

if (events.length) showFight();
else show(unreadable());
