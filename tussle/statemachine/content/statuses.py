"""Makes the statuses of content into records."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tussle.events.facts import NO_STATUS
from tussle.statemachine.content import rolls, triggers
from tussle.statemachine.content.library import library_of
from tussle.statemachine.content.shapes import ContentStatus
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import BeforeStatus
from tussle.statemachine.kernel.overlay import RuleRecord
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.statuses import Status


def records_of(name: str, status: ContentStatus, *, givable: bool) -> Iterator[RuleRecord]:
    """That of a position or an aura is not `givable`: it comes and goes with what gives it."""
    yield Status(
        name,
        status.turns,
        status.rounds,
        partial(triggers.tick, name, status.each_turn) if status.each_turn else None,
        rolls.fixed_modifiers(status),
        frozenset(status.forbids),
        status.again,
        status.after,
        level=status.absorbs or int(bool(status.stacks)),
        fleeting=not givable,
        begins=status.begins,
        ends=status.ends,
        hidden=status.hidden,
        tied=status.lasts_while is not None,
    )
    yield from triggers.of_status(name, status)


def _dose(scene: Scene, due: BeforeStatus) -> BeforeStatus | None:
    """It adds a stack, or fills a ward."""
    status = library_of(scene.rules).statuses.get(due.status)
    if status is None or not (most := status.stacks or status.absorbs):
        return None
    if due.who.state_of(scene.rules.machine_of[due.status].name) not in (NO_STATUS, due.status):
        return None
    level = due.level or status.absorbs or due.who.level_of(due.status) + 1
    return replace(due, level=max(min(level, most), 1))


DOSES = Listener("content.doses", BeforeStatus, _dose)
