// How this browser takes part in each fight.
//
// A seat with a `token` sees and plays the fight through it. The browser keeps one for each fight, so
// that it outlasts the tab. It may have the `match` that the fight was made from, and an `invitation`.
// A tab can borrow another seat in its place. That is also how staff take the `controls`: true, or the
// token that commands a copy.

const WEEK_MS = 7 * 86_400_000;

const read = (storage, id) => JSON.parse(storage.getItem(`seat:${id}`));
const write = (storage, id, seat) => storage.setItem(`seat:${id}`, JSON.stringify(seat));

export const seats = {
  get: (id) => seats.borrowed(id) ?? seats.kept(id),
  kept: (id) => read(localStorage, id),
  borrowed: (id) => read(sessionStorage, id),
  keep: (id, seat) => write(localStorage, id, { at: Date.now(), ...seat }),
  borrow: (id, seat) => write(sessionStorage, id, seat),
  giveBack: (id) => sessionStorage.removeItem(`seat:${id}`),
  forget: (id) => localStorage.removeItem(`seat:${id}`),

  /** Adds to the seat that is in use. */
  note: (id, more) => write(seats.borrowed(id) ? sessionStorage : localStorage, id, { ...seats.get(id), ...more }),

  /** The kept seats, newest first. It forgets those whose tokens have had their week. */
  all() {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith("seat:")).map((key) => key.slice(5));
    const [old, fresh] = [true, false].map((wanted) => ids.filter((id) => Date.now() - seats.kept(id).at > WEEK_MS === wanted));
    old.forEach(seats.forget);
    return fresh.map((id) => ({ id, ...seats.kept(id) })).sort((one, other) => other.at - one.at);
  },
};
