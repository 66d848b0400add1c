// Reads MessagePack, as far as events use it: no extension types.

const TEXT = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Throws if the bytes are not exactly one value. */
export function unpack(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let at = 0;

  function take(size) {
    if (at + size > bytes.length) throw new RangeError("It is cut short.");
    return (at += size) - size;
  }
  const number = (kind, size) => Number(view[`get${kind}${size * 8}`](take(size)));
  const unsigned = (size) => number(size === 8 ? "BigUint" : "Uint", size);
  const binary = (size) => bytes.subarray(take(size), at);
  const text = (size) => TEXT.decode(binary(size));
  const repeat = (count, item) => {
    const items = [];
    while (items.length < count) items.push(item());
    return items;
  };
  const list = (count) => repeat(count, value);
  const map = (count) => Object.fromEntries(repeat(count, () => [value(), value()]));

  function value() {
    const head = unsigned(1);
    // The forms of one family follow each other, each with a length or a number twice as wide.
    const width = (first, smallest = 1) => smallest << (head - first);
    if (head < 0x80) return head;
    if (head < 0x90) return map(head - 0x80);
    if (head < 0xa0) return list(head - 0x90);
    if (head < 0xc0) return text(head - 0xa0);
    if (head >= 0xe0) return head - 0x100;
    if (head === 0xc0) return null;
    if (head === 0xc2 || head === 0xc3) return head === 0xc3;
    if (head >= 0xc4 && head <= 0xc6) return binary(unsigned(width(0xc4)));
    if (head === 0xca || head === 0xcb) return number("Float", width(0xca, 4));
    if (head >= 0xcc && head <= 0xcf) return unsigned(width(0xcc));
    if (head >= 0xd0 && head <= 0xd3) return number(head === 0xd3 ? "BigInt" : "Int", width(0xd0));
    if (head >= 0xd9 && head <= 0xdb) return text(unsigned(width(0xd9)));
    if (head === 0xdc || head === 0xdd) return list(unsigned(width(0xdc, 2)));
    if (head === 0xde || head === 0xdf) return map(unsigned(width(0xde, 2)));
    throw new RangeError("It has a kind of value that no event has.");
  }

  const whole = value();
  if (at < bytes.length) throw new RangeError("It has bytes left over.");
  return whole;
}
