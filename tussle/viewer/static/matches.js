// A fight that is made here: its seats, the link for a friend, and the rematch that takes everyone along.

import { fightLink, joinLink } from "./addresses.js";
import { call, fightPath, isRefusal, ownPath, pause, persist, randomWord, send } from "./api.js";
import { display } from "./dialogs.js";
import { attempt, button, copyButton, fill, h } from "./dom.js";
import { seats } from "./seats.js";
import { signInForm } from "./signin.js";

const REMATCH_LABEL = "viewer rematch of";
const REMATCH_MS = 2000;

export const issueToken = async (id, body, asking) => (await persist(fightPath(id, "/tokens"), { ...asking, body })).token;

/**
 * `match` is a `setup`, the `seconds` for a choice, the id of the combatant who is `mine`, and whether a
 * `friend` plays the other side. Without `mine`, the reader is its game master. A rematch has an `earlier` fight.
 */
export async function startFight(match, signal, earlier) {
  const { setup, mine, friend, seconds } = match;
  const id = `${mine ? "duel" : "table"}-${randomWord(4)}`;
  const teamOf = (who) => who.team ?? who.id;
  const side = mine && teamOf(setup.combatants.find((who) => who.id === mine));
  const theirs = friend ? setup.combatants.filter((who) => teamOf(who) !== side).map((who) => who.id) : [];
  const combatants = setup.combatants.map((who) => (mine ? { ...who, autopilot: ![mine, ...theirs].includes(who.id) } : who));
  const options = { end_when: "last_team", ...setup.options, ...(seconds && { turn_seconds: seconds }) };
  if (seconds && options.turns !== "simultaneous") options.prompt_seconds = seconds;
  const labels = earlier ? { [REMATCH_LABEL]: earlier } : {};
  await persist(fightPath(id), { method: "PUT", body: { ...setup, combatants, options, labels }, signal });
  // The clock must not run while a link is on its way.
  const waits = seconds && (friend || !mine);
  if (waits) await send(id, { action: "pause" }, { signal });
  const player = (ids) => issueToken(id, { role: "player", combatants: ids }, { signal });
  const master = (waits || !mine) && await issueToken(id, { role: "gm" }, { signal });
  const invitation = friend && { token: await player(theirs), master, again: Boolean(earlier) };
  seats.keep(id, { token: mine ? await player([mine]) : master, invitation, match });
  location.hash = fightLink(id);
}

/** It goes once the friend has made a choice. */
export function friendsLink(replay, { token, master, again }, signal) {
  const url = joinLink(replay.id, token);
  const output = h("div");
  const resume = () => send(replay.id, { action: "resume" }, { signal, credential: master });
  const begin = button("Start the clock", attempt(output, resume), { class: "primary" });
  const element = h("section", { class: "invitation", "aria-label": "Invite a friend" },
    h("p", null,
      again ? [h("b", null, "Your friend's page follows you here. "), "If it is closed, send this link."]
        : [h("b", null, "Send this link to your friend. "), "Whoever opens it plays the other side."],
      " ", onlyHere()),
    h("div", { class: "query" },
      h("input", { readonly: true, value: url, "aria-label": "Your friend's link" }), copyButton(url)),
    begin, output);
  replay.watch(["events"], () => {
    const { mine } = seats.get(replay.id).match;
    const theirs = ({ data }) => data.sender?.startsWith("token:") && (data.combatant ?? data.command.actor ?? mine) !== mine;
    begin.hidden = replay.latest.status !== "paused";
    element.hidden = replay.latest.status === "ended" || (begin.hidden && replay.events.some(theirs));
  });
  return element;
}

export const onlyHere = () =>
  ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && "With this address, a link opens only on this computer.";

/** Only the key can make a fight, and a seat outlasts the tab that had it. */
export function rematchButton(id, match, output, signal) {
  const rematch = attempt(output, () => startFight(match, signal, id).catch((error) => {
    if (![401, 403].includes(error.status)) throw error;
    const dialog = display("A new fight needs the key", signInForm(() => (dialog.close(), rematch())));
  }));
  return [button("Rematch", rematch, { class: "primary" }), h("a", { class: "button", href: "#/" }, "Another fight")];
}

/** Goes to the rematch as soon as there is one. Whoever comes back to this fight gets a link. */
export function rematchFollower(replay, asking) {
  const element = h("div");
  const link = (id) => fill(element, h("a", { class: "button primary", href: fightLink(id) }, "Go to the rematch"));
  let begun = false;

  async function wait() {
    for (; !asking.signal.aborted; await pause(REMATCH_MS)) {
      if (document.hidden) continue;
      const found = await call(ownPath(replay.id, "rematch"), { ...asking, method: "POST" }).catch((error) => ({ error }));
      if (found.error && isRefusal(found.error)) return;
      if (!found.id) continue;
      seats[seats.borrowed(replay.id) || seats.kept(found.id) ? "borrow" : "keep"](found.id, { token: found.token });
      seats.note(replay.id, { rematch: found.id });
      location.hash = fightLink(found.id);
      return;
    }
  }

  replay.watch(["events"], () => {
    if (begun || replay.latest.status !== "ended") return;
    begun = true;
    const { rematch } = seats.get(replay.id);
    if (rematch) link(rematch);
    else wait();
  });
  return element;
}
