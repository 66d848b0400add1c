"""A state machine as a table of rows, enforced by `transitions`."""

from typing import NamedTuple

from transitions import Machine


class Row(NamedTuple):
    trigger: str
    sources: str | tuple[str, ...]
    to: str


class _Token:
    """What the shared machine moves. States live in the encounter, so a token lasts one trigger."""

    __slots__ = ("state",)

    def __init__(self, state: str) -> None:
        self.state = state


class Table:
    def __init__(self, name: str, *rows: Row, resting: str) -> None:
        self.name = name
        self.resting = resting
        self.moves = {
            (source, trigger): to
            for trigger, sources, to in rows
            for source in ((sources,) if isinstance(sources, str) else sources)
        }
        self.states = tuple(dict.fromkeys((resting, *self.moves.values())))
        self._decided: dict[tuple[str, str], str] = {}
        self._machine = Machine(
            model=None, states=list(self.states), initial=resting, auto_transitions=False
        )
        for (source, trigger), to in self.moves.items():
            self._machine.add_transition(trigger, source, to)

    def with_rows(self, *rows: Row) -> "Table":
        old = [Row(trigger, source, to) for (source, trigger), to in self.moves.items()]
        return Table(self.name, *old, *rows, resting=self.resting)

    def allows(self, state: str, trigger: str) -> bool:
        return (state, trigger) in self.moves

    def trigger_between(self, state: str, wanted: str) -> str | None:
        moves = self.moves.items()
        return next((trigger for (at, trigger), to in moves if (at, to) == (state, wanted)), None)

    def fire(self, state: str, trigger: str) -> str:
        """The state that `trigger` leads to. Raises MachineError if the table has no such row."""
        if (state, trigger) not in self._decided:
            token = _Token(state)
            self._machine.events[trigger].trigger(token)
            self._decided[state, trigger] = token.state
        return self._decided[state, trigger]
