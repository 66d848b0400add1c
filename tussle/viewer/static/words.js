// Numbers, times and names as people read them.

export const words = (slug) => String(slug).replaceAll("_", " ");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const number = (n) => n.toLocaleString("en");

export const counted = (n, thing) => `${number(n)} ${thing}${n === 1 ? "" : "s"}`;

export const poolName = (pool) => (pool.length <= 3 ? pool.toUpperCase() : capital(words(pool)));

const EVERYDAY = /^(to|by|at|of|on|in|key|end|use|cut)$/;

/** The name of a field. Short ones are nearly all abbreviations. */
export const label = (name) => (EVERYDAY.test(name) ? capital(name) : poolName(name));

const KINDS = {
  int: "a whole number", float: "a number", str: "text", bool: "yes or no", bytes: "bytes",
  object: "named fields", array: "a list", null: "nothing",
};

/** The service words its errors for programmers: with types, patterns and paths. */
export function plainly(detail) {
  const kinds = (found, listed) => {
    const names = listed.split(" | ");
    return names.every((name) => Object.hasOwn(KINDS, name)) ? names.map((name) => KINDS[name]).join(" or ") : found;
  };
  const place = (_, path) => {
    const steps = (path.match(/\w+/g) ?? []).map((step) => (/^\d+$/.test(step) ? `no. ${Number(step) + 1}` : words(step)));
    return steps.length ? ` (in ${steps.join(", ")}).` : ".";
  };
  return detail
    .replace(/Expected `str` matching regex .*?(?= - at `|$)/, "This text is not in the right form")
    .replace(/(?<=Expected |got )`([\w |]+)`( of length)?(?: ([<>])=)?/g, (found, listed, length, bound) =>
      `${kinds(found, listed)}${length ? " with a length" : ""}${bound ? ` of at ${bound === ">" ? "least" : "most"}` : ""}`)
    .replace(/\.? - at (?:`key` in )?`\$?([^`]*)`\.?/g, place)
    .replace(/`([^`]+)`/g, (_, name) => `“${words(name)}”`);
}

export const day = (at) =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const INSTANT = new Intl.DateTimeFormat(undefined, {
  year: "numeric", month: "short", day: "numeric",
  hour: "numeric", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 3,
  timeZoneName: "short",
});

/** A forged record may have a time that no calendar has. */
export const instant = (at) => (Number.isNaN(new Date(at).getTime()) ? String(at) : INSTANT.format(at));

/** Only a certain thing is 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance < 1 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export function initials(name) {
  const parts = name.replace(/^the (?=\S)/i, "").match(/\p{L}+|\p{N}+/gu) ?? [name];
  if (parts.length === 1) return capital([...parts[0]].slice(0, 2).join(""));
  const last = /^\d{1,3}$/.test(parts.at(-1)) ? parts.at(-1) : [...parts.at(-1)][0];
  return ([...parts[0]][0] + last).toUpperCase();
}

/** The eight directions, as the grid is drawn. */
export const WAYS = {
  up: [0, -1], "up and right": [1, -1], right: [1, 0], "down and right": [1, 1],
  down: [0, 1], "down and left": [-1, 1], left: [-1, 0], "up and left": [-1, -1],
};

export const wayOf = (step) => Object.keys(WAYS).find((name) => WAYS[name].join() === step.join());

const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss" };

/** Text as people type it when they search: with no capitals, accents or apostrophes. */
export const unaccented = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/[øłđðıß]/g, (letter) => PLAIN[letter]);

const LIST = new Intl.ListFormat("en-GB");

/** The first few names, and how many more there are. */
export const some = (names, most) =>
  LIST.format(names.length > most ? [...names.slice(0, most - 1), counted(names.length - most + 1, "other")] : names);

const NAMED = 6;

/** In a large fight, those for whom `first` holds are the ones named. */
export function lineup(combatants, first = () => false) {
  if (combatants.length > NAMED) {
    const named = combatants.toSorted((one, other) => first(other) - first(one));
    return some(named.map((who) => who.name), NAMED - 1);
  }
  const teams = Map.groupBy(combatants, (who) => who.team);
  return [...teams.values()].map((team) => team.map((who) => who.name).join(" & ")).join(" vs ");
}

export const STATUSES = { active: "Live", paused: "Paused", ended: "Ended" };
