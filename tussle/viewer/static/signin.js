import { fightLink } from "./addresses.js";
import { call, credentials } from "./api.js";
import { attempt, field, h, own, section } from "./dom.js";
import { seats } from "./seats.js";
import { day } from "./words.js";

const LISTED_SEATS = 3;

export const identify = (credential) => call("viewer/visitor", { credential });

export function signInForm(onSignedIn) {
  const input = h("input", { type: "password", required: true, autocomplete: "off", autofocus: true });
  const output = h("div");
  const onsubmit = attempt(output, async () => {
    const credential = input.value.trim().replace(/^(authorization:\s*)?bearer\s+/i, "").replace(/^["'“](.*)["'”]$/, "$1");
    // A header carries bytes, and the service reads them as UTF-8.
    const bytes = String.fromCharCode(...new TextEncoder().encode(credential));
    const { role } = await identify(bytes);
    if (!role) throw new Error("That key or token is wrong, expired or revoked.");
    if (role === "consumer") throw new Error("A consumer's token reads only the feed. Ask for a moderator's.");
    credentials.set(bytes);
    onSignedIn();
  });
  return h("form", { class: "stack", onsubmit },
    h("p", null, "Paste the token that you were given, or the service's key. It is kept until you close this tab."),
    h("p", { class: "quiet" }, "If you started the service yourself and set no key, open the link that it printed."),
    field("Key or token", input),
    h("button", { class: "primary" }, "Sign in"),
    output);
}

export function signInPage(onSignedIn) {
  document.title = "Sign in · Tussle";
  const element = h("main", { class: "sheet small stack" },
    keptSeats(), h("div", { class: "card stack" }, h("h1", null, "Sign in"), signInForm(onSignedIn)));
  return { element };
}

export function keptSeats() {
  const kept = seats.all().slice(0, LISTED_SEATS);
  return kept.length > 0 && section("Your seats", h("ul", { class: "results card", "aria-label": "Your seats" },
    kept.map(({ id, title, at }) => h("li", null, h("a", { href: fightLink(id) },
      h("b", null, own(title ?? id)), h("span", { class: "quiet" }, day(at)))))));
}
