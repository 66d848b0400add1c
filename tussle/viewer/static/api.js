// Calls the service. A credential lasts as long as the tab, and travels only in a header.

import { plainly } from "./words.js";

const RETRIES = 3;
const RETRY_MS = 1000;
const REPLY_MS = 15_000;
const UNREACHABLE = "The service cannot be reached. Try again in a moment.";

export const credentials = {
  get: () => sessionStorage.getItem("credential"),
  set: (value) => sessionStorage.setItem("credential", value),
  clear: () => sessionStorage.removeItem("credential"),
};

export const fightPath = (id, tail = "") => `v1/encounters/${encodeURIComponent(id)}${tail}`;

/** The viewer's own routes about a fight, which are no part of the API. */
export const ownPath = (id, what) => `viewer/fights/${encodeURIComponent(id)}/${what}`;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const randomWord = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((n) => n.toString(16).padStart(2, "0")).join("");

/** Throws an error that has the problem's `status` and `code`, and its detail as the message. */
export async function request(path, { query, body, method, signal, headers, credential = credentials.get() } = {}) {
  const init = {
    signal,
    method: method ?? (body ? "POST" : "GET"),
    body: body && JSON.stringify(body),
    headers: {
      ...(credential && { Authorization: `Bearer ${credential}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...headers,
    },
  };
  for (let tries = 0; ; tries++) {
    const response = await fetch(query ? `${path}?${new URLSearchParams(query)}` : path, init).catch(lost(signal));
    if (response.ok) return response;
    const { status } = response;
    if (status !== 429 || tries === RETRIES) {
      const { detail, code, reason } = await response.json().catch(() => ({}));
      throw Object.assign(new Error(detail ? plainly(detail) : `The service answered ${status}.`), { status, code, reason });
    }
    await pause(RETRY_MS);
  }
}

const lost = (signal) => (error) => {
  throw signal?.aborted ? error : new Error(UNREACHABLE);
};

export const call = async (path, options) => (await request(path, options)).json().catch(lost(options?.signal));

/** Whether the service has said no, rather than given no answer. */
export const isRefusal = ({ status, reason }) => status < 429 || status === 500 || reason === "damaged";

/** Calls until the service answers, so the request must be one that is safe to repeat. */
export async function persist(path, { signal, onSilence, ...options }) {
  for (;;) {
    try {
      return await call(path, { ...options, signal: AbortSignal.any([signal, AbortSignal.timeout(REPLY_MS)]) });
    } catch (error) {
      if (signal.aborted || isRefusal(error)) throw error;
      onSilence?.();
    }
    await pause(RETRY_MS);
  }
}

/** Plays a command once, however often it must be sent. The nonce keeps its dice from being foreseen. */
export const send = (id, command, options) =>
  persist(fightPath(id, "/commands"), {
    ...options,
    body: { ...command, nonce: randomWord(16) },
    headers: { "Idempotency-Key": randomWord(16) },
  });

/** Yields the whole messages of each chunk, as `{id, data}`. EventSource would need the credential in the URL. */
export async function* stream(path, options) {
  const response = await request(path, { ...options, headers: { Accept: "text/event-stream" } });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const messages = (rest + chunk.value).split("\n\n");
    rest = messages.pop();
    yield messages.map((message) => {
      const field = (name) => message.split("\n").find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
      return { id: field("id"), data: JSON.parse(field("data") ?? "null") };
    });
  }
}
