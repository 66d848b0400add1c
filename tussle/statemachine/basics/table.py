"""A state machine, written as a table of rows. `transitions` holds it, and decides every change."""

import re
from functools import cached_property
from types import SimpleNamespace
from typing import NamedTuple

from transitions import Machine

_PLAIN = re.compile(
    r"(?!(state|note|class|classDef|style|direction|end|default|scale|click|href)$)[a-z]\w*",
    re.ASCII | re.IGNORECASE,
)


def _escaped(name: str) -> str:
    return re.sub(r"\W", lambda found: f"#{ord(found[0])};", name)


class Row(NamedTuple):
    trigger: str
    sources: str | tuple[str, ...]
    to: str


class Table:
    """Of two rows for one state and trigger, the later counts."""

    def __init__(self, name: str, *rows: Row, resting: str) -> None:
        self.name = name
        self.resting = resting
        states = list(dict.fromkeys((resting, *(row.to for row in rows))))
        self.machine = Machine(model=None, states=states, initial=resting, auto_transitions=False)
        for trigger, sources, to in rows:
            for source in (sources,) if isinstance(sources, str) else sources:
                if trigger in self.machine.events:
                    self.machine.events[trigger].transitions.pop(source, None)
                self.machine.add_transition(trigger, source, to)

    @cached_property
    def states(self) -> tuple[str, ...]:
        return tuple(self.machine.states)

    @cached_property
    def moves(self) -> dict[tuple[str, str], str]:
        """Where the machine goes from each state, for each trigger that it takes there."""
        found = {}
        for state in self.states:
            for trigger in self.machine.get_triggers(state):
                # States live in the encounter, so what the machine moves lasts for one trigger.
                token = SimpleNamespace(state=state)
                self.machine.events[trigger].trigger(token)
                found[state, trigger] = token.state
        return found

    def with_rows(self, *rows: Row) -> "Table":
        old = [Row(trigger, source, to) for (source, trigger), to in self.moves.items()]
        return Table(self.name, *old, *rows, resting=self.resting)

    def allows(self, state: str, trigger: str) -> bool:
        return (state, trigger) in self.moves

    def trigger_between(self, state: str, wanted: str) -> str | None:
        moves = self.moves.items()
        return next((trigger for (at, trigger), to in moves if (at, to) == (state, wanted)), None)

    def diagram(self) -> str:
        """In Mermaid's notation. A state whose name Mermaid would misread gets an alias."""
        ids = {s: s if _PLAIN.fullmatch(s) else f"_{n}" for n, s in enumerate(self.states)}
        arrows: dict[str, list[str]] = {}
        for (source, trigger), to in self.moves.items():
            arrows.setdefault(f"{ids[source]} --> {ids[to]}", []).append(_escaped(trigger))
        lines = [
            *(f'state "{_escaped(name)}" as {id}' for name, id in ids.items() if id != name),
            f"[*] --> {ids[self.resting]}",
            *(f"{arrow}: {', '.join(triggers)}" for arrow, triggers in arrows.items()),
        ]
        return "\n    ".join(("stateDiagram-v2", *lines))

    def fire(self, state: str, trigger: str) -> str:
        """The state that `trigger` leads to. Raises MachineError if the machine refuses it."""
        if (state, trigger) not in self.moves:
            self.machine.events[trigger].trigger(SimpleNamespace(state=state))
        return self.moves[state, trigger]
