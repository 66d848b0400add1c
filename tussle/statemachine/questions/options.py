"""What a combatant may do now."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from operator import itemgetter

from msgspec import to_builtins
from msgspec.structs import replace

from tussle import limits
from tussle.events.commands import Command
from tussle.events.validation import unknown
from tussle.messages import Phrase, glossary
from tussle.projections.documents import OptionDocument
from tussle.projections.phrases import describe_command
from tussle.projections.secrecy import Viewpoint, knows
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import registry
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.kernel import facing
from tussle.statemachine.kernel.actions import Action, Reaction
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.questions.odds import odds_of
from tussle.statemachine.questions.shortlist import shortlist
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
    if (fixed := _without_actions(rules, state, who)) is not None:
        return fixed
    return [
        replace(candidate, actor=who.id)
        for action in rules.by_name.values()
        for candidate in action.candidates(state, who)
        if objection(state, who, action, candidate) is None
    ]


def _without_actions(rules: Ruleset, state: Encounter, who: Combatant) -> list[Command] | None:
    """The commands of someone who is asked for an answer, or cannot act. None for anyone else."""
    if (prompt := state.pending) is not None:
        return [replace(option, actor=who.id, prompt=prompt.id) for option in prompt.options]
    if turns.inability(rules, who):
        return [Command("pass", who.id)] if who.actions_left and turns.waits_out(state, who) else []
    return None


def option_documents(
    state: Encounter,
    actor: str | None = None,
    *,
    odds: bool = False,
    target: str | None = None,
    viewpoint: Viewpoint = None,
) -> list[OptionDocument]:
    """The legal commands, each with a label, its cost, its range and, if asked for, its odds.

    Those of other teams are left out, since they tell of their sheets. With a `target`, so are
    those that are aimed neither at it nor at its square.
    """
    return list(each_option(state, actor, odds=odds, target=target, viewpoint=viewpoint))


def each_option(
    state: Encounter,
    actor: str | None = None,
    *,
    odds: bool = False,
    target: str | None = None,
    viewpoint: Viewpoint = None,
) -> Iterator[OptionDocument]:
    """`option_documents`, made only as they are asked for. Those aimed at friends come last."""
    rules = registry.bind(state)
    if target is not None and target not in state.combatants:
        raise unknown("target", target, state.combatants, "combatant")
    for id in _may_act(state, actor):
        if knows(viewpoint, who := state.combatants[id]):
            menu, cut = _menu(rules, state, who, state.combatants.get(target or ""))
            friends = {other.id for other in state.at_a_glance() if other.team == who.team}
            commands = [(not friends.isdisjoint(each.aimed_at), each) for each in menu]
            for friendly, command in sorted(commands, key=itemgetter(0)):
                document = _described(rules, state, who, command, friendly=friendly)
                if command.action in cut:
                    document["more_targets"] = True
                if odds:
                    document["odds"] = odds_of(rules, state, command, viewpoint)
                yield document


def _menu(
    rules: Ruleset, state: Encounter, who: Combatant, target: Combatant | None
) -> tuple[list[Command], set[str]]:
    """The commands that are listed, and the actions of which others are left out."""
    if len(state.combatants) <= limits.MENU_TARGETS:
        return _aimed_at(target, _commands(state, who.id)), set()
    if (fixed := _without_actions(rules, state, who)) is not None:
        return _aimed_at(target, fixed), set()
    menu, cut = [], set()
    for action in rules.by_name.values():
        candidates = _aimed_at(target, action.candidates(state, who))
        kept, more = shortlist(state, who, candidates, partial(_is_legal, state, who, action))
        menu += [replace(command, actor=who.id) for command in kept]
        if more:
            cut.add(action.name)
    return menu, cut


def _is_legal(state: Encounter, who: Combatant, action: Action, command: Command) -> bool:
    return objection(state, who, action, command) is None


def _aimed_at(target: Combatant | None, commands: Iterable[Command]) -> list[Command]:
    if target is None:
        return list(commands)
    return [c for c in commands if target.id in c.aimed_at or c.onto == target.position]


_DECLINE = Phrase("answer.decline", "Let it happen.")
_WORDS = glossary("decline")


def _described(
    rules: Ruleset, state: Encounter, who: Combatant, command: Command, *, friendly: bool
) -> OptionDocument:
    fields, aimed_at = to_builtins(command), command.aimed_at
    action = None if state.pending else rules.by_name[command.action]
    names = tuple([state.combatants[id].name for id in aimed_at])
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
    target = state.combatants[aimed_at[0]] if aimed_at else None
    if (
        target
        and facing.is_behind(state, who, target, command.to)
        and action.is_attack(who, target)
    ):
        document["behind"] = True
    if action.span and (span := action.span(state, who, command)):
        document["range"] = span
    return document


@lru_cache(maxsize=4096)
def _label(command: Command, own_label: str, names: tuple[str, ...]) -> str:
    """Most options have been offered before, to someone. `names` are of those it is aimed at."""
    fields = to_builtins(command) | {"action": own_label or command.action}
    return describe_command(fields, dict(zip(command.aimed_at, names, strict=True)).__getitem__)
