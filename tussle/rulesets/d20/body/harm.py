"""Damage, pain, regeneration, passing out and coming round."""

from msgspec import structs

from tussle.rules import (
    Check,
    Combatant,
    Dice,
    Listener,
    Modifiers,
    Phrase,
    Scene,
    Status,
    facts,
    glossary,
    healing,
    is_timed,
    moments,
    rule,
)
from tussle.rulesets.d20.body import rolls
from tussle.rulesets.d20.body.means import D4, D20
from tussle.rulesets.d20.body.sheet import house_of, sheet_of

UNREGENERATED = Status(
    "unregenerated", begins="has a wound that does not regenerate", ends="can regenerate again"
)
"""Its level is the damage of death blows that cannot be regenerated yet."""
_WORDS = glossary("sdc", "hit_points", "regeneration")
_OPEN = Phrase(f"level.{UNREGENERATED.name}", "covers {level} damage")
_DURATIONS = (
    Phrase("purpose.duration", "for how many rounds it lasts"),
    Phrase("purpose.duration.paralysis", "for how many attacks it costs"),
    Phrase("purpose.duration.death_blow", "for how many hours the wound stays open"),
)


def wound(
    scene: Scene,
    who: Combatant,
    amount: int,
    cause: str,
    *,
    direct: bool = False,
    by: Combatant | None = None,
    steps: dict[str, int] | None = None,
    kind: str | None = None,
    means: str | None = None,
) -> None:
    """S.D.C. takes what it can, unless the damage goes `direct` to hit points.

    A blow has no `kind` in its event, and counts as that of its `means`.
    """
    harm = scene.harm(who, max(amount, 0), cause, by=by, kind=kind or means)
    amount, steps = harm.amount, (steps or {}) | harm.steps
    absorbed = 0 if direct else max(min(amount, who.pools["sdc"]), 0)
    lost = {"sdc": absorbed} if absorbed else {}
    if amount > absorbed or not absorbed:
        lost["hp"] = amount - absorbed
    scene.hurt(who, lost, cause, steps=steps, by=by, kind=kind, counts_as=means)
    healing.collapse(scene, who)


def fate(who: Combatant) -> tuple[str, str] | None:
    if (hp := who.pools["hp"]) > 0:
        return None
    return "die" if hp < -sheet_of(who).pe else "knock_out", "hit_points"


def _healed(scene: Scene, healed: moments.Healed) -> None:
    who, gained = healed.who, healed.gained.get("hp", 0)
    _wake_after_a_choke(scene, who, gained)
    if gained > 0 and (left := open_wounds(scene, who)):
        keep_open(scene, who, max(left - gained, 0), None)


def revival(who: Combatant, gained: int) -> str | None:
    revived = who.pools["hp"] - gained <= 0 < who.pools["hp"]
    return "wake" if revived and who.awareness == "unconscious" else None


def _wake_after_a_choke(scene: Scene, who: Combatant, gained: int) -> None:
    if who.suffocating and revival(who, gained) and not is_timed(who, "unconscious"):
        stay_out(scene, who)


@rule
def stay_out(scene: Scene, who: Combatant) -> None:
    """Nobody comes round while being choked, so the round's end asks again."""
    scene.record(facts.StatusSet(who.id, "unconscious", "rounds", 1))


def _stay_out_in_a_choke(scene: Scene, due: moments.BeforeExpiry) -> moments.BeforeExpiry | None:
    if not due.who.suffocating or fate(due.who):
        return None
    stay_out(scene, due.who)
    return structs.replace(due, prevented=True)


def stop_regeneration(scene: Scene, who: Combatant, by: Combatant, amount: int) -> None:
    sheet = sheet_of(who)
    if amount > 0 and (sheet.regenerates or sheet.regeneration) and not who.looks_dead:
        hours = scene.roll(by, "duration", D4, "death_blow")
        rounds = hours * house_of(scene.state).rounds_per_hour
        keep_open(scene, who, open_wounds(scene, who) + amount, rounds)


@rule
def open_wounds(scene: Scene, who: Combatant) -> int:
    return who.level_of(UNREGENERATED.name)


@rule
def keep_open(scene: Scene, who: Combatant, damage: int, rounds: int | None) -> None:
    """That much cannot be regenerated, for so many rounds or for the time that is left."""
    if damage:
        rounds = rounds or 0 if is_timed(who, UNREGENERATED.name) else rounds
        scene.apply(who, UNREGENERATED.name, "death_blow", rounds=rounds, level=damage)
    else:
        scene.clear(who, UNREGENERATED.name, "healing")


def _regenerate(scene: Scene, ended: moments.RoundEnded) -> None:
    who, hp = ended.who, ended.who.pools["hp"]
    if not sheet_of(who).regeneration:
        return
    gained = min(sheet_of(who).regeneration, who.full["hp"] - open_wounds(scene, who) - hp)
    if gained > 0 and not who.looks_dead:
        scene.record(facts.Restored(who.id, "regeneration", {"hp": gained}, {"hp": hp + gained}))
        _wake_after_a_choke(scene, who, gained)
        healing.revive(scene, who, {"hp": gained}, "regeneration")


def bears_pain(scene: Scene, who: Combatant, penalties: Modifiers) -> bool:
    modifiers = rolls.trained(who, ("save_vs_pain",)) | penalties
    check = Check("save_vs_pain", D20, modifiers, needs=house_of(scene.state).save_vs_pain)
    return bool(scene.check(who, "pain", check).success)


@rule
def is_past_knocking_out(scene: Scene, who: Combatant) -> bool:
    return who.looks_dead


def black_out(
    scene: Scene, who: Combatant, by: Combatant, cause: str, rounds: Dice | None = None
) -> None:
    if not is_past_knocking_out(scene, who):
        dice = rounds or Dice.parse(house_of(scene.state).unconscious_rounds)
        length = max(scene.roll(by, "duration", dice, cause), 1)
        afflict(scene, who, "unconscious", cause, length)


@rule
def afflict(scene: Scene, who: Combatant, status: str, cause: str, length: int) -> None:
    """Paralysis lasts so many actions, and anything else so many rounds."""
    if status == "paralyzed":
        scene.apply(who, status, cause, actions=length)
    else:
        scene.apply(who, status, cause, rounds=length)


LISTENERS = (
    Listener("healing", moments.Healed, _healed, at_once=True),
    Listener("regeneration", moments.RoundEnded, _regenerate, at_once=True),
    Listener("coming_round", moments.BeforeExpiry, _stay_out_in_a_choke, "unconscious"),
)
RECORDS = (
    Status("stunned", modifiers={"defense": -4}),
    UNREGENERATED,
)
