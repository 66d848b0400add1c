// The served page of one fight: the shared view, plus whatever this visitor may do.

import { fightLink } from "./addresses.js";
import { credentials, fightPath, request } from "./api.js";
import { attempt, button, fill, h, notice, saveFile } from "./dom.js";
import { icon } from "./icons.js";
import { invitation } from "./invitation.js";
import { auditor, follow, loadFight, watchRefusals } from "./live.js";
import { play } from "./play.js";
import { receiptCheck } from "./receipts.js";
import { rulings } from "./rulings.js";
import { fightView } from "./view.js";
import { forking, redeciding } from "./whatif.js";

const SHORTEST_AUDIT_GAP_MS = 2000;

/** `reload` opens the page again. */
export async function fightPage({ id, seq }, visitor, signal, reload) {
  const { replay, rules } = await loadFight(id, signal).catch((error) => {
    if (error.status === 410) return {};
    throw error;
  });
  if (!replay) return archivedPage(id);
  const moderates = ["master", "moderator"].includes(visitor.role);
  const official = moderates || visitor.role === "gm";
  const open = official || replay.latest.status === "ended";
  const [trouble, output] = [h("div"), h("div")];
  const notes = official && rulings(replay);
  replay.seek(seq);

  const view = fightView(replay, {
    signal,
    link: (at) => fightLink(id, at),
    fightLink: moderates ? fightLink : null,
    shareable: true,
    actions: open && downloads(id, output),
    banner: [trouble, output, id === visitor.demo && invitation(id, replay.created.combatants)],
    lead: playing(replay, visitor, signal),
    proving: open && receiptCheck(replay),
    panels: official && {
      Rulings: notes.element,
      "What if": [moderates && forking(replay), redeciding(replay, rules?.house_rules)],
    },
    quote: official && ((entry) => {
      view.openTab("Rulings");
      notes.quote(entry);
    }),
  });

  keepAudited(replay, auditor(replay, official, signal), signal);
  if (official) watchRefusals(replay, signal);
  follow(replay, signal, (error) => fill(trouble, error && notice("warn",
    error.status < 429 ? `This page no longer follows the fight. ${error.message}` : "The connection is lost. Trying again…")));
  // When a fight ends it has no more secrets, so the events that hid some are out of date.
  if (!open) replay.watch(["events"], () => replay.latest.status === "ended" && reload());
  return { element: view.element, id, replay };
}

function downloads(id, output) {
  const download = (label, title, tail, suffix) => button([icon("download"), label],
    attempt(output, async () => saveFile(id, suffix, await (await request(fightPath(id, tail))).blob())),
    { title });
  return [
    download("Page for the player", "This view as one file, to send", "/page", ".html"),
    download("Bundle", "The signed record, for tussle verify", "/bundle", ".bundle.json"),
  ];
}

function archivedPage(id) {
  const output = h("div");
  const element = h("main", { class: "sheet small stack" },
    h("h1", null, "This fight is archived"),
    h("p", null, "Download its page, and open that file to see the fight and its proof."),
    h("div", { class: "actions" }, downloads(id, output)),
    output);
  return { element };
}

/** An official gets options only in a copy made here, so that no stray click plays a real fight. */
function playing(replay, visitor, signal) {
  if (replay.latest.status === "ended") return null;
  if (visitor.role === "player") return play(replay, visitor.combatants, signal);
  return credentials.get(replay.id) && play(replay, null, signal);
}

/** An audit reads the whole fight, so the longer one takes, the longer until the next. */
function keepAudited(replay, audit, signal) {
  let [timer, gap] = [null, SHORTEST_AUDIT_GAP_MS];
  async function run() {
    clearTimeout(timer);
    timer = null;
    const start = performance.now();
    if (!signal.aborted) await audit();
    gap = Math.max(SHORTEST_AUDIT_GAP_MS, 20 * (performance.now() - start));
  }
  let first = true;
  replay.watch(["events"], () => {
    if (first || replay.latest.status === "ended") run();
    else timer ??= setTimeout(run, gap);
    first = false;
  });
}
