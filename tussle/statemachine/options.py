"""What a combatant may do now."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.validation import unknown
from tussle.projections.documents import OptionDocument
from tussle.projections.phrases import describe_command
from tussle.projections.secrecy import Viewpoint, knows
from tussle.projections.state import Encounter
from tussle.statemachine import turns
from tussle.statemachine.decide import objection
from tussle.statemachine.odds import odds_of
from tussle.statemachine.overlay import rules_of


def legal_commands(state: Encounter, actor: str | None = None) -> list[Command]:
    """The commands of one combatant, or of all, that would be accepted as they are."""
    return [command for id in _may_act(state, actor) for command in _commands(state, id)]


def _may_act(state: Encounter, actor: str | None) -> list[str]:
    if actor is not None and actor not in state.combatants:
        raise unknown("actor", actor, state.combatants, "combatant")
    if state.status != "active":
        return []
    if (prompt := state.pending) is not None:
        return [prompt.actor] if actor in (None, prompt.actor) else []
    if state.terms.turns == "ordered":
        return [state.turn] if state.turn and actor in (None, state.turn) else []
    return [actor] if actor else list(state.order)


def _commands(state: Encounter, actor: str) -> list[Command]:
    if (prompt := state.pending) is not None:
        return [replace(option, actor=actor, prompt=prompt.id) for option in prompt.options]
    rules, who = rules_of(state), state.combatants[actor]
    if turns.inability(rules, who):
        return []
    return [
        replace(candidate, actor=who.id)
        for action in rules.by_name.values()
        for candidate in action.candidates(state, who)
        if objection(state, who, action, candidate) is None
    ]


def option_documents(
    state: Encounter, actor: str | None = None, *, odds: bool = False, viewpoint: Viewpoint = None
) -> list[OptionDocument]:
    """The legal commands, each with a label, its cost, its range and, if asked for, its odds.

    Those of other teams are left out, since they tell of their sheets.
    """
    return list(each_option(state, actor, odds=odds, viewpoint=viewpoint))


def each_option(
    state: Encounter, actor: str | None = None, *, odds: bool = False, viewpoint: Viewpoint = None
) -> Iterator[OptionDocument]:
    """`option_documents`, made only as they are asked for."""
    rules = rules_of(state)
    name: Callable[[str], str] = lambda id: state.combatants[id].name  # noqa: E731
    known = [id for id in _may_act(state, actor) if knows(viewpoint, state.combatants[id])]
    for command in (command for id in known for command in _commands(state, id)):
        fields: dict[str, Any] = to_builtins(command)
        document = OptionDocument(command=fields, label=describe_command(fields, name))
        if state.pending is None:
            action = rules.by_name[command.action]
            document["cost"] = action.cost_of(command)
            if action.span and (span := action.span(state, state.who(command.actor), command)):
                document["range"] = span
        if odds:
            document["odds"] = odds_of(rules, state, command, viewpoint)
        yield document
