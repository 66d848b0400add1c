"""Keeps every command small and quick enough to be stored, whatever the content.

What the content does in a round is estimated, and nothing enters a fight that would take it past
the limit: no content, no combatant and no status. Only a cascade of reactions can still get there,
so what a command has really done is measured too, and its steps stop at the limit.
"""

from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from tussle import limits
from tussle.errors import Invalid
from tussle.events.facts import Remarked
from tussle.messages import Phrase
from tussle.projections.hidden_statuses import SECRETLY
from tussle.projections.state import Combatant
from tussle.statemachine.basics.dice import Dice
from tussle.statemachine.content import parts
from tussle.statemachine.content.library import library_of
from tussle.statemachine.content.shapes import (
    ContentAction,
    ContentSelector,
    ContentStatus,
    ContentStep,
    ContentTest,
    ContentZone,
    Steps,
)
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import Admitted, BeforeStatus
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene

_ENVELOPE_BYTES = 64
_EVENT_BYTES = 150
"""With its envelope, and without the names in it."""
_WORK_PER_EVENT = 6
"""So many dice or tests use as much of the one limit as an event does of the other."""
_SEARCHED_PER_STEP = 25
_OBSTACLES_PER_STEP = 100

_STOPPED = Phrase(
    "remark.too_much_at_once", "Too much happens at once, and the rest of it does not."
)
_NO_ROOM = Phrase(
    "remark.no_room_for_status", "The fight has no room for one more status on {who}."
)


def is_spent(scene: Scene, who: Combatant) -> bool:
    """Whether the command has no room for another step. The first time, the timeline says so."""
    done = scene.tally
    if not done.spent:
        for fact in scene.recorded[done.measured :]:
            done.written += len(msgpack.encode(fact)) + _ENVELOPE_BYTES
        done.measured = len(scene.recorded)
        if done.written > limits.CONTENT_EVENT_BYTES or scene.reactions.work > limits.CONTENT_WORK:
            done.spent = True
            scene.record(Remarked(who.id, "too_much_at_once"))
    return done.spent


def count_search(scene: Scene) -> None:
    state = scene.state
    walls = min(len(state.obstacles), limits.AREA * 10) // _OBSTACLES_PER_STEP
    scene.reactions.work += len(state.combatants) * (1 + walls) // _SEARCHED_PER_STEP


def count_test(scene: Scene, test: ContentTest) -> None:
    for each, _ in parts.with_inner_tests(test):
        scene.reactions.work += 1 + (len(each.has) + len(parts.lacked(each))) // _SEARCHED_PER_STEP
        if each.near:
            count_search(scene)


def _events(steps: Steps, crowd: int) -> int:
    """About as many as the steps can write."""
    return sum(
        (crowd - 1 if isinstance(step.who, ContentSelector) else 1)
        * (_own_events(step, crowd) + max(_events(step.failed, crowd), _events(step.passed, crowd)))
        for step in steps
    )


def _own_events(step: ContentStep, crowd: int) -> int:
    given = (step.damage, step.heal, step.roll.dice if step.roll else None)
    dice = sum(1 + Dice.parse(d).number // _WORK_PER_EVENT for d in map(parts.dice_in, given) if d)
    tests = parts.with_inner_tests(step.test) if step.test else ()
    work = sum(1 + bool(test.near) * crowd // _SEARCHED_PER_STEP for test, _ in tests)
    return (
        1
        + dice
        + work // _WORK_PER_EVENT
        + bool(step.resist)
        + (step.damage is not None or step.apply is not None)
    )


class _Estimate:
    """The events of some content, in a fight of so many."""

    def __init__(self, rules: Ruleset, crowd: int) -> None:
        library = library_of(rules)
        self.names = {name for name, _ in library.owners}
        self.longest_name = max((len(name.encode()) for name in self.names), default=0)
        self.at_once = max((_at_once(owner, crowd) for _, owner in library.owners), default=0)
        self.of_zones = sum(_in_a_turn(z, crowd) for z in library.content.zones.values())
        self.of_machine: dict[str, int] = {}
        """For each turn, with the heaviest status that it could come to be in."""
        for name, status in library.statuses.items():
            machine, events = rules.machine_of[name].name, _in_a_turn(status, crowd)
            self.of_machine[machine] = max(self.of_machine.get(machine, 0), events)


_estimate = lru_cache(maxsize=256)(_Estimate)


def _in_a_turn(owner: ContentStatus | ContentZone, crowd: int) -> int:
    counted = isinstance(owner, ContentStatus) and bool(owner.turns or owner.rounds)
    return counted + _events(owner.each_turn + owner.when.get("turn_end", ()), crowd)


def _at_once(owner: parts.Owner, crowd: int) -> int:
    heaviest = max(_events(steps, crowd) for steps in parts.lists_of(owner).values())
    return heaviest * (crowd if isinstance(owner, ContentAction) and owner.area is not None else 1)


def _turns(scene: Scene, who: Combatant) -> int:
    return scene.rules.actions_per_round(who) if scene.turn_is_one_action else 1


def _room(scene: Scene) -> int:
    """The events that a round has room for, beyond those that the fight may cause already."""
    everyone = [who for who in scene.state.at_a_glance() if who.present]
    estimate = _estimate(scene.rules, len(scene.state.combatants))
    longest_id = max((len(who.id.encode()) for who in everyone), default=0)
    room = limits.CONTENT_EVENT_BYTES // (_EVENT_BYTES + 2 * longest_id + estimate.longest_name)
    for who in everyone:
        each_turn = estimate.of_zones + sum(estimate.of_machine.get(m, 0) for m in who.statuses)
        room -= each_turn and each_turn * _turns(scene, who)
    return room - estimate.at_once


@rule
def is_weighed(scene: Scene) -> bool:
    return True


def _too_much(scene: Scene) -> Invalid:
    return Invalid(
        f"With {len(scene.state.combatants)} combatants and their statuses, this content could "
        f"write more than {limits.CONTENT_EVENT_BYTES:,} bytes of events in one round. Use fewer "
        "combatants, or fewer steps in `each_turn`, in areas and with a selector - at `$.content`"
    )


def check(scene: Scene, admitted: Admitted | None = None) -> None:
    if is_weighed(scene):
        scene.tally.room = _room(scene)
        if scene.tally.room < 0:
            raise _too_much(scene)


def _make_room(scene: Scene, due: BeforeStatus) -> BeforeStatus | None:
    who, done = due.who, scene.tally
    estimate = _estimate(scene.rules, len(scene.state.combatants))
    machine = scene.rules.machine_of[due.status].name
    if machine in who.statuses or not (estimate.of_machine.get(machine) and is_weighed(scene)):
        return None
    room = _room(scene) if done.room is None else done.room
    needed = estimate.of_machine[machine] * _turns(scene, who)
    if needed <= room:
        done.room = room - needed
        return None
    if due.cause.removeprefix(SECRETLY) not in estimate.names:
        raise _too_much(scene)
    done.room = room
    scene.record(Remarked(who.id, "no_room_for_status"))
    return replace(due, prevented=True)


LISTENERS = (
    Listener("content.load", Admitted, check, at_once=True),
    Listener("content.room", BeforeStatus, _make_room),
)
