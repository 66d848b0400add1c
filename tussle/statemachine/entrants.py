"""Checks a combatant who is about to enter a fight."""

from msgspec import to_builtins

from tussle.errors import Invalid
from tussle.events.commands import CombatantSetup
from tussle.events.facts import Entrant, Square
from tussle.events.validation import parse
from tussle.statemachine import hands
from tussle.statemachine.additions import refuse_additions
from tussle.statemachine.ruleset import Ruleset


def admit(
    rules: Ruleset,
    house_rules: object,
    obstacles: frozenset[Square],
    given: CombatantSetup,
    where: str,
    *,
    first: bool = False,
) -> Entrant:
    """`where` is the combatant's path within the caller's body."""
    sheet: object = parse(rules.sheet, given.sheet, f"{where}.sheet")
    refuse_additions(rules, sheet, f"{where}.sheet")
    try:
        kit = rules.kit(sheet, house_rules)
    except ValueError as error:
        raise Invalid(f"{error} - at `{where}.sheet`") from None
    items = (*kit.holding, *kit.carrying)
    if len(set(items)) < len(items):
        twice = next(item for item in items if items.count(item) > 1)
        raise Invalid(f'Two items have the id "{twice}" - at `{where}.sheet`')
    position = given.position or ((0, 0) if first else (1, 0))
    if position in obstacles:
        raise Invalid(f"{list(position)} is an obstacle - at `{where}.position`")
    needed = [rules.hands_for(sheet, item) for item in kit.holding]
    held_in = hands.deal_out(rules, rules.body(sheet), needed)
    name, team = given.name or given.id, given.team or given.id
    written = to_builtins(given.sheet)  # A copy: a caller in this process may change its own.
    return Entrant(given.id, name, team, position, written, *kit, given.autopilot, held_in)
