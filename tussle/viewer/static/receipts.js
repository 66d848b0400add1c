// Checks the receipt that a player sent against the record.

import { call, fightPath } from "./api.js";
import { attempt, field, fill, h, notice, section } from "./dom.js";
import { number } from "./words.js";

export function receiptCheck(replay) {
  const text = h("textarea", { rows: 3, required: true, spellcheck: "false", class: "code" });
  const output = h("div", { "aria-live": "polite" });
  const onsubmit = attempt(output, async () => {
    const receipts = receiptsIn(text.value);
    if (!receipts.length) {
      throw new Error("There is no whole receipt in this text. One runs from { to } and has a “signature”.");
    }
    const report = await call(fightPath(replay.id, "/verification"), { body: { receipts } });
    fill(output, finding(report, receipts));
  });
  return section("Check a player's receipt",
    h("p", null, "A receipt is the service's signature on the fight as it stood at the time. It shows whether the history was rewritten since."),
    h("form", { class: "stack", onsubmit },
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

function finding({ ok, failure, summary }, receipts) {
  const told = (tone, title, text) => notice(tone, h("b", null, title), h("p", null, text));
  if (ok) {
    const last = number(Math.max(...receipts.map((receipt) => receipt.version)));
    return told("good", "The receipt is genuine, and the record agrees with it.",
      `Nothing up to event ${last} has changed since it was given.`);
  }
  if (failure.check !== "receipt") return told("bad", summary, failure.detail);
  if (failure.seq === null) return told("warn", "This receipt proves nothing about this fight.", failure.detail);
  return told("bad", "The record contradicts this receipt.", failure.detail);
}
