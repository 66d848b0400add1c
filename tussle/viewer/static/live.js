// Loads a fight from the service, and keeps it up to date.

import { call, fightPath, pause, stream } from "./api.js";
import { Replay } from "./replay.js";

const PAGE = 10_000;
const RECONNECT_MS = 1000;
const REFUSALS_MS = 3000;

export async function loadFight(id, signal) {
  const { rulesets } = await call("v1/rulesets", { signal });
  const events = [];
  for (let page; (page = await read(id, "events", events.length, PAGE, signal)).length; ) {
    events.push(...page);
  }
  const rules = rulesets.find((each) => each.name === events[0].data.ruleset);
  const replay = new Replay(id, rules?.machines ?? {});
  replay.append(events, await linesFor(id, events, signal));
  return { replay, rules };
}

async function read(id, what, after, limit, signal) {
  const reply = await call(fightPath(id, `/${what}`), { query: { after, limit }, signal });
  return reply.events ?? reply.lines;
}

async function linesFor(id, events, signal) {
  const lines = [];
  while (lines.length < events.length) {
    const after = events[lines.length].seq - 1;
    lines.push(...(await read(id, "timeline", after, events.length - lines.length, signal)));
  }
  return lines;
}

/** `onTrouble` gets the error that broke the stream, and null once it flows again. */
export async function follow(replay, signal, onTrouble) {
  while (!signal.aborted) {
    // A browser has six connections for one host, so tabs out of sight must not each hold one.
    if (document.hidden) await visibilityChange(signal);
    const attempt = new AbortController();
    const stop = AbortSignal.any([signal, attempt.signal]);
    visibilityChange(stop).then(() => attempt.abort());
    try {
      const query = { after: replay.events.length };
      for await (const events of stream(fightPath(replay.id, "/events"), { query, signal: stop })) {
        onTrouble(null);
        if (events.length) replay.append(events, await linesFor(replay.id, events, stop));
      }
    } catch (error) {
      if (stop.aborted) continue;
      onTrouble(error);
      if (error.status < 429) return;
    } finally {
      attempt.abort();
    }
    await pause(RECONNECT_MS);
  }
}

const visibilityChange = (signal) =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));

/** Refused commands are not events, so no stream tells of them. */
export async function watchRefusals(replay, signal) {
  let known;
  do {
    // If the service is away, `follow` says so.
    const reply = await call(fightPath(replay.id, "/refusals"), { signal }).catch((error) => error);
    if (reply.status < 429) return;
    if (reply.refusals && JSON.stringify(reply.refusals) !== known) {
      known = JSON.stringify(reply.refusals);
      replay.set("refusals", reply.refusals);
    }
    await pause(REFUSALS_MS);
    if (document.hidden) await visibilityChange(signal);
  } while (!signal.aborted);
}

const SECRET = "Checking shows every sheet, so players and spectators get it once the fight has ended.";

/** Verifies and counts the dice again. An answer that a newer question has overtaken is dropped. */
export function auditor(replay, official, signal) {
  let newest = 0;
  return () => {
    const turn = ++newest;
    const ask = async (topic, tail) => {
      const answer = await call(fightPath(replay.id, tail), { signal })
        .catch((error) => ({ unavailable: error.message }));
      if (turn === newest && !signal.aborted) replay.set(topic, answer);
    };
    const open = official || replay.latest.status === "ended";
    return Promise.all([
      open ? ask("report", "/verification") : replay.set("report", { unavailable: SECRET }),
      ask("luck", "/dice"),
    ]);
  };
}
