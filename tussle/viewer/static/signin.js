import { call, credentials } from "./api.js";
import { attempt, field, h } from "./dom.js";

export const identify = (credential) => call("viewer/visitor", { credential });

export function signInPage(onSignedIn) {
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
  document.title = "Sign in · Tussle";
  const element = h("main", { class: "sheet small" },
    h("form", { class: "card stack", onsubmit },
      h("h1", null, "Sign in"),
      h("p", null, "Paste the token that you were given, or the service's key. It is kept until you close this tab."),
      h("p", { class: "quiet" }, "If you started the service yourself and set no key, open the link that it printed."),
      field("Key or token", input),
      h("button", { class: "primary" }, "Sign in"),
      output));
  return { element };
}
