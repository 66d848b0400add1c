"""`3d6`: roll three dice at or under a level. Holds are by body part, bodily or telekinetic."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from tussle.rules import (
    PURPOSES,
    Check,
    Combatant,
    Command,
    Encounter,
    Hold,
    Kit,
    NotAllowed,
    Reason,
    Ruleset,
    Scene,
    Square,
    common,
    gather,
    hands,
)
from tussle.rulesets.three_d6 import remarks, statuses, tactics, upkeep, versions
from tussle.rulesets.three_d6.body import hold_kinds, resisting
from tussle.rulesets.three_d6.body import holds as hold_rules
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind
from tussle.rulesets.three_d6.body.holds import HOLDS, relocate, tear_loose
from tussle.rulesets.three_d6.body.house_rules import HouseRules
from tussle.rulesets.three_d6.body.limbs import lacks, usable_arms
from tussle.rulesets.three_d6.body.parts import PARTS
from tussle.rulesets.three_d6.body.rolls import THREE_DICE, against, dexterity_in_turn
from tussle.rulesets.three_d6.body.sheet import Sheet, Weapon, sheet_of, skill_key
from tussle.rulesets.three_d6.combat import defenses
from tussle.rulesets.three_d6.combat.attacks import lands
from tussle.rulesets.three_d6.combat.defenses import Defense
from tussle.rulesets.three_d6.combat.follow_ups import FollowUp
from tussle.rulesets.three_d6.gcs import import_character, is_character
from tussle.rulesets.three_d6.harm import crippling, death, fire, waking
from tussle.rulesets.three_d6.harm.armor import ALL_ARMOR
from tussle.rulesets.three_d6.harm.waking import revival
from tussle.rulesets.three_d6.harm.wounds import WOUNDING, wound
from tussle.rulesets.three_d6.meanings import MEANINGS

__all__ = [
    "RULESET",
    "Defense",
    "FollowUp",
    "HoldKind",
    "HouseRules",
    "Sheet",
    "Weapon",
    "against",
    "dexterity_in_turn",
    "lands",
    "wound",
]

_LISTED = (
    *("strike", "grapple", "shove", "takedown", "choke", "neck_snap", "wrench_limb", "pin"),
    *("arm_lock", "break_free", "release", "move", "stand", "extinguish", "diagnose", "pick_up"),
)


class ThreeD6(Ruleset):
    name = "3d6"
    version = 3
    core_version = 3
    sheet = Sheet
    house_rules = HouseRules
    holds = HOLDS
    meanings = MEANINGS
    playbook = tactics
    records = (
        *gather(f"{__name__}.manoeuvres", _LISTED),
        *defenses.RECORDS,
        *hold_kinds.RECORDS,
        *statuses.RECORDS,
        *crippling.RECORDS,
        *remarks.RECORDS,
        *fire.RECORDS,
        fire.ALIGHT,
        *hold_rules.RECORDS,
        *waking.RECORDS,
        *upkeep.RECORDS,
    )
    damage_takes = ("type", "part")
    dice_for = dict.fromkeys(PURPOSES, THREE_DICE) | {"damage": None, "duration": None}
    importers = {".gcs": import_character}

    @cached_property
    def answers(self) -> Collection[str]:  # type: ignore[override]
        return self.all(Defense)

    @cached_property
    def vocabulary(self) -> Mapping[str, Collection[str]]:  # type: ignore[override]
        return {"part": tuple(PARTS), "using": tuple(self.all(HoldKind)), "type": tuple(WOUNDING)}

    def kit(self, sheet: Sheet, house_rules: HouseRules) -> Kit:
        items = [weapon for weapon in sheet.weapons if not weapon.natural]
        holding = tuple(weapon.id for weapon in items if weapon.in_hand)
        return Kit(sheet.pools(), holding, tuple(w.id for w in items if not w.in_hand))

    def initiative(self, scene: Scene, who: Combatant) -> int:
        sheet = sheet_of(who)
        return sheet.dx + sheet.ht if sheet.speed is None else round(4 * sheet.speed)

    def actions_per_round(self, who: Combatant) -> int:
        return sheet_of(who).attacks

    def recognises(self, document: Mapping[str, Any]) -> str | None:
        return ".gcs" if is_character(document) else None

    def warnings(self, sheet: Sheet) -> list[str]:
        bodily = sheet.st is not None and (
            sheet.hands or sheet.legs or "constrictor" in sheet.traits
        )
        armed = sheet.telekinesis or any(weapon.wounds for weapon in sheet.weapons)
        return [] if bodily or armed else ["has no attack that can hurt anyone"]

    def about_answer(self, who: Combatant, name: str) -> tuple[str, int]:
        return defense.description if (defense := self.all(Defense).get(name)) else "", 0

    def cannot_attack(
        self, state: Encounter, who: Combatant, despite: Collection[str]
    ) -> Reason | None:
        return None if "pinned" in despite else hold_rules.cannot_use_body(who)

    def parts_of(self, name: str) -> Collection[str]:
        defense = self.all(Defense).get(name)
        return ("move",) if defense and defense.retreats else ()

    def body(self, sheet: Sheet) -> tuple[str, ...]:
        return sheet.hands

    def hands(self, who: Combatant) -> tuple[str, ...]:
        return usable_arms(who)

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        if (reason := lacks(who, command.part)) and command.action == "damage":
            raise NotAllowed(reason)
        kind, part = command.type or "crushing", "torso" if reason else command.part or "torso"
        amount, cause, by = (
            command.amount or 0,
            common.cause_of(command),
            scene.state.combatants.get(command.by or ""),
        )
        wound(
            scene,
            who,
            amount,
            cause,
            kind=kind,
            part=part,
            by=by,
            ignores=ALL_ARMOR if command.direct else None,
        )

    def appearance(self, sheet: Sheet, items: Collection[str]) -> dict[str, Any]:
        weapons = [
            {"id": weapon.id, "reach": weapon.reach, "range": weapon.range, "db": weapon.db}
            for weapon in sheet.weapons
            if weapon.id in items
        ]
        return {"missing_parts": sheet.missing_parts, "size": sheet.size, "weapons": weapons}

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        return tactics.appeal(state, who, command)

    def resistances(self, sheets: Sequence[Sheet]) -> Collection[str]:
        return resisting.names(sheets)

    def resistance(self, state: Encounter, who: Combatant, name: str) -> Check:
        return resisting.check(state, who, name)

    def displace(self, scene: Scene, who: Combatant, to: Square, cause: str) -> None:
        tear_loose(scene, who, cause)
        relocate(scene, who, to, cause)

    def turn_round(self, scene: Scene, ended: Hold, cause: str) -> None:
        state = scene.state
        who, target = state.who(ended.held), state.who(ended.holder)
        part = "torso" if lacks(target, ended.part) else ended.part
        arms = hands.choose(state, who, 2, hold_rules.spare_arms(state, who))
        scene.hold(who, target, part, "grapple", cause, hands=arms)

    def number(self, sheet: Sheet, field: str, key: str | None) -> int | None:
        return sheet.number(field) if key is None else sheet.levels.get(skill_key(key))

    def revival(self, state: Encounter, who: Combatant, gained: Mapping[str, int]) -> str | None:
        return revival(state, who)

    def fate(self, state: Encounter, who: Combatant) -> tuple[str, str] | None:
        return death.fate(state, who)


RULESET = ThreeD6().preceded_by(versions.VERSION_2, versions.VERSION_1)
