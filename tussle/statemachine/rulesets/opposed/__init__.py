"""`opposed`: each side rolls the dice of a skill, and nobody is ever prompted."""

from collections.abc import Mapping

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.ruleset import Kit, Ruleset
from tussle.statemachine.rulesets.opposed import tactics
from tussle.statemachine.rulesets.opposed.actions import ACTIONS, UNARMED
from tussle.statemachine.rulesets.opposed.harm import mend, wound
from tussle.statemachine.rulesets.opposed.sheet import HouseRules, Sheet, skill_dice
from tussle.statemachine.scene import Scene
from tussle.statemachine.table import Row, Table

HOLDS = Table(
    "hold",
    Row("grapple", "free", "grappled"),
    Row("escape", "grappled", "free"),
    Row("release", "grappled", "free"),
    resting="free",
)


class Opposed(Ruleset):
    name = "opposed"
    sheet = Sheet
    house_rules = HouseRules
    holds = HOLDS
    actions = ACTIONS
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

    def initiative(self, scene: Scene, who: Combatant) -> int:
        return scene.roll(who, "initiative", skill_dice(scene.state, who, "reflex"), "reflex")

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        wound(scene, who, command.amount or 0, "game_master", lethal=command.lethal is not False)

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        return tactics.appeal(state, who, command)

    def healed(self, scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
        mend(scene, who, gained["hp"])


RULESET = Opposed()
