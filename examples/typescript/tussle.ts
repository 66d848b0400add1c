// A typed client that retries safely, and a stream that goes on after a cut.

import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

export type Schemas = components["schemas"];

const ATTEMPTS = 8;
const TRY_AGAIN = [429, 502, 503, 504];
// An idle stream sends a comment every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 30_000;

const key = process.env.TUSSLE_API_KEY;

// The second type says that we ask for documents, where a route can also send an event stream.
export const api = createClient<paths, `application/${string}`>({
  baseUrl: process.env.TUSSLE_URL ?? "http://127.0.0.1:8000",
  headers: key ? { Authorization: `Bearer ${key}` } : {},
});

export class Refused extends Error {
  readonly code: Schemas["ErrorCode"];
  readonly reason: string;
  readonly params: Schemas["Problem"]["params"];

  constructor(problem: Schemas["Problem"]) {
    super(problem.detail);
    this.code = problem.code;
    this.reason = problem.reason;
    this.params = problem.params;
  }
}

type Outcome<T> = { data?: T; error?: Schemas["Problem"]; response: Response };

/** Only for requests that may arrive twice: reads, creations, and commands with a key. */
export async function retrying<T>(request: (signal: AbortSignal) => Promise<Outcome<T>>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), SILENCE_MS);
    const outcome = await request(silence.signal)
      .catch((error: unknown) => {
        if (attempt === ATTEMPTS) throw error;
      })
      .finally(() => clearTimeout(timer));
    if (outcome?.response.ok) return outcome.data as T;
    if (outcome && (attempt === ATTEMPTS || !TRY_AGAIN.includes(outcome.response.status))) {
      throw outcome.error?.code ? new Refused(outcome.error) : new Error(`HTTP ${outcome.response.status}`);
    }
    const asked = Number(outcome?.response.headers.get("Retry-After")) || 0;
    await pause(asked * 1000 + 25 * 2 ** attempt * (1 + Math.random()));
  }
}

/** Every attempt has the same key, so it is played once. The nonce keeps its dice unforeseeable. */
export function send(id: string, command: Schemas["Command"]) {
  const params = { path: { id }, header: { "Idempotency-Key": randomUUID() } };
  const body = { nonce: randomUUID(), ...command };
  return retrying((signal) => api.POST("/v1/encounters/{id}/commands", { params, body, signal }));
}

/**
 * A fight's events in batches as they happen, each once and in order. If Redis has lost some that
 * were sent, one of the type `history_changed` comes, and then all of them again from the first.
 */
export async function* follow(id: string): AsyncGenerator<Schemas["StreamedEvent"][]> {
  let lastId = "0";
  for (;;) {
    const body = await retrying((signal) =>
      api.GET("/v1/encounters/{id}/events", {
        params: { path: { id }, header: { "Last-Event-ID": lastId } },
        headers: { Accept: "text/event-stream" },
        parseAs: "stream",
        signal,
      }),
    );
    for await (const lines of wholeMessages(body!)) {
      const values = (field: string) =>
        lines.filter((line) => line.startsWith(field)).map((line) => line.slice(field.length));
      lastId = values("id: ").at(-1) ?? lastId;
      const events = values("data: ").map((data) => JSON.parse(data));
      if (events.length) yield events;
    }
    await pause(100);
  }
}

/** Their lines, until the connection ends for whatever reason. A message that was cut off is dropped. */
async function* wholeMessages(body: NonNullable<Response["body"]>): AsyncGenerator<string[]> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const hangUp = () => reader.cancel().catch(() => {});
  let unfinished = "";
  try {
    for (;;) {
      const timer = setTimeout(hangUp, SILENCE_MS);
      const chunk = await reader.read().catch(() => undefined);
      clearTimeout(timer);
      if (!chunk || chunk.done) return;
      const whole = (unfinished + chunk.value).split("\n\n");
      unfinished = whole.pop()!;
      yield whole.flatMap((message) => message.split("\n"));
    }
  } finally {
    await hangUp();
  }
}
