"""Death and apparent death.

Other teams watch the events, so both kinds of death must leave the same ones, now and later.
"""

from tussle.rules import Combatant, Encounter, Scene, glossary, rule
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.rolls import against
from tussle.rulesets.three_d6.body.sheet import sheet_of

_WORDS = glossary("certain_death", "death_roll", "hard_to_kill")


def certain_death_at(state: Encounter, who: Combatant) -> int:
    return -house(state).certain_death_multiple * who.full["hp"]


def face_death(scene: Scene, who: Combatant, hp_before: int) -> None:
    hp, full = who.pools["hp"], who.full["hp"]
    if hp > -full:
        return
    if hp <= (certain := certain_death_at(scene.state, who)):
        if hp_before > certain or not who.looks_dead:
            scene.change(who, "die", "certain_death")
        return
    crossed = -hp // full - max(-hp_before // full, 0)
    if not crossed:
        return
    sheet = sheet_of(who)
    check = against("death", {"ht": sheet.ht, "hard_to_kill": sheet.hard_to_kill})
    unaided = against("death", {"ht": sheet.ht})
    rolls = [scene.check(who, "death", check, secret=True) for _ in range(crossed)]
    if who.awareness == "dead" or not all(rolled.success for rolled in rolls):
        scene.change(who, "die", "death_roll")
    elif who.looks_dead or not all(unaided.succeeds(rolled.natural) for rolled in rolls):
        scene.change(who, "seem_dead", "death_roll")


@rule
def fate(state: Encounter, who: Combatant) -> tuple[str, str] | None:
    return ("die", "certain_death") if who.pools["hp"] <= certain_death_at(state, who) else None
