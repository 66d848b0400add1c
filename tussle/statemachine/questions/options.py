"""What a combatant may do now."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec import to_builtins
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.validation import unknown
from tussle.messages import Phrase, glossary
from tussle.projections.documents import OptionDocument
from tussle.projections.phrases import describe_command
from tussle.projections.secrecy import Viewpoint, knows
from tussle.projections.state import Encounter
from tussle.statemachine import registry
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.kernel import facing
from tussle.statemachine.kernel.actions import Reaction
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.questions.odds import odds_of
from tussle.statemachine.toolkit import turns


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
    rules, who = registry.bind(state), state.combatants[actor]
    if (prompt := state.pending) is not None:
        return [replace(option, actor=actor, prompt=prompt.id) for option in prompt.options]
    if turns.inability(rules, who):
        return [Command("pass", who.id)] if who.actions_left and turns.waits_out(state, who) else []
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
    """`option_documents`, made only as they are asked for. Those aimed at friends come last."""
    rules = registry.bind(state)
    for id in _may_act(state, actor):
        if knows(viewpoint, state.combatants[id]):
            commands = [(_is_friendly(state, each), each) for each in _commands(state, id)]
            for friendly, command in sorted(commands, key=itemgetter(0)):
                document = _described(rules, state, command, friendly=friendly)
                if odds:
                    document["odds"] = odds_of(rules, state, command, viewpoint)
                yield document


def _is_friendly(state: Encounter, command: Command) -> bool:
    team = state.who(command.actor).team
    return any(state.combatants[id].team == team for id in command.aimed_at)


_DECLINE = Phrase("answer.decline", "Let it happen.")
_WORDS = glossary("decline")


def _described(
    rules: Ruleset, state: Encounter, command: Command, *, friendly: bool
) -> OptionDocument:
    who, fields = state.who(command.actor), to_builtins(command)
    action = None if state.pending else rules.by_name[command.action]
    names = tuple([state.combatants[id].name for id in command.aimed_at])
    # A command with `params` cannot be a key.
    describe = _label.__wrapped__ if command.params is not None else _label
    by_anyone = replace(command, actor=None, prompt=None)
    record = action or rules.all(Reaction).get(command.action)
    label = describe(by_anyone, record.label if record else "", names)
    document = OptionDocument(command=fields, label=label, group=command.action, friendly=friendly)
    if record and record.notes:
        document |= to_builtins(record.notes)
    if action is None:
        about = (
            (_DECLINE.template, 0)
            if command.action == "decline"
            else rules.about_answer(who, command.action)
        )
        document["description"], document["cost"] = about
        return document
    document["description"], document["cost"] = action.description, action.cost_of(command)
    attacked = (
        each for each in map(state.who, command.aimed_at[:1]) if action.is_attack(who, each)
    )
    if any(facing.is_behind(state, who, target, command.to) for target in attacked):
        document["behind"] = True
    if action.span and (span := action.span(state, who, command)):
        document["range"] = span
    return document


@lru_cache(maxsize=4096)
def _label(command: Command, own_label: str, names: tuple[str, ...]) -> str:
    """Most options have been offered before, to someone. `names` are of those it is aimed at."""
    fields = to_builtins(command) | {"action": own_label or command.action}
    return describe_command(fields, dict(zip(command.aimed_at, names, strict=True)).__getitem__)
