"""`3d6`: roll three dice at or under a level. Holds are by body part, bodily or telekinetic."""

from collections.abc import Mapping

from tussle.errors import NotAllowed
from tussle.events.commands import Command
from tussle.events.facts import Transitioned
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine import common
from tussle.statemachine.ruleset import Kit, Ruleset
from tussle.statemachine.rulesets.three_d6 import tactics, upkeep
from tussle.statemachine.rulesets.three_d6.death import DIAGNOSE, come_round, note_collapse
from tussle.statemachine.rulesets.three_d6.defenses import DEFENSES
from tussle.statemachine.rulesets.three_d6.fire import EXTINGUISH, READIES
from tussle.statemachine.rulesets.three_d6.follow_ups import FOLLOW_UPS
from tussle.statemachine.rulesets.three_d6.gcs import import_character
from tussle.statemachine.rulesets.three_d6.grapples import BREAK_FREE, GRAPPLE
from tussle.statemachine.rulesets.three_d6.holds import BODY, HOLDS, TELEKINESIS
from tussle.statemachine.rulesets.three_d6.house_rules import HouseRules
from tussle.statemachine.rulesets.three_d6.limbs import lacks
from tussle.statemachine.rulesets.three_d6.movement import MOVE, PICK_UP, STAND
from tussle.statemachine.rulesets.three_d6.parts import PARTS
from tussle.statemachine.rulesets.three_d6.rolls import THREE_DICE
from tussle.statemachine.rulesets.three_d6.sheet import Sheet, sheet_of
from tussle.statemachine.rulesets.three_d6.shove import SHOVE
from tussle.statemachine.rulesets.three_d6.strikes import STRIKE
from tussle.statemachine.rulesets.three_d6.wounds import WOUNDING, mend, wound
from tussle.statemachine.scene import Scene
from tussle.statemachine.script import PURPOSES


class ThreeD6(Ruleset):
    name = "3d6"
    sheet = Sheet
    house_rules = HouseRules
    holds = HOLDS
    actions = (
        STRIKE,
        GRAPPLE,
        SHOVE,
        *(follow_up.action() for follow_up in FOLLOW_UPS),
        BREAK_FREE,
        common.RELEASE,
        MOVE,
        STAND,
        EXTINGUISH,
        DIAGNOSE,
        PICK_UP,
        common.DROP,
        common.PASS,
    )
    answers = DEFENSES.keys()
    vocabulary = {"part": tuple(PARTS), "using": (TELEKINESIS, BODY), "type": tuple(WOUNDING)}
    damage_takes = ("type", "part")
    dice_for = dict.fromkeys(PURPOSES, THREE_DICE) | {"damage": None, "duration": None}
    importers = {".gcs": import_character}

    def kit(self, sheet: Sheet, house_rules: HouseRules) -> Kit:
        items = [weapon for weapon in sheet.weapons if not weapon.natural]
        holding = tuple(weapon.id for weapon in items if weapon.in_hand)
        return Kit(sheet.pools(), holding, tuple(w.id for w in items if not w.in_hand))

    def initiative(self, scene: Scene, who: Combatant) -> int:
        sheet = sheet_of(who)
        return sheet.dx + sheet.ht

    def actions_per_round(self, who: Combatant) -> int:
        return sheet_of(who).attacks

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        if reason := lacks(who, command.part):
            raise NotAllowed(reason)
        kind, part = command.type or "crushing", command.part or "torso"
        wound(scene, who, command.amount or 0, "game_master", kind=kind, part=part)

    def appeal(self, state: Encounter, who: Combatant, command: Command) -> int | None:
        return tactics.appeal(state, who, command)

    def start_turn(self, scene: Scene, who: Combatant) -> None:
        upkeep.start_turn(scene, who)

    def end_turn(self, scene: Scene, who: Combatant) -> None:
        upkeep.end_turn(scene, who)

    def end_round(self, scene: Scene, who: Combatant) -> None:
        come_round(scene, who)

    def changed(self, scene: Scene, who: Combatant, change: Transitioned) -> None:
        if change.machine == "fire":
            scene.mark(who, READIES, 0)
        elif change.machine == "awareness":
            note_collapse(scene, who)
        elif change.machine == "posture" and change.to != "prone":
            for hold in who.held_by:
                if hold.state == "pinned":
                    scene.free(hold, change.cause)

    def hold_ended(self, scene: Scene, hold: Hold, trigger: str) -> None:
        victim = scene.state.combatants[hold.held]
        if hold.state == "choked" and all(other.state != "choked" for other in victim.held_by):
            scene.mark(victim, upkeep.WITHOUT_AIR, 0)

    def healed(self, scene: Scene, who: Combatant, gained: Mapping[str, int]) -> None:
        mend(scene, who, gained)


RULESET = ThreeD6()
