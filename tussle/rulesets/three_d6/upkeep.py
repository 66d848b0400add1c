"""What happens by itself as a turn starts and ends."""

from tussle.rules import Combatant, Listener, Modifiers, Scene, glossary, is_only_timed, moments
from tussle.rulesets.three_d6.body import shock
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.rolls import against
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.combat.guards import forget_parries
from tussle.rulesets.three_d6.harm.death import certain_death_at, face_death
from tussle.rulesets.three_d6.harm.fire import FLAMES, lit_by, to_blame
from tussle.rulesets.three_d6.harm.wounds import wound

WITHOUT_AIR = "count_of_turns_without_air"
_WORDS = glossary("fp", "suffocation", "fire", "exhaustion", "below_zero", "stun")


def _start_turn(scene: Scene, begun: moments.TurnBegun) -> None:
    who = begun.who
    if who.marks:
        forget_parries(scene, who)
    if who.held_by and who.suffocating and sheet_of(who).breathes:
        _suffocate(scene, who)
    if who.fire != "clear":
        _burn(scene, who)
    if who.pools.get("fp", 1) <= 0:
        sheet = sheet_of(who)
        will = sheet.iq if sheet.will is None else sheet.will
        _stay_conscious(scene, who, "exhaustion", {"will": will})
    if (hp := who.pools["hp"]) <= 0:
        modifiers = {"ht": sheet_of(who).ht, "below_zero": -(-hp // who.full["hp"])}
        _stay_conscious(scene, who, "injury", modifiers)


def _end_turn(scene: Scene, ended: moments.TurnEnded) -> None:
    who = ended.who
    if who.marks or who.statuses:
        shock.wear_off(scene, who)
    if who.awareness == "stunned" and not is_only_timed(who, "stunned"):
        check = against("stun", {"ht": sheet_of(who).ht})
        if scene.check(who, "recovery", check).success:
            scene.change(who, "recover", "recovery")


def _suffocate(scene: Scene, who: Combatant) -> None:
    hp, turns = who.pools["hp"], who.marks.get(WITHOUT_AIR, 0) + 1
    scene.mark(who, WITHOUT_AIR, turns)
    by = to_blame(scene.state, next(hold.holder for hold in who.held_by if hold.state == "choked"))
    if who.pools["fp"] > 0:
        scene.hurt(who, {"fp": 1}, "suffocation", by=by)
    else:
        scene.hurt(who, {"fp": 1, "hp": 1}, "suffocation", by=by)
        face_death(scene, who, hp)
    if turns >= house(scene.state).suffocation_turns:
        scene.change(who, "die", "suffocation")


def _burn(scene: Scene, who: Combatant) -> None:
    if who.looks_dead and who.pools["hp"] <= certain_death_at(scene.state, who):
        scene.change(who, "put_out", "burnt_out")
        return
    damage = max(scene.roll(who, "damage", FLAMES[who.fire], who.fire, unaided=True), 1)
    by = lit_by(scene.state, who)
    wound(scene, who, damage, "fire", kind="burning", by=by, as_turn_starts=True, blow=False)


def _stay_conscious(scene: Scene, who: Combatant, rule: str, modifiers: Modifiers) -> None:
    if who.conscious and not scene.check(who, "consciousness", against(rule, modifiers)).success:
        scene.change(who, "knock_out", rule)


def _breathe_again(scene: Scene, ended: moments.HoldEnded) -> None:
    if ended.hold.state == "choked" and all(hold.state != "choked" for hold in ended.who.held_by):
        scene.mark(ended.who, WITHOUT_AIR, 0)


RECORDS = (
    Listener("start_of_turn", moments.TurnBegun, _start_turn, at_once=True),
    Listener("end_of_turn", moments.TurnEnded, _end_turn, at_once=True),
    Listener("breathing", moments.HoldEnded, _breathe_again, at_once=True),
)
