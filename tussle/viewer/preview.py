"""What a command would do, for the page to show before it is sent."""

import secrets
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tussle.errors import Refused
from tussle.events.commands import Command
from tussle.events.facts import Finished, Noted, Rolled, Square, Undone
from tussle.projections.event_views import event_documents
from tussle.projections.state import Encounter
from tussle.statemachine import registry
from tussle.statemachine.basics.seed import SEED_BYTES, Seed
from tussle.statemachine.content.aiming import Aim
from tussle.statemachine.content.library import library_of
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.questions.checks import check
from tussle.statemachine.questions.narration import timeline


class Preview(Struct):
    """`lines` tell what would happen, as far as the first roll. If there is one, it `rolls`.

    `conditions` are those that the same command could give its target. An undo `takes_back` the
    events from that seq on.
    """

    conditions: list[str]
    lines: list[str] = []
    rolls: bool = False
    ends: bool = False
    waits: bool = False
    refused: str | None = None
    takes_back: int | None = None


class Coverage(Struct):
    """The squares of an area, and the combatants whom it would touch."""

    squares: list[Square] = []
    touched: list[str] = []


def preview(state: Encounter, command: Command) -> Preview:
    """An edit that must wait for an open exchange is tried as if that came to nothing."""
    state, waits = state.copy(), state.pending is not None and command.action != "undo"
    if waits:
        state = replace(state, pending=None, exchange=None)
    conditions = _givable(state, command) if command.target in state.combatants else []
    if not (checked := check(state, command))["allowed"]:
        return Preview(conditions, refused=checked["detail"])
    # The fight's own seed would give its next dice away.
    trial = Continuation(state, b"", Seed(secrets.token_bytes(SEED_BYTES)))
    try:
        trial.play(command, state.at)
    except Refused as refusal:
        return Preview(conditions, refused=refusal.detail)
    certain = list(takewhile(lambda event: not isinstance(event.fact, Rolled), trial.events))
    lines = timeline(event_documents(trial.events, trial.state), trial.state)
    return Preview(
        conditions,
        [
            line["text"]
            for event, line in zip(certain, lines, strict=False)
            if isinstance(event.fact, Finished)
            or (line["role"] == "outcome" and not isinstance(event.fact, Noted))
        ],
        rolls=len(certain) < len(trial.events),
        waits=waits,
        ends=any(isinstance(event.fact, Finished) for event in certain),
        takes_back=next((e.fact.first for e in certain if isinstance(e.fact, Undone)), None),
    )


def area_of(state: Encounter, command: Command) -> Coverage:
    """What an action of the content would cover. Nothing, if it is not allowed."""
    rules = registry.bind(state)
    if command.action not in rules.content_actions or not check(state, command)["allowed"]:
        return Coverage()
    aim = Aim(command.action, library_of(rules).content.actions[command.action])
    who = state.who(command.actor)
    if not (area := aim.area(state, who, command)):
        return Coverage()
    return Coverage(area.squares(state), [other.id for other in aim.touched(state, who, area)])


def _givable(state: Encounter, command: Command) -> list[str]:
    who = state.who(command.target)
    return [
        name
        for name, machine in registry.bind(state).givable.items()
        if name not in (machine.resting, *who.conditions())
        and check(state, replace(command, condition=name))["allowed"]
    ]
