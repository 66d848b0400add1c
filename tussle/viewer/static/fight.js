// The served page of one fight: the shared view, plus whatever this visitor may do.

import { fightLink } from "./addresses.js";
import { call, credentials, fightPath, isRefusal, request } from "./api.js";
import { arena } from "./arena.js";
import { countdown } from "./countdown.js";
import { confirmed } from "./dialogs.js";
import { attempt, button, fill, h, notice, saveFile } from "./dom.js";
import { forking } from "./forks.js";
import { icon } from "./icons.js";
import { follow, keepAudited, loadFight, loadRefusals, watchRefusals } from "./live.js";
import { friendsLink, rematchButton, rematchFollower } from "./matches.js";
import { play } from "./play.js";
import { receiptCheck } from "./receipts.js";
import { redeciding } from "./redecisions.js";
import { rulings } from "./rulings.js";
import { seats } from "./seats.js";
import { demoInvitation } from "./start.js";
import { linksReminder } from "./table-tools.js";
import { fightView } from "./view.js";
import { lineup } from "./words.js";

/** `reload` opens the page again, and `news` is why it did. */
export async function fightPage(address, visitor, { signal, reload, news }) {
  const { id } = address;
  const asking = { credential: visitor.credential, signal };
  const moderates = ["master", "moderator"].includes(visitor.role);
  const official = moderates || visitor.role === "gm";
  const replay = await loadFight(id, asking);
  if (official) await loadRefusals(replay, asking);
  const open = official || replay.revealed;
  const playable = !replay.rules.trouble;
  const [trouble, output] = [h("div", { class: "trouble" }), h("div")];

  function goLive() {
    keepAudited(replay, official, asking);
    if (official) watchRefusals(replay, asking);
    follow(replay, asking, (error) => {
      if (error?.code === "archived") reload();
      else if (error?.code === "history_changed") reload(`${error.message} This is the fight as it now stands.`);
      else fill(trouble, error && notice("warn", isRefusal(error)
        ? `This page no longer follows the fight. ${error.message}`
        : "The connection is lost. Trying again…"));
    });
  }

  /** An archived fight can only be read, so whatever else is asked of it comes after this. */
  async function restore() {
    if (!replay.archived) return;
    await call(fightPath(id, "/restorations"), { ...asking, method: "POST" });
    if (!replay.archived) return;
    replay.archived = false;
    fill(trouble);
    goLive();
  }

  /** The fight may have been archived a moment ago, unknown to the page. */
  async function restored(work) {
    await restore();
    return work().catch(async (error) => {
      if (error.code !== "archived") throw error;
      await call(fightPath(id, "/restorations"), { ...asking, method: "POST" });
      return work();
    });
  }

  function reseat(change) {
    change();
    history.replaceState(null, "", fightLink(id));
    reload();
  }

  function seek({ seq, refusal }) {
    if (!refusal) replay.seek(seq);
    else if (!replay.seekRefusal(refusal)) fill(output, notice("warn", "That refused command is no longer kept."));
  }

  seek(address);
  const seat = seats.get(id) ?? {};
  if (seat.token) seats.note(id, { title: lineup([...replay.latest.combatants.values()]) });
  const runs = playable && official && (seat.controls ?? Boolean(seat.token));
  const commanding = { signal, credential: typeof runs === "string" ? runs : visitor.credential };
  const mine = official ? undefined : visitor.combatants;
  const origin = runs && replay.created.forked_from?.encounter;
  const lead = (runs || !official) && arena(replay, {
    mine, signal,
    playing: (runs || (playable && visitor.role === "player")) && play(replay, mine, commanding),
    afterwards: [
      seat.match ? rematchButton(id, seat.match, output, signal) : seat.token && !official && rematchFollower(replay, asking),
      origin && h("a", { class: "button primary", href: fightLink(origin) }, "Back to the original"),
    ],
  });
  const notes = official && rulings(replay, asking, restored);
  const view = fightView(replay, {
    signal,
    link: (...place) => fightLink(id, ...place),
    fightLink: moderates ? fightLink : null,
    shareable: true,
    actions: [
      !lead && countdown(replay, signal),
      playable && !seat.token && ["master", "gm"].includes(visitor.role) && controls(replay, runs, reseat),
      seat.token && !seats.borrowed(id) && credentials.get() && !official &&
        button("View as staff", () => reseat(() => seats.borrow(id, {})), { class: "link" }),
      open && downloads(replay, asking, output),
    ],
    banner: [
      news && notice("warn", news), trouble, output,
      id === visitor.demo && visitor.role === "master" && (await demoInvitation(signal)),
      runs && seat.match && linksReminder(replay, commanding),
      seat.invitation && friendsLink(replay, seat.invitation, signal),
      seats.borrowed(id) && seats.kept(id) && h("div", { class: "invitation" },
        h("p", null, seat.token ? "This tab uses another link than your own." : "This tab shows what staff see."),
        button("Back to your own seat", () => reseat(() => seats.giveBack(id)))),
    ],
    lead,
    proving: playable && receiptCheck((receipts) => call(fightPath(id, "/verification"), { ...asking, body: { receipts } })),
    panels: official && playable && {
      Rulings: notes.element,
      "What if": [moderates && forking(replay, signal, restored), redeciding(replay, restored)],
    },
    quote: official && playable && ((entry) => {
      view.openTab("Rulings");
      notes.quote(entry);
    }),
  });

  if (replay.archived) {
    fill(trouble, playable && h("div", { class: "invitation" },
      h("p", null, h("b", null, "This fight is archived. "), "A ruling or a what-if restores it first."),
      button("Restore it", attempt(output, restore))));
  } else {
    goLive();
  }
  // Once the secrets are revealed, the events that hid some are out of date.
  if (!open) replay.watch(["events"], () => replay.revealed && reload());
  const go = (place) => {
    seek(place);
    view.bringUp();
  };
  return { element: view.element, id, go, shown: view.bringUp };
}

/** A game master asks for the controls, so that no stray click plays a real fight. */
function controls(replay, runs, reseat) {
  const element = button(runs ? "Stop playing" : [icon("play"), "Play this fight"],
    () => reseat(() => seats.borrow(replay.id, { controls: !runs })));
  replay.watch(["events"], () => (element.hidden = replay.latest.status === "ended"));
  return element;
}

function downloads(replay, asking, output) {
  const download = (label, title, tail, suffix, query) => button([icon("download"), label], attempt(output, async () => {
    const safe = replay.revealed || await confirmed(
      replay.created.forked_from ? "This copy has the secrets of its original"
        : replay.latest.status === "ended" ? "This fight keeps its secrets" : "This fight is still running",
      "The file shows every combatant's sheet and hidden rolls, which the players cannot see now.",
      "Download it anyway");
    if (safe) saveFile(replay.id, suffix, await (await request(fightPath(replay.id, tail), { ...asking, query })).blob());
  }), { title });
  return [
    download("Page for the player", "This view as one file, to send", "/page", ".html", { reveal: true }),
    download("Bundle", "The signed record, for tussle verify", "/bundle", ".bundle.json"),
  ];
}
