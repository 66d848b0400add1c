// Starts the served viewer, and shows the page that the address names.

import { currentAddress, fightLink, takeKey } from "./addresses.js";
import { credentials } from "./api.js";
import { confirmed } from "./dialogs.js";
import { button, fill, h, notice } from "./dom.js";
import { fightPage } from "./fight.js";
import { brand } from "./icons.js";
import { searchPage } from "./search.js";
import { seats } from "./seats.js";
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

/** `news` is a sentence for the page to show, about why it was opened again. */
async function open(news) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  show({ element: h("main", { class: "sheet" }, h("p", { class: "quiet", role: "status" }, "Loading…")) });
  const next = await pageFor(currentAddress(), { signal, reload: open, news }).catch((error) => ({
    element: h("main", { class: "sheet small stack" },
      notice("bad", h("h1", null, "This cannot be shown"), h("p", null, error.message)),
      h("div", { class: "actions" }, button("Try again", () => open()), h("a", { href: "#/" }, "Go to the start"))),
  }));
  if (signal.aborted) return;
  show(next);
  scrollTo(0, 0);
  next.shown?.();
}

/** A link takes the place of no seat that still plays. It is then for this tab alone. */
async function takeSeat({ id, token }) {
  const kept = seats.kept(id);
  seats.giveBack(id);
  if (kept?.token !== token) {
    const plays = kept && ["player", "gm"].includes((await identify(kept.token)).role);
    seats[plays ? "borrow" : "keep"](id, { token });
  }
  history.replaceState(null, "", fightLink(id));
}

async function pageFor(address, context) {
  if (address.token) await takeSeat(address);
  const seat = address.id && seats.get(address.id);
  const credential = seat?.token ?? credentials.get();
  const visitor = { ...(await identify(credential)), credential };
  context.signal.throwIfAborted();
  if (!visitor.role && seat?.token) {
    seats[seats.borrowed(address.id) ? "giveBack" : "forget"](address.id);
    throw new Error("Your link to this fight is wrong, or no longer works.");
  }
  fill(navigation, visitor.role && [
    (!visitor.encounter || seat?.token) && h("a", { href: "#/" }, visitor.encounter && !credentials.get() ? "Your seats" : "All fights"),
    credential && [
      h("span", { class: "quiet" }, ROLES[visitor.role]),
      button("Sign out", signOut, { class: "link" }),
    ],
  ]);
  if (!visitor.role) {
    credentials.clear();
    return signInPage(open);
  }
  if (address.id) return fightPage(address, visitor, context);
  if (!visitor.encounter) return searchPage(address.query, visitor, context.signal);
  history.replaceState(null, "", fightLink(visitor.encounter));
  return fightPage({ id: visitor.encounter }, visitor, context);
}

async function signOut() {
  const sure = !seats.all().length || await confirmed("Sign out?",
    "This browser also forgets your seats in fights. To come back to one, you need its link.", "Sign out");
  if (!sure) return;
  sessionStorage.clear();
  for (const { id } of seats.all()) seats.forget(id);
  open();
}

function signInByLink() {
  const key = takeKey();
  if (key) credentials.set(key);
  return Boolean(key);
}

addEventListener("hashchange", () => {
  const signedIn = signInByLink();
  const address = currentAddress();
  if (!signedIn && address.id && address.id === page.id && !address.token) page.go(address);
  else open();
});

document.body.append(h("header", { class: "bar" }, brand("#/"), navigation), page.element);
signInByLink();
open();
