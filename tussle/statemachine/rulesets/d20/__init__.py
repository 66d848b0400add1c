"""`d20`: fifty combat actions, each a twenty-sided roll that a defence must beat."""

from collections.abc import Mapping

from tussle.events.commands import Command
from tussle.events.facts import Transitioned
from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine.ruleset import Kit, Ruleset
from tussle.statemachine.rulesets.d20 import (
    attacks,
    defences,
    deflections,
    entries,
    harm,
    leaping,
    movement,
    rolls,
    seizing,
    tactics,
)
from tussle.statemachine.rulesets.d20.holds import ESCAPES, HOLDS, ON_THE_GROUND, PARTS
from tussle.statemachine.rulesets.d20.offence import OFFENCE
from tussle.statemachine.rulesets.d20.sheet import HouseRules, Sheet, house_of, is_secured, sheet_of
from tussle.statemachine.rulesets.d20.struggle import STRUGGLE
from tussle.statemachine.scene import Scene
from tussle.statemachine.script import PURPOSES

_ON_A_D20 = ("attack", "defense", "deflection", "contest", "pain", "initiative")
_TYPES = ("blunt", "edged", "thrown", "arrow", "bullet", "energy", "fire", "explosion", "fall")


class D20(Ruleset):
    name = "d20"
    sheet = Sheet
    house_rules = HouseRules
    holds = HOLDS
    actions = (*OFFENCE, *movement.MOVES, *STRUGGLE)
    answers = (*defences.DEFENCES, *deflections.DEFLECTIONS)
    vocabulary = {
        "attack": tuple(attacks.TECHNIQUES),
        "declare": tuple(attacks.DECLARED),
        "pace": tuple(movement.PACES),
        "part": PARTS,
        "type": _TYPES,
        "using": (*ESCAPES, attacks.BOTH_WEAPONS, ON_THE_GROUND),
    }
    damage_takes = ("type",)
    dice_for = {
        **dict.fromkeys(PURPOSES),
        **dict.fromkeys(_ON_A_D20, attacks.D20),
        "check": attacks.D100,
    }
    alternating = True
    initiative_each_round = True

    def kit(self, sheet: Sheet, house_rules: HouseRules) -> Kit:
        entries.check(sheet)
        return Kit(
            {"hp": sheet.hp, "sdc": sheet.sdc},
            tuple(weapon.id for weapon in sheet.weapons if not weapon.stowed),
            tuple(weapon.id for weapon in sheet.weapons if weapon.stowed),
        )

    def initiative(self, scene: Scene, who: Combatant) -> int:
        bonus = rolls.trained(who, ("initiative",))
        return scene.roll(who, "initiative", attacks.D20, "initiative", bonus)

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        amount, steps = command.amount or 0, {}
        if amount and command.type in ("fall", "explosion"):
            falls = command.type == "fall"
            needs = deflections.FALL_NEEDS if falls else house_of(scene.state).explosion_needs
            outcome = deflections.deflect(scene, who, needs, None, impact=True)
            if outcome.halves < 2:
                steps[outcome.rule] = amount = amount * outcome.halves // 2
        harm.wound(scene, who, amount, "game_master", steps=steps, kind=command.type)

    def actions_per_round(self, who: Combatant) -> int:
        return sheet_of(who).attacks

    def inability(self, who: Combatant) -> str | None:
        return None if who.mobility == "free" else who.mobility

    def is_secured(self, state: Encounter, item: Item) -> bool:
        return is_secured(state, item)

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        return tactics.appeal(state, who, command)

    def start_turn(self, scene: Scene, who: Combatant) -> None:
        if who.marks:
            movement.drop_guard(scene, who)
            scene.mark(who, movement.MOVED, 0)
            leaping.count_turn(scene, who)

    def end_round(self, scene: Scene, who: Combatant) -> None:
        harm.regenerate(scene, who)
        if who.marks:
            harm.count_round(scene, who)
            leaping.break_off(scene, who)

    def actions_lost(self, scene: Scene, who: Combatant, count: int) -> None:
        harm.count_actions(scene, who, count)

    def changed(self, scene: Scene, who: Combatant, change: Transitioned) -> None:
        harm.stop_counting(scene, who, change)
        if not defences.able(who):
            seizing.untangle(scene, who, change.cause)
            for name in defences.STANDING:
                scene.mark(who, name, 0)

    def hold_ended(self, scene: Scene, hold: Hold, trigger: str) -> None:
        seizing.after_hold(scene, hold)

    def healed(self, scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
        harm.healed(scene, who, gained.get("hp", 0))


RULESET = D20()
