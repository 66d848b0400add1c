// The viewer's addresses: #/?q=…, #/fights/ID and #/fights/ID/events/SEQ.

export const fightLink = (id, seq) => `#/fights/${encodeURIComponent(id)}${seq ? `/events/${seq}` : ""}`;

export function currentAddress() {
  const [, id, seq] = location.hash.match(/^#\/fights\/([^/]+)(?:\/events\/(\d+))?/) ?? [];
  if (!id) return { query: new URLSearchParams(location.hash.replace(/^[^?]*/, "")) };
  return { id: decoded(id), seq: seq && Number(seq) };
}

/** An id that was typed by hand may have a bare percent sign. */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
