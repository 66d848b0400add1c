"""`d20`: fifty combat actions, each a twenty-sided roll that a defence must beat."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from tussle.rules import (
    PURPOSES,
    Action,
    Check,
    Combatant,
    Command,
    Encounter,
    Hold,
    Item,
    Kit,
    Reason,
    RuleRecord,
    Ruleset,
    Scene,
    common,
    gather,
    glossary,
    hands,
)
from tussle.rulesets.d20 import tactics, versions
from tussle.rulesets.d20.body import entries, harm, holds, movement, rolls
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import ESCAPES, HOLDS, PARTS, Grip, Side
from tussle.rulesets.d20.body.means import BOTH_WEAPONS, D20, D100, TECHNIQUES, Means
from tussle.rulesets.d20.body.sheet import HouseRules, Sheet, Weapon, house_of, is_secured, sheet_of
from tussle.rulesets.d20.combat import defence
from tussle.rulesets.d20.combat.attack import Attack, BodilyGrab
from tussle.rulesets.d20.combat.blow import NO_OFFENCE, Blow
from tussle.rulesets.d20.combat.damage import Hit
from tussle.rulesets.d20.combat.defence import Defence
from tussle.rulesets.d20.combat.deflection import Deflected, Deflection, deflect
from tussle.rulesets.d20.combat.rider import Rider
from tussle.rulesets.d20.manoeuvres.entangle import entangled_arms
from tussle.rulesets.d20.manoeuvres.hold import ON_THE_GROUND
from tussle.rulesets.d20.manoeuvres.move import PACES
from tussle.rulesets.d20.meanings import MEANINGS

__all__ = [
    "RULESET",
    "Attack",
    "Blow",
    "BodilyGrab",
    "Defence",
    "Deflected",
    "Deflection",
    "Entry",
    "Grip",
    "Hit",
    "HouseRules",
    "Means",
    "Rider",
    "Sheet",
    "Side",
    "Weapon",
    "harm",
    "holds",
]

_SEEN_ON_A_WEAPON = ("id", "kind", "hands", "range", "min_range", "sharp", "parryable", "secured")
_FALL_NEEDS = 14
_SAVES = tuple(f"save_vs_{name}" for name in ("pain", "poison", "disease", "magic", "fear"))
_WORDS = glossary(*_SAVES)
_ON_A_D20 = ("attack", "defense", "deflection", "contest", "pain", "initiative")
_TYPES = ("blunt", "edged", "thrown", "arrow", "bullet", "energy", "fire", "explosion", "fall")

# Prompts are events, so the order in which they list the answers is part of a version.
_LISTED = (
    *("strike", "leap_attack", "back_flip_attack", "cartwheel_attack", "handstand_attack"),
    *("tackle", "throw", "paralysis", "dodge", "automatic_dodge", "multiple_dodge", "parry"),
    *("automatic_parry", "circular_parry", "back_flip", "somersault", "drop_kick"),
    *("reverse_turning_kick", "parry_hand_attack", "parry_power_block", "automatic_throw"),
    *("automatic_hold", "automatic_joint_lock", "disarm", "entangle", "grab", "grab_kick", "hold"),
    *("joint_lock", "choke", "crush", "simultaneous_attack", "move", "maintain", "break_free"),
    *("release", "stand", "pick_up", "drop"),
)


def _manoeuvres() -> list[RuleRecord]:
    """A back flip and a somersault are listed early as answers, but as actions after `move`."""
    after_move = (Action, "back_flip"), (Action, "somersault")
    found = gather(f"{__name__}.manoeuvres", _LISTED)
    tumbles = [record for record in found if record.key in after_move]
    others = [record for record in found if record.key not in after_move]
    at = [record.key for record in others].index((Action, "move")) + 1
    return [*others[:at], *tumbles, *others[at:]]


class D20Rules(Ruleset):
    name = "d20"
    version = 3
    core_version = 3
    sheet = Sheet
    house_rules = HouseRules
    records = (
        *holds.RECORDS,
        *movement.RECORDS,
        *harm.LISTENERS,
        *_manoeuvres(),
        entries.IMPROVE,
        *common.LOW_POSTURES,
        *harm.RECORDS,
        *defence.RECORDS,
        movement.COUNT_MOVES,
    )
    holds = HOLDS
    meanings = MEANINGS
    playbook = tactics
    reacts_to = ("defense", "deflection")
    damage_takes = ("type",)
    dice_for = {**dict.fromkeys(PURPOSES), **dict.fromkeys(_ON_A_D20, D20), "check": D100}
    floors = {"sdc": 0}
    alternating = True
    initiative_each_round = True

    @cached_property
    def answers(self) -> Collection[str]:  # type: ignore[override]
        return dict.fromkeys((*self.all(Defence), *self.all(Deflection)))

    @cached_property
    def vocabulary(self) -> Mapping[str, Collection[str]]:  # type: ignore[override]
        return {
            "attack": tuple(TECHNIQUES),
            "declare": [name for name, rider in self.all(Rider).items() if rider.declared],
            "pace": [pace.name or "" for pace in PACES],
            "part": PARTS,
            "type": _TYPES,
            "using": (*ESCAPES, BOTH_WEAPONS, ON_THE_GROUND),
        }

    def kit(self, sheet: Sheet, house_rules: HouseRules) -> Kit:
        entries.check(self.all(Entry), _SAVES, sheet)
        return Kit(
            {"hp": sheet.hp, "sdc": sheet.sdc},
            tuple(weapon.id for weapon in sheet.weapons if not weapon.stowed),
            tuple(weapon.id for weapon in sheet.weapons if weapon.stowed),
        )

    def initiative(self, scene: Scene, who: Combatant) -> int:
        bonus = rolls.trained(who, ("initiative",))
        return scene.roll(who, "initiative", D20, "initiative", bonus)

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        amount, steps = command.amount or 0, {}
        if amount and command.type in ("fall", "explosion"):
            falls = command.type == "fall"
            needs = _FALL_NEEDS if falls else house_of(scene.state).explosion_needs
            deflected = deflect(scene, who, needs, None, impact=True)
            if deflected.halves < 2:
                steps[deflected.rule] = amount = amount * deflected.halves // 2
        cause, by = common.cause_of(command), scene.state.combatants.get(command.by or "")
        harm.wound(
            scene,
            who,
            amount,
            cause,
            direct=bool(command.direct),
            by=by,
            steps=steps,
            kind=command.type,
        )

    def appearance(self, sheet: Sheet, items: Collection[str]) -> dict[str, Any]:
        weapons = [
            {field: getattr(weapon, field) for field in _SEEN_ON_A_WEAPON}
            for weapon in sheet.weapons
            if weapon.id in items
        ]
        return {"weight": sheet.weight, "weapons": weapons}

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        return tactics.appeal(state, who, command)

    def resistances(self, sheets: Sequence[Sheet]) -> Collection[str]:
        return [*_SAVES, *(save.removeprefix("save_vs_") for save in _SAVES)]

    def resistance(self, state: Encounter, who: Combatant, name: str) -> Check:
        save = name if name in _SAVES else f"save_vs_{name}"
        return Check(save, D20, rolls.trained(who, (save,)), needs=house_of(state).save_vs_pain)

    def actions_per_round(self, who: Combatant) -> int:
        return sheet_of(who).attacks

    def inability(self, who: Combatant) -> str | None:
        return None if who.mobility == "free" else who.mobility

    def cannot_attack(
        self, state: Encounter, who: Combatant, despite: Collection[str]
    ) -> Reason | None:
        if who.awareness != "alert" and who.awareness not in despite:
            return NO_OFFENCE(who=who, condition=who.awareness)
        for grip, side, other in holds.ties(state, who):
            needed = grip.state in despite or (side is grip.holder and "grappling" in despite)
            if "attack" in side.forbids and not needed:
                return holds.stopped(state, who, grip, other, "attack")
        return None

    def parts_of(self, name: str) -> Collection[str]:
        row = self.all(Attack).get(name) or self.all(Defence).get(name)
        return row.contains if row else ()

    def body(self, sheet: Sheet) -> tuple[str, ...]:
        return hands.ARMS[: sheet.arms]

    def hands(self, who: Combatant) -> tuple[str, ...]:
        body = hands.ARMS[: sheet_of(who).arms]
        trapped = entangled_arms(who) if who.held_by else ()
        return tuple(hand for hand in body if hand not in trapped) if trapped else body

    def hands_for(self, sheet: Sheet, item: str) -> int:
        return next((weapon.hands for weapon in sheet.weapons if weapon.id == item), 1)

    def about_answer(self, who: Combatant, name: str) -> tuple[str, int]:
        if row := self.all(Defence).get(name):
            return row.description, row.cost_for(self, who)
        return self.all(Deflection)[name].description, self.all(Deflection)[name].cost

    def turn_round(self, scene: Scene, ended: Hold, cause: str) -> None:
        who, target = scene.state.who(ended.held), scene.state.who(ended.holder)
        holds.take_hold(scene, who, target, "grab", "body", cause, mutual=True)

    def is_secured(self, state: Encounter, item: Item) -> bool:
        return is_secured(state, item)

    def fate(self, state: Encounter, who: Combatant) -> tuple[str, str] | None:
        return harm.fate(who)

    def revival(self, state: Encounter, who: Combatant, gained: Mapping[str, int]) -> str | None:
        return harm.revival(who, gained.get("hp", 0))


RULESET = D20Rules().preceded_by(*versions.earlier_than(D20Rules()))
