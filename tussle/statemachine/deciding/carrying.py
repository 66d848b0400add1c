"""What a combatant brings from an earlier fight: checking it, and starting from it."""

from collections.abc import Collection
from itertools import pairwise

from tussle.errors import Invalid
from tussle.events.carry import CarriedCondition, Carry
from tussle.events.facts import Restored, Supplied
from tussle.events.validation import check_name
from tussle.messages import glossary
from tussle.projections.state import RESTING, Combatant
from tussle.statemachine.kernel import hands, timers
from tussle.statemachine.kernel.ruleset import Kit, Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import healing
from tussle.statemachine.toolkit.conditions import TIMELESS

_CAUSE = "carry"
_WORDS = glossary(_CAUSE)


def _injuries(rules: Ruleset) -> dict[str, str]:
    """The status of each part that can be injured."""
    return {status.injury: name for name, status in rules.statuses.items() if status.injury}


def _conditions(carry: Carry) -> list[CarriedCondition]:
    return [CarriedCondition(each) if isinstance(each, str) else each for each in carry.conditions]


def check(rules: Ruleset, kit: Kit, carry: Carry, where: str) -> None:
    lists: list[tuple[str, str, Collection[str], Collection[str]]] = [
        ("pool", "pools", carry.pools, kit.pools),
        ("part", "injuries", carry.injuries, _injuries(rules)),
        ("item", "lost", carry.lost, (*kit.holding, *kit.carrying)),
    ]
    for kind, field, given, known in lists:
        for name in given:
            check_name(kind, name, known, f"{where}.{field}")
    for n, condition in enumerate(_conditions(carry)):
        name, at = condition.name, f"{where}.conditions[{n}]"
        if name in rules.conditions and name not in rules.givable:
            raise Invalid(f'"{name}" lasts only within a fight, and is not carried - at `{at}`')
        check_name("condition", name, rules.givable, at)
        if name in TIMELESS and condition != CarriedCondition(name):
            raise Invalid(f'"{name}" has no time - at `{at}`')
    for milder, worse in pairwise(_in_order(rules, carry)):
        table = rules.givable[milder.name]
        timed = [_time(milder), _time(worse)]
        twice = milder.name == worse.name and all(timed)
        runs_beneath = table.name in RESTING and any(timed) and not twice
        if table is rules.givable[worse.name] and not runs_beneath:
            raise Invalid(
                f'Nobody is both "{milder.name}" and "{worse.name}" - at `{where}.conditions`'
            )


def _in_order(rules: Ruleset, carry: Carry) -> list[CarriedCondition]:
    """Posture comes first, since nobody unconscious changes it, and the milder before the worse."""

    def place(condition: CarriedCondition) -> tuple[int, int]:
        table = rules.givable[condition.name]
        return rules.machines.index(table), table.states.index(condition.name)

    return sorted(_conditions(carry), key=place)


def _time(condition: CarriedCondition) -> timers.Time | None:
    return timers.time_of(condition.turns, condition.rounds, condition.actions)


def bring_in(scene: Scene, who: Combatant, carry: Carry | None) -> None:
    """It rolls nothing, and only has the consequences that need no roll."""
    if carry is None:
        return
    carried = healing.within_bounds(scene.rules, carry.pools, who.full)
    if pools := {pool: n for pool, n in carried.items() if n != who.pools[pool]}:
        gained = {pool: n - who.pools[pool] for pool, n in pools.items()}
        scene.record(Restored(who.id, _CAUSE, gained, pools))
    if carry.supplies:
        scene.record(Supplied(who.id, carry.supplies, _CAUSE))
    if carry.injuries:
        _injure(scene, who, carry.injuries)
    for each in _in_order(scene.rules, carry):
        timers.apply(scene, who, each.name, _CAUSE, _time(each), each.level, None)
    healing.collapse(scene, who)


def _injure(scene: Scene, who: Combatant, parts: Collection[str]) -> None:
    """Nothing falls from a hand that was hurt long ago: it is in another, or put away."""
    held = who.holding
    for item in held:
        scene.stow(who, item, _CAUSE)
    for part in parts:
        scene.apply(who, _injuries(scene.rules)[part], _CAUSE)
    for item in held:
        if hands.can_take(scene.state, who, item):
            scene.take(who, item, who, _CAUSE)
