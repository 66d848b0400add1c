"""What differs in older versions of `3d6`."""

from collections.abc import Callable
from dataclasses import replace
from heapq import nsmallest
from typing import Any

from tussle.rules import (
    Combatant,
    Encounter,
    Item,
    Listener,
    Overlay,
    Scene,
    common,
    facts,
    glossary,
    grid,
    moments,
    results,
)
from tussle.rulesets.three_d6 import remarks
from tussle.rulesets.three_d6.body import limbs, shock
from tussle.rulesets.three_d6.body.parts import PARTS
from tussle.rulesets.three_d6.body.rolls import is_limp
from tussle.rulesets.three_d6.combat.walking import lacks_a_leg
from tussle.rulesets.three_d6.harm import crippling, death, fire, waking
from tussle.rulesets.three_d6.harm.wounds import takes_no_more
from tussle.rulesets.three_d6.manoeuvres.choke import needs_air
from tussle.rulesets.three_d6.manoeuvres.extinguish import EXTINGUISH
from tussle.rulesets.three_d6.manoeuvres.grapple import GRAPPLE
from tussle.rulesets.three_d6.manoeuvres.move import has_an_empty_hand
from tussle.rulesets.three_d6.manoeuvres.shove import SHOVE
from tussle.rulesets.three_d6.manoeuvres.strike import STRIKE
from tussle.rulesets.three_d6.statuses import STUNNED

VERSION_2 = Overlay(version=2, core_version=2, without=(fire.ALIGHT,))


# What burns is whatever is in hand when the time is up, and dropping it puts it out.


@VERSION_2.replaces(fire.kindle_items)
def _light_the_hands(scene: Scene, who: Combatant) -> None:
    if not who.has(fire.GEAR_ALIGHT.name):
        scene.apply(who, fire.GEAR_ALIGHT.name, "caught_fire")


def _burn_what_is_in_hand(scene: Scene, who: Combatant) -> None:
    for item in fire.flammable(scene.state, who):
        scene.record(facts.ItemMoved(item.id, item.owner, "caught_fire", who.id))


def _put_out_by_dropping(scene: Scene, who: Combatant) -> None:
    if not fire.flammable(scene.state, who):
        scene.clear(who, fire.GEAR_ALIGHT.name, "dropped" if who.conscious else "collapse")


def _burn_out(scene: Scene, who: Combatant) -> None:
    _put_out_by_dropping(scene, who)
    _burn_what_is_in_hand(scene, who)
    scene.clear(who, fire.GEAR_ALIGHT.name, "burnt_out")


VERSION_2.add(
    replace(fire.GEAR_ALIGHT, expire=_burn_out, ends="no longer holds anything that burns"),
    Listener(
        "dropped_gear",
        moments.ActionBegun,
        lambda scene, begun: _put_out_by_dropping(scene, begun.who),
        fire.GEAR_ALIGHT.name,
        at_once=True,
    ),
)

VERSION_1 = Overlay(
    *(STRIKE, GRAPPLE, SHOVE),  # With no step before them.
    replace(
        EXTINGUISH,
        candidates=common.just("extinguish"),
        takes=(),
        can_fail=False,  # So that a Ready with no roll has no odds.
        description="Beat out the flames.",
    ),
    replace(STUNNED, forbids=()),
    without=(*crippling.INJURIES, *remarks.RECORDS, shock.STATUS, fire.GEAR_ALIGHT),
    version=1,
    core_version=1,
    cannot_honour=("knockout_rounds",),
)

# With no remarks, a mark is told by its name.
_WORDS = glossary(shock.SHOCK, *limbs.CRIPPLED.values(), *remarks.MARKS)

_NEVER: tuple[Callable[..., Any], ...] = (
    death.fate,
    fire.to_blame,
    is_limp,
    takes_no_more,
    waking.is_choked,
    waking.note_knockout,
    lacks_a_leg,
)
VERSION_1.answers(None, *_NEVER)

VERSION_1.replaces(fire.kindle_items)(_burn_what_is_in_hand)


@VERSION_1.replaces(needs_air)
def _the_dead_need_air_too(state: Encounter, who: Combatant) -> bool:
    return "fp" in who.pools


@VERSION_1.replaces(has_an_empty_hand)
def _count_items_and_arms(state: Encounter, who: Combatant) -> bool:
    return len(who.holding) < len(limbs.usable_arms(who))


@VERSION_1.replaces(shock.set_shock)
def _mark_the_shock(scene: Scene, who: Combatant, level: int) -> None:
    scene.mark(who, shock.SHOCK, level)


@VERSION_1.replaces(common.in_detail)
def _the_nearest_and_near_enemies(
    state: Encounter, who: Combatant, targets: list[Combatant], most: int, ranges: int = 1
) -> list[Combatant]:
    if len(targets) <= most:
        return targets
    nearest = min(targets, key=lambda other: grid.apart(who, other))
    enemies = [o for o in targets if o.team != who.team and o.fighting and o is not nearest]
    return [nearest, *nsmallest(most - 1, enemies, key=lambda other: grid.apart(who, other))]


@VERSION_1.replaces(limbs.arm_with)
def _items_go_round_the_sound_arms(state: Encounter, who: Combatant, item: Item) -> str | None:
    arms = limbs.sound_arms(who)
    return arms[who.holding.index(item) % len(arms)] if arms else None


@VERSION_1.replaces(crippling.cripple)
def _mark_as_crippled(scene: Scene, who: Combatant, part: str) -> None:
    arms = {item: limbs.arm_with(scene.state, who, item) for item in who.holding}
    scene.mark(who, limbs.CRIPPLED[part], 1)
    for item, arm in arms.items():
        if arm == PARTS[part].limb:
            scene.drop(who, item, "crippled")
    crippling.give_way(scene, who, part)


@VERSION_1.replaces(crippling.mend)
def _remove_the_marks(scene: Scene, who: Combatant) -> None:
    for mark in limbs.CRIPPLED.values():
        scene.mark(who, mark, 0)


@VERSION_1.replaces(results.injuries_of)
def _read_the_marks(state: Encounter, who: Combatant) -> tuple[str, ...]:
    return tuple(sorted(part for part, mark in limbs.CRIPPLED.items() if mark in who.marks))
