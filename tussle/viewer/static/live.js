// Loads a fight from the service, and keeps it up to date. `asking` is a credential and a signal.

import { call, fightPath, isRefusal, ownPath, pause, stream } from "./api.js";
import { Replay } from "./replay.js";

const PAGE = 10_000;
const RECONNECT_MS = 1000;
// The service sends something at least every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 35_000;
const REFUSALS_MS = 3000;
const SHORTEST_AUDIT_GAP_MS = 2000;

const historyChanged = () =>
  Object.assign(new Error("The service lost some of this fight's events."), { status: 409, code: "history_changed" });

export async function loadFight(id, asking) {
  try {
    const replay = new Replay(id, await call(ownPath(id, "rules"), asking));
    const events = [];
    for (let more = true; more; ) {
      const query = { after: events.length, limit: PAGE, history: replay.history };
      const page = await call(fightPath(id, "/events"), { ...asking, query });
      events.push(...page.events);
      [replay.history, more] = [page.history, page.events.length > 0];
    }
    replay.append(events, await linesFor(id, events, asking));
    return replay;
  } catch (error) {
    if (error.code === "history_changed") return loadFight(id, asking);
    if (error.code !== "archived") throw error;
  }
  const record = await call(ownPath(id, "record"), asking);
  if (!record.events.length) throw new Error(`The archive's file of this fight is damaged. ${record.report.summary}`);
  return Object.assign(Replay.of({ ...record, id }), { archived: true });
}

async function linesFor(id, events, asking) {
  const lines = [];
  while (lines.length < events.length) {
    const query = { after: events[lines.length].seq - 1, limit: events.length - lines.length };
    const page = await call(fightPath(id, "/timeline"), { ...asking, query });
    if (!page.lines.length) throw historyChanged();
    lines.push(...page.lines);
  }
  return lines;
}

/** `onTrouble` gets the error that broke the stream, and null once it flows again. */
export async function follow(replay, { credential, signal }, onTrouble) {
  while (!signal.aborted) {
    // A browser has six connections for one host, so tabs out of sight must not each hold one.
    if (document.hidden) await visibilityChange(signal);
    const attempt = new AbortController();
    const asking = { credential, signal: AbortSignal.any([signal, attempt.signal]) };
    visibilityChange(asking.signal).then(() => attempt.abort());
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => {
        onTrouble(new Error("The service has gone silent."));
        attempt.abort();
      }, SILENCE_MS);
    };
    try {
      heard();
      const query = { after: replay.events.length, history: replay.history };
      for await (const messages of stream(fightPath(replay.id, "/events"), { ...asking, query })) {
        heard();
        onTrouble(null);
        const given = messages.filter((message) => message.data);
        const events = given.map((message) => message.data);
        if (events.some((event) => event.type === "history_changed")) throw historyChanged();
        if (!events.length) continue;
        const lines = await linesFor(replay.id, events, asking);
        replay.history = given.at(-1).id.split("-")[1];
        replay.append(events, lines);
      }
    } catch (error) {
      if (asking.signal.aborted) continue;
      onTrouble(error);
      if (isRefusal(error)) return;
    } finally {
      clearTimeout(watchdog);
      attempt.abort();
    }
    await pause(RECONNECT_MS);
  }
}

const visibilityChange = (signal) =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));

export async function loadRefusals(replay, asking) {
  const reply = await call(ownPath(replay.id, "refusals"), asking);
  if (JSON.stringify(reply) !== JSON.stringify(replay.refused)) replay.set("refused", reply);
}

/** Refused commands are not events, so no stream tells of them. */
export async function watchRefusals(replay, asking) {
  while (!asking.signal.aborted) {
    await pause(REFUSALS_MS);
    if (document.hidden) await visibilityChange(asking.signal);
    // If the service is away, `follow` says so.
    if (await loadRefusals(replay, asking).catch(isRefusal)) return;
  }
}

const LATER = "Players and spectators get the verdict once the fight has ended.";

/** Verifies and counts the dice after each change. The longer that takes, the longer until the next. */
export function keepAudited(replay, official, asking) {
  let [timer, gap, newest] = [null, SHORTEST_AUDIT_GAP_MS, 0];

  async function audit() {
    clearTimeout(timer);
    timer = null;
    const [turn, start] = [++newest, performance.now()];
    const ask = async (topic, tail) => {
      const answer = await call(fightPath(replay.id, tail), asking).catch((error) => {
        if (!isRefusal(error) && !asking.signal.aborted) timer ??= setTimeout(audit, gap);
        return { unavailable: error.message };
      });
      if (turn === newest && !asking.signal.aborted) replay.set(topic, answer);
    };
    const open = official || replay.latest.status === "ended";
    await Promise.all([
      open ? ask("report", "/verification") : replay.set("report", { unavailable: LATER, later: true }),
      ask("luck", "/dice"),
    ]);
    gap = Math.max(SHORTEST_AUDIT_GAP_MS, 20 * (performance.now() - start));
  }

  replay.watch(["events"], () => {
    if (!newest || replay.latest.status === "ended") audit();
    else timer ??= setTimeout(audit, gap);
  });
}
