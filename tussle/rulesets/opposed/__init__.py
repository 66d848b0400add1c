"""`opposed`: each side rolls the dice of a skill, and nobody is ever prompted."""

from collections.abc import Collection, Mapping, Sequence

from tussle.rules import (
    Check,
    Combatant,
    Command,
    Encounter,
    Kit,
    Row,
    Ruleset,
    Scene,
    Table,
    common,
    gather,
    hands,
)
from tussle.rulesets.opposed import contests, harm, tactics, versions
from tussle.rulesets.opposed.manoeuvres.strike import UNARMED
from tussle.rulesets.opposed.sheet import HouseRules, Sheet, skill_dice, skill_name

HOLDS = Table(
    "hold",
    Row("grapple", "free", "grappled"),
    Row("escape", "grappled", "free"),
    Row("release", "grappled", "free"),
    resting="free",
)

_RESISTS_ON = 4
_LISTED = ("strike", "trip", "grapple", "disarm", "break_free", "move", "release", "stand")


class Opposed(Ruleset):
    name = "opposed"
    version = 3
    core_version = 3
    sheet = Sheet
    house_rules = HouseRules
    holds = HOLDS
    meanings: Mapping[str, str] = {
        **dict.fromkeys(("prone", "kneeling"), "Moves only one square. No roll changes."),
        "stunned": "Cannot act, but resists as usual.",
        "unaware": "Off guard, which changes no roll.",
    }
    playbook = tactics
    records = (*gather(f"{__name__}.manoeuvres", _LISTED), *harm.RECORDS, contests.UNRESISTED)
    vocabulary = {"attack": (UNARMED,)}
    damage_takes = ("lethal",)
    unconscious_keep_items = True

    def kit(self, sheet: Sheet, house_rules: HouseRules) -> Kit:
        for skill, rating in sheet.ratings.items():
            if isinstance(rating, int) and rating not in house_rules.dice_by_level:
                raise ValueError(
                    f"The option `skill_dice` has no dice for {skill} at level {rating}"
                )
        return Kit({"hp": sheet.health}, tuple(weapon.id for weapon in sheet.weapons))

    def body(self, sheet: Sheet) -> tuple[str, ...]:
        return hands.ARMS[: sheet.arms]

    def initiative(self, scene: Scene, who: Combatant) -> int:
        return scene.roll(who, "initiative", skill_dice(scene.state, who, "reflex"), "reflex")

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        cause, by = common.cause_of(command), scene.state.combatants.get(command.by or "")
        lethal = command.lethal is not False
        harm.wound(scene, who, command.amount or 0, cause, lethal=lethal, by=by, kind=command.type)

    def number(self, sheet: Sheet, field: str, key: str | None) -> int | None:
        """A skill that is given as dice has no level."""
        if key is None:
            return super().number(sheet, field, key)
        return level if isinstance(level := sheet.ratings.get(skill_name(key), 0), int) else None

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        return tactics.appeal(state, who, command)

    def resistances(self, sheets: Sequence[Sheet]) -> Collection[str]:
        return {"brawn", "reflex", *(skill for sheet in sheets for skill in sheet.ratings)}

    def resistance(self, state: Encounter, who: Combatant, name: str) -> Check:
        return Check(name, skill_dice(state, who, name), needs=_RESISTS_ON)

    def fate(self, state: Encounter, who: Combatant) -> tuple[str, str] | None:
        return harm.fate(state, who)

    def revival(self, state: Encounter, who: Combatant, gained: Mapping[str, int]) -> str | None:
        return "wake" if who.awareness == "unconscious" and who.pools["hp"] >= 0 else None


RULESET = Opposed().preceded_by(versions.VERSION_2, versions.VERSION_1)
