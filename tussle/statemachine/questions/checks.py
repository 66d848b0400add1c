"""Says whether a command would be accepted, and why an action is not on offer. Nothing changes."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tussle.errors import Invalid, NotAllowed, Refused
from tussle.events.commands import Command, Stamp
from tussle.messages import OWN_NAME, Why
from tussle.projections.documents import CheckDocument, UnavailableDocument
from tussle.projections.secrecy import Viewpoint
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import registry
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.deciding.catalogue import phrases_of
from tussle.statemachine.deciding.decide import decide, seed_is_known
from tussle.statemachine.deciding.directives import directive_of
from tussle.statemachine.deciding.stored import is_overtaken
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.actions import Action
from tussle.statemachine.questions.odds import odds_of
from tussle.statemachine.questions.options import legal_commands

_NO_CHOICE = Why("no_choice", '{who} has nothing to use "{action}" on or with just now.')
"""The reason where no command can even be worded, such as a release with nobody held."""


def check(
    state: Encounter,
    command: Command,
    viewpoint: Viewpoint = None,
    may_send: Callable[[Command, Encounter], None] | None = None,
) -> CheckDocument:
    """`may_send` raises if the caller may not send it, and comes before the rules."""
    try:
        if may_send:
            may_send(command, state)
        _try(state, command)
    except Refused as refusal:
        return CheckDocument(
            allowed=False,
            code=refusal.code,
            reason=refusal.reason,
            params=refusal.params,
            detail=refusal.detail,
        )
    if directive_of(command) or is_overtaken(state, command):
        return CheckDocument(allowed=True, odds=None)
    return CheckDocument(
        allowed=True, odds=odds_of(registry.bind(state), state, command, viewpoint)
    )


def unavailable(state: Encounter, actor: str | None = None) -> Iterator[UnavailableDocument]:
    """Each action of which a combatant has no option. Without `actor`, of those who are awaited.

    For whoever has a prompt to answer, the answers come first.
    """
    for id in [actor] if actor else _awaited(state):
        offered = {command.action for command in legal_commands(state, id)}
        for name, refusal in _refusals(state, state.combatants[id], offered):
            if refusal:
                yield UnavailableDocument(
                    actor=id,
                    action=name,
                    reason=refusal.reason,
                    params=refusal.params,
                    detail=refusal.detail,
                )


def _refusals(
    state: Encounter, who: Combatant, offered: set[str]
) -> Iterator[tuple[str, Refused | None]]:
    rules = registry.bind(state)
    answers = rules.answers if state.pending and state.pending.actor == who.id else ()
    for name in answers:
        if name not in offered:
            yield name, _refusal(state, Command(name, who.id))
    # Whoever may not even pass is stopped by the turn or by a condition, whatever the action.
    general = _refusal(state, Command("pass", who.id))
    for name, action in rules.by_name.items():
        if name not in offered and name not in answers:
            refusal = _refusal(state, _example(state, who, action))
            if isinstance(refusal, Invalid):
                refusal = general or _no_choice(state, who, action)
            yield name, refusal


def _awaited(state: Encounter) -> list[str]:
    if state.pending is not None:
        return [state.pending.actor]
    return [state.turn] if state.turn else list(state.waiting_for or state.order)


def _example(state: Encounter, who: Combatant, action: Action) -> Command:
    """A command whose refusal speaks for the whole action. It is aimed at an enemy if it can be."""
    enemies = {other.id: other for other in state.others(who) if other.team != who.team}
    if candidates := list(action.candidates(state, who)):
        aimed = (each for each in candidates if each.target in enemies)
        return replace(next(aimed, candidates[0]), actor=who.id)
    if enemies and "target" in action.needs:
        nearest = min(enemies.values(), key=lambda other: grid.apart(who, other))
        return Command(action.name, who.id, nearest.id)
    return Command(action.name, who.id)


def _no_choice(state: Encounter, who: Combatant, action: Action) -> Refused:
    name = OWN_NAME(id=action.name, name=action.label) if action.label else action.name
    refusal = NotAllowed(_NO_CHOICE(who=who, action=name))
    refusal.catalogue = phrases_of(registry.bind(state))
    return refusal


def _refusal(state: Encounter, command: Command) -> Refused | None:
    try:
        _try(state, command)
    except Refused as refusal:
        return refusal
    return None


def _try(state: Encounter, command: Command) -> None:
    """Decides it as far as its first die, so it passes the very checks of a real command."""
    registry.bind(state)
    try:
        decide(state, command, _NO_DICE, Stamp(state.at))
    except _WouldRoll:
        if state.status == "ended":
            raise seed_is_known() from None


class _WouldRoll(Exception):
    pass


class _NoDice(Seed):
    def die(self, position: int, nonce: str, counter: int, sides: int) -> int:
        raise _WouldRoll


_NO_DICE = _NoDice(b"")
