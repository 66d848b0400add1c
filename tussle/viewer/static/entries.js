// The rows of the timeline: each event, each refused command beside what it was meant for, and where a copy branches.

import { placeOf } from "./replay.js";
import { plainly } from "./words.js";

/** What a moderator should look at first: its tag in the timeline, its tone, and its noun. */
export const FLAGS = {
  late: { label: "Too late", tone: "bad", noun: "late command" },
  refused: { label: "Refused", tone: "bad", noun: "refused command" },
  default: { label: "Default", tone: "warn", noun: "time-out" },
  scripted: { label: "Scripted", tone: "warn", noun: "scripted roll" },
  edit: { label: "Game master", tone: "warn", noun: "edit" },
  note: { label: "Ruling", tone: "info", noun: "ruling" },
  branch: { label: "The copy branches", tone: "info", noun: "branch" },
};

function flagOf({ seq, type, data }, edits) {
  if (type === "note") return "note";
  if (data.scripted) return "scripted";
  if (data.sender === "deadline") return "default";
  return edits.has(seq) && data.command?.action !== "correct" ? "edit" : null;
}

// An entry that has not changed stays the same object, so that its row is not drawn again.
const known = new WeakMap();

function eventEntry(event, line, flag, failed, undone) {
  const old = known.get(event);
  if (!old || old.flag !== flag || old.failed !== failed || old.undone !== undone) {
    known.set(event, { ...line, event, flag, failed, undone });
  }
  return known.get(event);
}

function refusalEntry(refusal) {
  if (!known.has(refusal)) {
    const flag = refusal.late_by_ms === null ? "refused" : "late";
    known.set(refusal, { seq: placeOf(refusal), at: refusal.at, text: plainly(refusal.text), refusal, flag, role: "refusal" });
  }
  return known.get(refusal);
}

function branchEntry(origin) {
  const text = `Everything above is from ${origin.encounter}. Everything below happened only in this copy.`;
  if (!known.has(origin)) known.set(origin, { seq: origin.version, text, flag: "branch", role: "branch" });
  return known.get(origin);
}

/** A refusal has the `seq` of the event that it stands after. */
export function entriesOf(replay) {
  const { events, lines, refused, report } = replay;
  const edits = new Set(report?.edits?.map((edit) => edit.seq));
  const entries = events.map((event, n) =>
    eventEntry(event, lines[n], flagOf(event, edits), event.seq === report?.failure?.seq, replay.isUndone(event)));
  const refusals = refused?.refusals.filter((refusal) => refusal.version <= events.length) ?? [];
  const { forked_from: origin } = events[0].data;
  return entries.concat(origin ? branchEntry(origin) : [], refusals.map(refusalEntry)).sort((one, other) => one.seq - other.seq);
}

export const FILTERS = {
  story: { label: "The story", keeps: (entry) => entry.role !== "bookkeeping" },
  all: { label: "Every event", keeps: () => true },
  rolls: { label: "Rolls", keeps: (entry) => entry.type === "roll" },
  flagged: { label: "Worth a look", keeps: (entry) => entry.flag },
};
