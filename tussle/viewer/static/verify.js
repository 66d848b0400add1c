// Checks a bundle in the browser, as docs/bundles.md specifies. It checks everything but the rules.

import { unpack } from "./msgpack.js";

const NUMBERS = 2n ** 256n;
const PAIR = 0x92;

/** What is wrong with a record or a receipt. `seq` is null if the fault is in no event. */
export class Fault extends Error {
  constructor(seq, check, detail) {
    super(detail);
    Object.assign(this, { seq, check, detail });
  }
}

export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const hex = (bytes) => Array.from(new Uint8Array(bytes), (n) => n.toString(16).padStart(2, "0")).join("");
const utf8 = (text) => new TextEncoder().encode(text);
const unsigned = (size, n) => fromHex(BigInt(n).toString(16).padStart(2 * size, "0"));
const joined = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const sha256 = async (bytes) => hex(await crypto.subtle.digest("SHA-256", bytes));

/** A page that is neither a file nor served over HTTPS has no cryptography, and old browsers no Ed25519. */
export const canVerify = async () =>
  crypto.subtle?.generateKey("Ed25519", false, ["sign", "verify"]).then(() => true, () => false) ?? false;

/**
 * `shown` are the events on the page, which must be those of the bundle. Throws a `Fault`, or gives
 * the signer's `key`, the number of `dice` that were proved, and `checkReceipt`.
 */
export async function verify(file, shown) {
  const bundle = parsed(file);
  const pairs = bundle.events.map(fromBase64).map((payload) => (payload[0] === PAIR ? unpack(payload) : [payload]));
  const hashes = await Promise.all(pairs.map(([bare]) => sha256(bare)));
  const events = pairs.map(([bare], n) => chained(bare, n + 1, hashes[n - 1] ?? ""));
  for (const event of events) await checkSealedText(event, pairs[event.seq - 1][1]);
  const ended = events.find((event) => event.type === "ended");
  const dice = ended ? await checkDice(events, ended) : 0;
  const key = await checkSeal(bundle, events[0].data.encounter, hashes);
  compare(events, shown);
  return { key, dice, ended: Boolean(ended), checkReceipt: (receipt) => checkReceipt(receipt, bundle, hashes) };
}

/** A shell may have saved the file as UTF-16. */
function parsed(file) {
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[file[0]] ?? "utf-8";
  return JSON.parse(new TextDecoder(encoding).decode(file));
}

function chained(payload, seq, before) {
  const [, numbered, at, previous, { type, sealed, ...data }, salt = []] = unpack(payload);
  if (numbered !== seq) throw new Fault(seq, "sequence", `Event ${numbered} stands where event ${seq} belongs.`);
  if (hex(previous) !== before) {
    throw new Fault(Math.max(1, seq - 1), "chain", `Event ${seq} does not follow from the event before it.`);
  }
  return { seq, at, type, data, sealed, salt: hex(salt) };
}

/** A page never shows sealed text, nor what stands in for it. */
async function checkSealedText({ seq, data, sealed }, text) {
  if (text && (await sha256(text)) !== sealed) {
    throw new Fault(seq, "chain", `The sealed text of event ${seq} was changed: it does not match its digest.`);
  }
  if (sealed) for (const standIn of ["author", "reason"]) delete (data.command ?? data)[standIn];
}

function compare(events, shown) {
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  const text = (event) => event && JSON.stringify([event.type, event.at, event.data], sorted);
  for (let n = 0; n < Math.max(events.length, shown.length); n++) {
    if (text(events[n]) !== text(shown[n])) {
      throw new Fault(n + 1, "format", `Event ${n + 1} on this page is not the one in the signed record.`);
    }
  }
}

async function checkDice(events, ended) {
  const { seed_hash: commitment, forked_from: origin } = events[0].data;
  const seed = fromHex(ended.data.seed);
  if ((await sha256(seed)) !== commitment) {
    throw new Fault(ended.seq, "seed", "The revealed seed is not the one that the first event committed to.");
  }
  const key = await crypto.subtle.importKey("raw", seed, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const hmac = async (...parts) => hex(await crypto.subtle.sign("HMAC", key, joined(...parts)));
  let [position, nonce, counter, proved] = [0, "", 0, 0];

  async function die(sides) {
    const place = [utf8("die"), unsigned(8, position), unsigned(4, counter++)];
    for (let attempt = 0; ; attempt++) {
      const drawn = BigInt(`0x${await hmac(...place, unsigned(4, attempt), utf8(nonce))}`);
      if (drawn < NUMBERS - (NUMBERS % sides)) return Number(drawn % sides) + 1;
    }
  }

  for (const { seq, type, data, salt } of events) {
    if (salt || type === "command" || seq === 1) {
      [position, nonce, counter] = [seq, data.command?.nonce ?? "", 0];
      if (salt !== (await hmac(utf8("salt"), unsigned(8, seq))).slice(0, 32)) {
        throw new Fault(seq, "salt", `Event ${seq} was not made with the revealed seed.`);
      }
    }
    if (type !== "roll" || seq <= origin?.version || (data.scripted && !data.faces)) continue;
    const [count, sides] = data.dice.match(/\d+/g);
    const [faces, due] = [data.faces ?? [], []];
    while (due.length < Math.min(count, faces.length + 1)) due.push(await die(BigInt(sides)));
    if (faces.join() !== due.join() || data.natural !== due.reduce((sum, face) => sum + face)) {
      throw new Fault(seq, "dice", `Event ${seq} does not show the dice that the seed gives: ${due.join(" + ")}.`);
    }
    proved += due.length;
  }
  return proved;
}

async function signs(key, signature, ...message) {
  const usable = await crypto.subtle.importKey("raw", fromHex(key.key), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", usable, fromHex(signature), joined(...message));
}

const signsReceipt = (key, { signature, version, head, encounter }) =>
  signs(key, signature, utf8("tussle receipt 1\0"), unsigned(8, version), fromHex(head), utf8(encounter));

async function checkSeal({ receipt, keys, keys_signature: signature }, encounter, hashes) {
  const [key, ...others] = keys.filter((each) => each.current);
  const ids = await Promise.all(keys.map((each) => sha256(fromHex(each.key))));
  const genuine = key && !others.length && receipt.key === key.id &&
    keys.every((each, n) => each.id === ids[n].slice(0, 16)) &&
    (await signs(key, signature, utf8("tussle keys 1\0"), ...keys.map((each) => fromHex(each.key)))) &&
    (await signsReceipt(key, receipt));
  if (!genuine) throw new Fault(null, "signature", "The signatures do not fit what they should sign.");
  if (receipt.encounter !== encounter || receipt.version !== hashes.length || receipt.head !== hashes.at(-1)) {
    throw new Fault(hashes.length, "signature", "These events are not the ones that were signed.");
  }
  return key;
}

/** `text` is all that the page tells. Gives the key that signed it, if one did. */
export async function checkTelling(text, { digest, key, signature }) {
  const sound = (await sha256(utf8(text))) === digest &&
    (!key || (await signs({ key }, signature, utf8("tussle page 1\0"), fromHex(digest))));
  if (!sound) throw new Fault(null, "signature", "The text of this page was changed after it was made.");
  return key;
}

async function checkReceipt(receipt, bundle, hashes) {
  const { version, encounter } = receipt;
  const key = bundle.keys.find((each) => each.id === receipt.key);
  const fault = (seq, text) => new Fault(seq, "receipt", `The receipt for event ${version} ${text}`);
  if (encounter !== bundle.receipt.encounter) throw fault(null, `is from another fight, "${encounter}".`);
  if (!key) throw fault(null, "was signed by a key that this record does not list. It is from another service, or from after a change of keys.");
  if (!(await signsReceipt(key, receipt))) throw fault(null, "has a false signature.");
  if (version > hashes.length) {
    throw fault(null, `is genuine, but newer than this page, which stops at event ${hashes.length}. Ask for a page that is made now.`);
  }
  if (receipt.head !== hashes[version - 1]) throw fault(version, "is genuine and shows another history.");
}
