// Checks the receipt that a player sent against the record.

import { answeredForm, field, h, notice, section } from "./dom.js";
import { number, plainly } from "./words.js";

const HEX_DIGITS = { head: 64, key: 16, signature: 128 };

/** `check` takes receipts, and gives a report of which only `ok`, `failure` and `summary` count. */
export function receiptCheck(check) {
  const text = h("textarea", { rows: 3, required: true, spellcheck: "false", class: "code" });
  const output = h("div", { "aria-live": "polite" });
  async function work() {
    const receipts = receiptsIn(text.value).map(whole);
    if (!receipts.length) {
      throw new Error("There is no whole receipt in this text. One runs from { to } and has a “signature”.");
    }
    return finding(await check(receipts), receipts);
  }
  return section("Check a receipt",
    h("p", null, "A receipt is the service's signature on the fight as it stood at the time. It shows whether the history was rewritten since."),
    answeredForm(output, work,
      field("Receipt, or the message that has it", text),
      h("div", { class: "actions" }, h("button", { class: "primary" }, "Check the receipt"))),
    output);
}

/** Mail and chat programs put text around a receipt, curl its quotes and wrap its lines. */
function receiptsIn(text) {
  const straight = text.replace(/[“”„]/g, '"').replace(/\u00a0/g, " ").replace(/\r?\n(> ?)*/g, "");
  const flatObject = /\{(?:\s*"\w+"\s*:\s*(?:\d+|"(?:[^"\\]|\\.)*")(?:\s*,)?)+\s*\}/g;
  return (straight.match(flatObject) ?? []).flatMap((found) => {
    try {
      const value = JSON.parse(found);
      return "signature" in value ? [value] : [];
    } catch {
      return [];
    }
  });
}

function whole({ encounter, version, ...rest }) {
  const damaged = (part) => new Error(`This receipt was not copied whole: its “${part}” is missing or damaged.`);
  if (!encounter || typeof encounter !== "string") throw damaged("encounter");
  if (!Number.isSafeInteger(version)) throw damaged("version");
  const parts = Object.entries(HEX_DIGITS).map(([part, digits]) => {
    const text = String(rest[part]).replace(/\s/g, "").toLowerCase();
    if (text.length !== digits || /[^0-9a-f]/.test(text)) throw damaged(part);
    return [part, text];
  });
  return { encounter, version, ...Object.fromEntries(parts) };
}

function finding({ ok, failure, summary }, receipts) {
  const told = (tone, title, text) => notice(tone, h("b", null, title), h("p", null, plainly(text)));
  if (ok) {
    const last = number(Math.max(...receipts.map((receipt) => receipt.version)));
    return told("good", "The receipt is genuine, and the record agrees with it.",
      `Nothing up to event ${last} has changed since it was given.`);
  }
  if (failure.check !== "receipt") return told("bad", summary, failure.detail);
  if (failure.seq === null) return told("warn", "This receipt neither confirms nor contradicts this record.", failure.detail);
  return told("bad", "The record contradicts this receipt.", failure.detail);
}
