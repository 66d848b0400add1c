"""What a combatant may do now."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.validation import unknown
from tussle.projections.documents import OptionDocument
from tussle.projections.phrases import describe_command
from tussle.projections.secrecy import Eyes, knows
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import rulesets, turns
from tussle.statemachine.decide import objection
from tussle.statemachine.odds import odds_of


def legal_commands(state: Encounter, actor: str | None = None) -> list[Command]:
    """The commands of one combatant, or of all, that would be accepted as they are."""
    if actor is not None and actor not in state.combatants:
        raise unknown("actor", actor, state.combatants, "combatant")
    if state.status != "active":
        return []
    if (prompt := state.pending) is not None:
        if actor not in (None, prompt.actor):
            return []
        return [replace(option, actor=prompt.actor, prompt=prompt.id) for option in prompt.options]
    if state.terms.turns == "ordered":
        may_act = [state.turn] if state.turn and actor in (None, state.turn) else []
    else:
        may_act = [actor] if actor else list(state.order)
    return [command for id in may_act for command in _actions(state, state.combatants[id])]


def _actions(state: Encounter, who: Combatant) -> list[Command]:
    rules = rulesets.find(state.ruleset, state.ruleset_version)
    if turns.inability(rules, who):
        return []
    return [
        replace(candidate, actor=who.id)
        for action in rules.actions
        for candidate in action.candidates(state, who)
        if objection(state, who, action, candidate) is None
    ]


def option_documents(
    state: Encounter, actor: str | None = None, *, odds: bool = False, eyes: Eyes = None
) -> list[OptionDocument]:
    """The legal commands, each with a label, its cost, its range and, if asked for, its odds.

    Those of other teams are left out, since they tell of their sheets.
    """
    rules = rulesets.find(state.ruleset, state.ruleset_version)
    name: Callable[[str], str] = lambda id: state.combatants[id].name  # noqa: E731
    documents = []
    for command in legal_commands(state, actor):
        if not knows(eyes, state.who(command.actor)):
            continue
        fields: dict[str, Any] = to_builtins(command)
        document = OptionDocument(command=fields, label=describe_command(fields, name))
        if state.pending is None:
            action = rules.by_name[command.action]
            document["cost"] = action.cost_of(command)
            if action.span and (span := action.span(state, state.who(command.actor), command)):
                document["range"] = span
        if odds:
            document["odds"] = odds_of(rules, state, command, eyes)
        documents.append(document)
    return documents
