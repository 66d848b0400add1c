"""Checks that a command is well formed and names things that exist, whatever the rules say."""

from collections.abc import Collection
from typing import Any

from msgspec import to_builtins

from tussle.errors import Invalid, NotAllowed
from tussle.events.commands import Command
from tussle.events.validation import unknown
from tussle.messages import Phrase, Why
from tussle.projections.state import Encounter
from tussle.statemachine.basics.answers import ENVELOPE
from tussle.statemachine.basics.script import check_rolls
from tussle.statemachine.deciding.directives import DIRECTIVES, Directive
from tussle.statemachine.kernel.ruleset import Ruleset

_ALWAYS_KNOWN = ("decline", *DIRECTIVES)
_ON_ANY_DIRECTIVE = frozenset({"action", "rolls", "expected_version", "nonce"})
_ON_ANY_ACTION = ENVELOPE | {"action", "situation"}
_COMBATANTS = frozenset({"actor", "target", "into", "by"})
_WORDS = frozenset({"using", "part", "attack", "declare", "pace", "type"})


def check_names(rules: Ruleset, state: Encounter, command: Command) -> dict[str, Any]:
    """Returns the fields that the command gives."""
    name = command.action
    if not (name in rules.by_name or name in rules.answers or name in _ALWAYS_KNOWN):
        raise unknown("action", name, (*rules.by_name, *rules.answers, *_ALWAYS_KNOWN))
    given: dict[str, Any] = to_builtins(command)
    for field, value in given.items():
        if field in _COMBATANTS:
            if value not in state.combatants:
                raise unknown(field, value, state.combatants, "combatant")
        elif field in _WORDS:
            if field in rules.vocabulary and value not in rules.vocabulary[field]:
                raise unknown(field, value, rules.vocabulary[field])
        elif field in ("item", "weapon"):
            _check_item(state, command, field, value)
        elif field == "targets":
            _check_targets(state, value)
        elif field == "rolls":
            check_rolls(state, value, rules.dice_for)
    return given


def _check_targets(state: Encounter, targets: Collection[str]) -> None:
    for id in targets:
        if id not in state.combatants:
            raise unknown("targets", id, state.combatants, "combatant")
    if not targets or len(set(targets)) < len(targets):
        raise Invalid("`targets` must name at least one combatant, and none twice.")


def _check_item(state: Encounter, command: Command, field: str, id: str) -> None:
    # What others have put away is on their sheets, which an error must not give away.
    actor = state.combatants.get(command.actor or "")
    for item in actor.holding + actor.carrying if actor else ():
        if item.id == id:
            return
    known = {item.id for who in state.combatants.values() for item in who.holding}
    known.update(item.id for item, _ in state.ground)
    if id not in known:
        raise unknown(field, id, known, "item")


def check_directive(rules: Ruleset, given: dict[str, Any], directive: Directive) -> None:
    takes = (
        (*rules.damage_takes, *directive.takes) if given["action"] == "damage" else directive.takes
    )
    if directive.personal:
        if ("actor" in given) == ("target" in given):
            raise Invalid(f"`{given['action']}` needs `actor`: the combatant that it is about.")
        takes += ("actor", "target")
    elif "actor" in given:
        raise has_no_actor(given["action"])
    check_fields(given, directive.needs, takes, _ON_ANY_DIRECTIVE)


def has_no_actor(directive: str) -> Invalid:
    return Invalid(f"`{directive}` is the game master's command, and has no `actor`.")


FIELD_MISSING = Phrase("field_missing", "`{action:text}` needs `{field:text}`.")
_FIELD_NOT_TAKEN = Phrase(
    "field_not_taken", "`{action:text}` does not take `{field:text}`. It takes {fields}."
)
_FIELD = Phrase("clause.field", "`{field:text}`")
_NO_FIELDS = Phrase("clause.no_fields", "no fields")


def check_fields(
    given: dict[str, Any],
    needs: tuple[str, ...],
    takes: tuple[str, ...],
    always: frozenset[str] = _ON_ANY_ACTION,
) -> None:
    for field in needs:
        if field not in given:
            raise Invalid(FIELD_MISSING(action=given["action"], field=field))
    for field in given:
        if field not in always and field not in needs and field not in takes:
            fields = [_FIELD(field=name) for name in (*needs, *takes)] or _NO_FIELDS()
            raise Invalid(_FIELD_NOT_TAKEN(action=given["action"], field=field, fields=fields))


_HAS_LEFT = Why("has_left", "{who} has left the fight.")


def check_present(state: Encounter, command: Command) -> None:
    for id in (command.actor, *command.aimed_at):
        if id is not None and not state.combatants[id].present:
            raise NotAllowed(_HAS_LEFT(who=state.combatants[id]))
