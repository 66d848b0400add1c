"""The one way in which a rule reacts: stock rules, extensions and a fight's content alike."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from tussle.statemachine.kernel.moments import After, Before, Moment
from tussle.statemachine.kernel.overlay import RuleRecord

if TYPE_CHECKING:
    from tussle.statemachine.kernel.scene import Scene

M = TypeVar("M", bound=Moment)
B = TypeVar("B", bound=Before)

_Chain = set[tuple[Hashable, str]]
"""The listeners that have had their say about one cause, each with whom it was about."""


@dataclass(frozen=True)
class Listener(RuleRecord, Generic[M]):
    """Runs at a moment. The listeners of one moment run in the order of their records.

    One for an `After` moment is noted at once, and runs when the action's own outcome is complete,
    before a winner is looked for. In a chain of such reactions, it runs once for each combatant.
    """

    moment: type[M]
    run: Callable[["Scene", M], M | None]
    status: str | None = None
    """It hears only of those who have this status."""
    at_once: bool = False
    """For an `After` moment: what it does is a part of the outcome, and does not wait."""

    def hears(self, moment: M) -> bool:
        return self.status is None or moment.concerns(self.status)


class Reactions:
    """What the listeners of one scene have heard, and have still to do."""

    __slots__ = ("_chain", "_changing", "_noted", "work")

    def __init__(self) -> None:
        self._noted: deque[tuple[Callable[[], object], Moment, _Chain]] = deque()
        self._chain: _Chain | None = None
        self._changing: _Chain = set()
        self.work = 0
        """The steps and dice that the fight's content has used."""

    def before(self, scene: "Scene", moment: B) -> B:
        """A listener does not hear what it causes itself for the same combatant."""
        for listener in scene.rules.listeners.get(type(moment), ()):
            key = id(listener), moment.who.id
            if key not in self._changing and listener.hears(moment):
                self._changing.add(key)
                moment = listener.run(scene, moment) or moment
                self._changing.remove(key)
        return moment

    def after(self, scene: "Scene", moment: After) -> None:
        for listener in scene.rules.listeners.get(type(moment), ()):
            if not listener.hears(moment):
                continue
            if listener.at_once:
                listener.run(scene, moment)
            else:
                self.note(id(listener), moment, partial(listener.run, scene, moment))

    def note(self, key: Hashable, moment: Moment, run: Callable[[], object]) -> None:
        """Keeps it for later, unless the chain has had that `key` for the same combatant.

        What has no key must come to an end by itself.
        """
        if self._chain is None:
            self._noted.append((run, moment, self._begun(moment)))
        elif key is None or (key, moment.who.id) not in self._chain:
            self._noted.append((run, moment, self._chain))
        else:
            return
        self._noted[-1][2].add((key, moment.who.id))

    def _begun(self, moment: Moment) -> _Chain:
        """The listeners of one moment begin one chain."""
        return self._noted[-1][2] if self._noted and self._noted[-1][1] is moment else set()

    def run_noted(self, scene: "Scene") -> None:
        while self._noted and self._chain is None:
            run, moment, self._chain = self._noted.popleft()
            with scene.within(moment):
                run()
            self._chain = None
