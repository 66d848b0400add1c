// Numbers, times and names as people read them.

export const words = (slug) => String(slug).replaceAll("_", " ");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const number = (n) => n.toLocaleString("en");

export const counted = (n, thing) => `${number(n)} ${thing}${n === 1 ? "" : "s"}`;

export const poolName = (pool) => (pool.length <= 3 ? pool.toUpperCase() : capital(words(pool)));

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
  const parts = name.match(/\p{L}+|\p{N}+/gu) ?? [name];
  if (parts.length === 1) return capital([...parts[0]].slice(0, 2).join(""));
  const last = /^\d{1,3}$/.test(parts.at(-1)) ? parts.at(-1) : [...parts.at(-1)][0];
  return ([...parts[0]][0] + last).toUpperCase();
}

export function lineup(combatants) {
  const teams = new Map();
  for (const { team, name } of combatants) teams.set(team, [...(teams.get(team) ?? []), name]);
  if (combatants.length > 6) {
    return `${counted(combatants.length, "combatant")} in ${counted(teams.size, "team")}`;
  }
  return [...teams.values()].map((names) => names.join(" & ")).join(" vs ");
}

export const STATUSES = { active: "Live", paused: "Paused", ended: "Ended" };
