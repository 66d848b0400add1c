"""Knockback, and the collisions that end it."""

from itertools import islice

from tussle.rules import Combatant, Dice, Scene, endings, glossary, grid, limits
from tussle.rulesets.three_d6.body import holds
from tussle.rulesets.three_d6.body.rolls import against, dexterity, is_limp
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.harm.wounds import wound

_WORDS = glossary("knockback", "extra_yards", "collision")
_DISTANCES = endings("yard", "yards")


def knock_back(
    scene: Scene, who: Combatant, force: int, away_from: Combatant, *, tell_if_unmoved: bool = False
) -> None:
    sheet = sheet_of(who)
    resistance = max((who.full["hp"] if sheet.st is None else sheet.st) - 2, 1)
    yards = min(force // resistance, limits.KNOCKBACK_YARDS)
    if yards > 0 or tell_if_unmoved:
        scene.remark(
            who, "knocked_back", force=force, resistance=resistance, distance=_in_words(yards)
        )
    if yards <= 0:
        return
    holds.tear_loose(scene, who, "knockback")
    _fly(scene, who, yards, away_from)
    if is_limp(scene.state, who):
        scene.change_if_possible(who, "fall", "knockback")
    elif who.posture != "prone":
        modifiers = dexterity(scene.state, who, sheet.balance) | {"extra_yards": 1 - yards}
        if not scene.check(who, "balance", against("knockback", modifiers)).success:
            scene.change(who, "fall", "knockback")


def _fly(scene: Scene, who: Combatant, yards: int, away_from: Combatant) -> None:
    state = scene.state
    in_the_way = {other.position: other for other in reversed(grid.near(state, who, yards))}
    end, momentum = who.position, who.full["hp"] * yards
    hurt: tuple[Combatant, ...] = ()
    for square in islice(grid.away(who.position, away_from.position), yards):
        if not grid.can_step(state, end, square):
            hurt, momentum = (who,), 2 * momentum
            break
        if square in in_the_way:
            hurt = (who, in_the_way[square])
            break
        end = square
        if grid.stops(state, end):
            break
    holds.relocate(scene, who, end, "knockback")
    if hurt:
        name, other = ("hits_combatant", hurt[1]) if hurt[1:] else ("hits_obstacle", None)
        scene.remark(who, name, other, distance=_in_words(yards))
    for each in hurt:
        damage = scene.roll(each, "damage", _collision_dice(momentum), "collision", unaided=True)
        wound(scene, each, damage, "collision", by=away_from)


def _in_words(yards: int) -> str:
    return "1 yard" if yards == 1 else f"{yards} yards"


def _collision_dice(hundredths: int) -> Dice:
    if hundredths >= 100:
        return Dice(min((hundredths + 50) // 100, limits.DICE), 6)
    return Dice(1, 6, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)
