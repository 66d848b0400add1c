// Calls the service. A credential lasts as long as the tab, and travels only in a header.

const RETRIES = 3;

export const credentials = {
  /** With `fight`, the token that came with a copy of a fight, if this tab made that copy. */
  get: (fight = "") => sessionStorage.getItem(`credential:${fight}`),
  set: (value, fight = "") => sessionStorage.setItem(`credential:${fight}`, value),
  clear: () => sessionStorage.clear(),
};

export const fightPath = (id, tail = "") => `v1/encounters/${encodeURIComponent(id)}${tail}`;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const randomWord = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))].map((n) => n.toString(16).padStart(2, "0")).join("");

/** Throws an error that has the problem's `status`, and its detail as the message. */
export async function request(path, { query, body, signal, headers, credential = credentials.get() } = {}) {
  const init = {
    signal,
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      ...(credential && { Authorization: `Bearer ${credential}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...headers,
    },
  };
  for (let tries = 0; ; tries++) {
    const response = await fetch(query ? `${path}?${new URLSearchParams(query)}` : path, init).catch((error) => {
      throw signal?.aborted ? error : new Error("The service cannot be reached. Try again in a moment.");
    });
    if (response.ok) return response;
    const { status } = response;
    if (status !== 429 || tries === RETRIES) {
      const problem = await response.json().catch(() => ({}));
      throw Object.assign(new Error(problem.detail ?? `The service answered ${status}.`), { status });
    }
    await pause(1000);
  }
}

export const call = async (path, options) => (await request(path, options)).json();

/** Yields the server-sent events of each chunk. EventSource would need the credential in the URL. */
export async function* stream(path, options) {
  const response = await request(path, { ...options, headers: { Accept: "text/event-stream" } });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield lines.filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice(6)));
  }
}
