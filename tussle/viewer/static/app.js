// Starts the served viewer, and shows the page that the address names.

import { currentAddress, fightLink } from "./addresses.js";
import { credentials } from "./api.js";
import { button, fill, h, notice } from "./dom.js";
import { fightPage } from "./fight.js";
import { brand } from "./icons.js";
import { searchPage } from "./search.js";
import { identify, signInPage } from "./signin.js";

const ROLES = {
  master: "Master key", moderator: "Moderator", gm: "Game master", player: "Player", spectator: "Spectator",
};

const navigation = h("nav", { "aria-label": "Site" });
let page = { element: h("main") };
let visit = new AbortController();

function show(next) {
  page.element.replaceWith(next.element);
  page = next;
}

async function open() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  show({ element: h("main", { class: "sheet" }, h("p", { class: "quiet", role: "status" }, "Loading…")) });
  const next = await pageFor(currentAddress(), signal).catch((error) => ({
    element: h("main", { class: "sheet small stack" },
      notice("bad", h("h1", null, "This cannot be shown"), h("p", null, error.message)),
      h("div", { class: "actions" }, button("Try again", open), h("a", { href: "#/" }, "Go to the start"))),
  }));
  if (signal.aborted) return;
  show(next);
  scrollTo(0, 0);
}

async function pageFor(address, signal) {
  const visitor = await identify();
  signal.throwIfAborted();
  fill(navigation, visitor.role && [
    !visitor.encounter && h("a", { href: "#/" }, "Find a fight"),
    credentials.get() && [
      h("span", { class: "quiet" }, ROLES[visitor.role]),
      button("Sign out", signOut, { class: "link" }),
    ],
  ]);
  if (!visitor.role) {
    credentials.clear();
    return signInPage(open);
  }
  if (address.id) return fightPage(address, visitor, signal, open);
  if (!visitor.encounter) return searchPage(address.query, visitor, signal);
  history.replaceState(null, "", fightLink(visitor.encounter));
  return fightPage({ id: visitor.encounter }, visitor, signal, open);
}

function signOut() {
  credentials.clear();
  open();
}

addEventListener("hashchange", () => {
  const { id, seq } = currentAddress();
  if (id && id === page.id) page.replay.seek(seq);
  else open();
});

document.body.append(h("header", { class: "bar" }, brand("#/"), navigation), page.element);
open();
