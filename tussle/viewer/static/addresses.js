// The viewer's addresses: #/?q=…, #/fights/ID, and below that /events/SEQ, /refusals/ID and /join/TOKEN.
// Any of them may end in ?key=KEY, as the link that the service prints does.

const below = (id, tail = "") => `#/fights/${encodeURIComponent(id)}${tail}`;

export const fightLink = (id, seq, refusal) =>
  below(id, refusal ? `/refusals/${refusal}` : seq ? `/events/${seq}` : "");

/** The token is in the fragment, which a browser sends to no server. */
export const joinLink = (id, token) => new URL(below(id, `/join/${token}`), location.href).href;

/** The key in the address, if there is one. It is taken out, so that the address can be shared. */
export function takeKey() {
  const [, rest, key] = location.hash.match(/^(.*)\?key=([^&]+)$/) ?? [];
  if (key) history.replaceState(null, "", rest);
  return key && decoded(key);
}

export function currentAddress() {
  const [, id, kind, value] = location.hash.match(/^#\/fights\/([^/]+)(?:\/(\w+)\/([\w-]+))?/) ?? [];
  if (!id) return { query: new URLSearchParams(location.hash.replace(/^[^?]*/, "")) };
  const named = (wanted) => (kind === wanted ? value : undefined);
  return { id: decoded(id), seq: Number(named("events")) || undefined, refusal: named("refusals"), token: named("join") };
}

/** An id that was typed by hand may have a bare percent sign. */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
