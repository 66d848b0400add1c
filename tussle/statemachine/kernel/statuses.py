"""A status as a record, and the machines that a ruleset's own statuses make."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import NO_STATUS
from tussle.messages import Phrase, glossary, literal
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics.table import Row, Table
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import BeforeExpiry, Tick
from tussle.statemachine.kernel.overlay import RuleRecord
from tussle.statemachine.kernel.spans import Attempt

if TYPE_CHECKING:
    from tussle.statemachine.kernel.scene import Scene

Amount = int | Callable[[Encounter, Combatant], int]
Effect = Callable[["Scene", Combatant], None]


@dataclass(frozen=True)
class Status(RuleRecord):
    """One state of a machine. With the name of a shared state, such as `prone`, it adds to that.

    Statuses that `again`, `after` or `on` link are one machine, which is named after the first of
    them. A combatant has at most one status of each machine.
    """

    turns: int | None = None
    """It ends with the nth of the bearer's turns that begin after it was applied."""
    rounds: int | None = None
    """It ends with the nth round end."""
    each_turn: Effect | None = None
    """Runs as each of those turns begins, unless the bearer looks dead. It can ask nothing."""
    modifiers: Mapping[str, Amount] = field(default_factory=dict)
    """By the purpose of a roll."""
    forbids: Collection[str] = ()
    """Actions and answers."""
    again: str | None = None
    """What it becomes when any status of its machine is applied to it."""
    after: str | None = None
    """What it becomes when its time runs out."""
    on: Mapping[str, str] = field(default_factory=dict)
    """More triggers for `Scene.change`, each with the status that it leads to."""
    expire: Effect | None = None
    """Runs when its time is up, in place of ending it."""
    resume: Callable[["Scene", Combatant, Command], None] | None = None
    """The same, for a status that came from `Scene.put_off`. It is given that command."""
    ended_by: Collection[str] = ()
    """The actions or rolls that end it. While it has a time, they cannot."""
    level: int = 0
    """A number for its rules to read, unless it is applied with another."""
    injury: str | None = None
    """The part of the body that it is a lasting injury to."""
    fleeting: bool = False
    """It means nothing outside the fight, and ends with it."""
    begins: str | None = None
    """Words that follow the bearer's name, such as "is poisoned"."""
    ends: str | None = None
    hidden: bool = False
    """Only the bearer's team sees it, until it is revealed."""
    tied: bool = False
    """It depends on whoever applied it, and so is not carried out of the fight."""

    def phrases(self) -> Iterator[Phrase]:
        yield from glossary(self.name)
        for moment, text in ("begins", self.begins), ("ends", self.ends):
            if text:
                yield Phrase(f"{moment}.{self.name}", f"{{who}} {literal(text)}{{why}}.")

    def listeners(self) -> Iterator[Listener[Any]]:
        """`each_turn`, `expire` and `resume` are short ways to write these."""
        name, each_turn = self.name, self.each_turn
        if each_turn:
            yield Listener(name, Tick, lambda scene, m: each_turn(scene, m.who), name, at_once=True)
        if self.expire or self.resume:
            yield Listener(name, BeforeExpiry, self._in_place_of_ending, name)

    def _in_place_of_ending(self, scene: "Scene", moment: BeforeExpiry) -> BeforeExpiry | None:
        who, command = moment.who, moment.command
        if self.resume and command:
            with scene.within(Attempt(who, scene.rules.by_name[command.action], command)):
                self.resume(scene, who, command)
        elif self.expire:
            self.expire(scene, who)
        else:
            return None
        return replace(moment, prevented=True)

    def rows(self) -> Iterator[Row]:
        yield Row(f"become_{self.name}", NO_STATUS, self.name)
        if self.again:
            yield Row("again", self.name, self.again)
        for trigger, to in self.on.items():
            yield Row(trigger, self.name, to)
        yield Row("expire", self.name, self.after or NO_STATUS)
        yield Row("clear", self.name, NO_STATUS)


def machines_of(statuses: Iterable[Status]) -> list[Table]:
    return [
        Table(group[0].name, *(row for status in group for row in status.rows()), resting=NO_STATUS)
        for group in linked_groups(statuses)
    ]


def linked_groups(statuses: Iterable[Status]) -> list[list[Status]]:
    """Raises ValueError if one leads to a status that is not among them."""
    by_name = {status.name: status for status in statuses}
    linked = {name: {name} for name in by_name}
    for name, status in by_name.items():
        for other in filter(None, (status.again, status.after, *status.on.values())):
            if other not in by_name and other != NO_STATUS:
                raise ValueError(f'The status "{name}" leads to "{other}", which is not declared.')
            both = linked[name] | linked.get(other, set())
            linked |= dict.fromkeys(both, both)
    groups: dict[frozenset[str], list[Status]] = {}
    for name, status in by_name.items():
        groups.setdefault(frozenset(linked[name]), []).append(status)
    return list(groups.values())
