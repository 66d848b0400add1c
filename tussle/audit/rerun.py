"""Decides a recorded command again, and finds where the result leaves the record."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from tussle import limits
from tussle.errors import NotAllowed
from tussle.events.codec import Event, encode
from tussle.events.commands import STORED_SENDERS, CombatantSetup, Command, Setup, Stamp
from tussle.events.envelopes import begins_command
from tussle.events.facts import (
    Chosen,
    ClockSet,
    Commanded,
    Created,
    Deferred,
    Dropped,
    Fact,
    Finished,
    Rolled,
)
from tussle.events.validation import parse
from tussle.projections.state import Encounter
from tussle.statemachine import registry, unattended
from tussle.statemachine.basics.answers import matching
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.creation import admit_all, opening
from tussle.statemachine.deciding.decide import decide
from tussle.statemachine.deciding.directives import directive_of

_YEAR_9000 = 221_845_392_000_000


def commands_in(events: Iterable[Event]) -> Iterator[list[Event]]:
    command: list[Event] = []
    for event in events:
        if command and begins_command(event):
            yield command
            command = []
        command.append(event)
    if command:
        yield command


class _Recorded(Seed):
    """Gives the dice that one command's events show, and `spare`'s where they show none."""

    __slots__ = ("_dice", "_revealed")

    def __init__(self, events: Sequence[Event], spare: bytes) -> None:
        super().__init__(spare)
        self._dice: list[tuple[str, int]] = []
        self._revealed = ""
        for event in events:
            if isinstance(fact := event.fact, Rolled):
                sides = fact.dice.partition("d")[2]
                self._dice += [(sides, face) for face in fact.faces]
            elif isinstance(fact, Finished):
                self._revealed = fact.seed

    def die(self, position: int, nonce: str, counter: int, sides: int) -> int:
        if counter < len(self._dice):
            recorded_sides, face = self._dice[counter]
            if recorded_sides == str(sides) and 1 <= face <= sides:
                return face
        return super().die(position, nonce, counter, sides)

    def reveal(self) -> str:
        return self._revealed or self.secret.hex()


def rerun(state: Encounter, events: Sequence[Event], seed: bytes = b"") -> list[Fact]:
    """What the rules make of the command that begins `events`. Raises `Refused` if they refuse."""
    first, chance = events[0], _Recorded(events, seed)
    fact = first.fact
    if first.at < state.at:
        raise NotAllowed("Its time is before that of the event before it.")
    if first.at > _YEAR_9000:
        raise NotAllowed("Its time is no real date.")
    if not state.version:
        if not isinstance(fact, Created):
            raise NotAllowed("A fight must begin with its creation.")
        return opening(readmitted(fact), chance, Stamp(first.at))
    if isinstance(fact, (Commanded, Chosen, Deferred, Dropped)):
        registry.bind(state)
        stamp = _stamp_of(fact, first.at)
        _check_sender(state, fact.command, stamp)
        return _as_worded(decide(state, fact.command, chance, stamp), fact)
    copied = state.forked_from is not None and state.version <= state.forked_from.version
    if copied and fact == ClockSet(off=True):
        return [fact]
    if copied and (clock := restarted_clock(state, first.at)):
        return [clock]
    raise NotAllowed("No command caused it.")


def _stamp_of(fact: Commanded | Chosen | Deferred | Dropped, at: int) -> Stamp:
    if isinstance(fact, Dropped):
        return Stamp(at, "deferred" if fact.combatant is None else "choice")
    return Stamp(at, fact.sender, isinstance(fact, Deferred) and fact.player)


def _as_worded(facts: list[Fact], recorded: Fact) -> list[Fact]:
    """The key of a reason never changes, but a later release may have better words for it."""
    if isinstance(recorded, Dropped) and isinstance(facts[0], Dropped):
        facts[0] = replace(facts[0], params=recorded.params, detail=recorded.detail)
    return facts


def readmitted(created: Created) -> Created:
    """`created`, with each combatant's pools and items worked out from the sheet again."""
    rules = registry.find(created.ruleset, created.ruleset_version)
    given = [
        to_builtins(
            CombatantSetup(
                e.id,
                e.sheet,
                e.name,
                e.team,
                e.position,
                e.autopilot,
                e.carry,
                e.knows,
                e.meta,
                e.autopilot_level,
                e.facing,
                e.full,
            )
        )
        for e in created.combatants
    ]
    body = {"combatants": given, "rolls": created.rolls, "content": created.content}
    setup = parse(Setup, {"ruleset": created.ruleset, **body})
    content, entrants = admit_all(rules, created.terms, created.house_rules, setup)
    if sorted(created.terms.order or entrants) != sorted(entrants):
        raise NotAllowed("The order must name every combatant exactly once.")
    for ms in (created.terms.prompt_ms, created.terms.turn_ms):
        if ms is not None and not 0 < ms <= limits.SECONDS * 1000:
            raise NotAllowed("No fight can have such a time limit.")
    return replace(created, combatants=tuple(entrants.values()), content=content)


def restarted_clock(state: Encounter, now: int) -> ClockSet | None:
    """The full time again for whoever is waited for, if a clock is running."""
    asked = state.pending is not None and state.terms.prompts == "ask"
    full = (asked and state.terms.prompt_ms) or state.terms.turn_ms
    return None if state.deadline is None or full is None else ClockSet(deadline=now + full)


def first_difference(events: Sequence[Event], facts: Sequence[Fact]) -> int | None:
    """The index at which they part, which may be just past the end of one of them.

    Whether a command waits only echoes a prompt, so any later difference is the one to show.
    """
    echo = None
    for n, (event, fact) in enumerate(zip(events, facts, strict=False)):
        if event.fact != fact and encode(event) != encode(replace(event, fact=fact)):
            if not (
                isinstance(fact, Commanded) and event.fact == replace(fact, waits=not fact.waits)
            ):
                return n
            echo = n
    return echo if len(events) == len(facts) else min(len(events), len(facts))


def _check_sender(state: Encounter, command: Command, stamp: Stamp) -> None:
    """Commands that nobody sent must be the ones that were due."""
    sender, at = stamp.sender, stamp.at
    if sender in (*STORED_SENDERS, "reflex", "exit"):
        if unattended.underway(state) != (command, sender):
            raise NotAllowed("It is not the stored command or the unasked answer that was due.")
    elif sender in ("deadline", "autopilot") and unattended.is_underway(state):
        raise NotAllowed("A stored command or an unasked answer was due before it.")
    elif sender == "deadline":
        if state.deadline is None:
            raise NotAllowed("A default was taken, but no clock was running.")
        if at < state.deadline:
            raise NotAllowed(f"A default was taken {(state.deadline - at) / 1000:g} seconds early.")
        if command != unattended.default(state):
            raise NotAllowed("Time ran out, but this is not the default.")
    elif sender == "standing_order":
        if not state.pending or unattended.standing_order(state, state.pending) != (
            command,
            sender,
        ):
            raise NotAllowed("No standing order gives this answer.")
    elif sender == "autopilot":
        _check_autopilot(state, command)


def _check_autopilot(state: Encounter, command: Command) -> None:
    who = state.combatants.get(command.actor or "")
    if who is None or not who.autopilot:
        raise NotAllowed("The autopilot acted for someone who was not on autopilot.")
    if command.rolls or command.situation or command.nonce or directive_of(command):
        raise NotAllowed("The autopilot only chooses among the offered options.")
    if state.pending and any(matching(state.pending.options, order) for order in who.orders):
        raise NotAllowed("The autopilot answered where a standing order was due.")
