// The served page of one fight: the shared view, plus whatever this visitor may do.

import { fightLink } from "./addresses.js";
import { call, fightPath, isRefusal, request, seats } from "./api.js";
import { confirmed } from "./dialogs.js";
import { attempt, button, fill, h, notice, saveFile } from "./dom.js";
import { forking } from "./forks.js";
import { icon } from "./icons.js";
import { follow, keepAudited, loadFight, loadRefusals, watchRefusals } from "./live.js";
import { play } from "./play.js";
import { receiptCheck } from "./receipts.js";
import { redeciding } from "./redecisions.js";
import { rulings } from "./rulings.js";
import { demoInvitation, friendsLink } from "./start.js";
import { fightView } from "./view.js";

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

  function go({ seq, refusal }) {
    if (!refusal) replay.seek(seq);
    else if (!replay.seekRefusal(refusal)) fill(output, notice("warn", "That refused command is no longer kept."));
  }

  go(address);
  const seat = visitor.role === "player" ? { ...seats.get(id), mine: visitor.combatants } : official && seats.get(id);
  const notes = official && rulings(replay, asking, restore);
  const view = fightView(replay, {
    signal,
    link: (...place) => fightLink(id, ...place),
    fightLink: moderates ? fightLink : null,
    shareable: true,
    actions: [
      playable && ["master", "gm"].includes(visitor.role) && controls(replay, seat, reload),
      open && downloads(replay, asking, output),
    ],
    banner: [
      news && notice("warn", news), trouble, output,
      id === visitor.demo && visitor.role === "master" && (await demoInvitation(signal)),
      seat?.invitation && friendsLink(replay, seat.invitation, signal),
    ],
    lead: seat && playable && play(replay, seat, { signal, credential: seat.token ?? visitor.credential }),
    proving: playable && receiptCheck((receipts) => call(fightPath(id, "/verification"), { ...asking, body: { receipts } })),
    panels: official && playable && {
      Rulings: notes.element,
      "What if": [moderates && forking(replay, signal, restore), redeciding(replay, restore)],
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
  return { element: view.element, id, go };
}

/** A game master asks for the controls, so that no stray click plays a real fight. */
function controls(replay, seat, reload) {
  const element = button(seat ? "Stop playing" : [icon("play"), "Play this fight"], () => {
    if (seat) seats.clear(replay.id);
    else seats.set(replay.id, {});
    history.replaceState(null, "", fightLink(replay.id));
    reload();
  });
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
