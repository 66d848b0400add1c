"""Combatants who enter a fight, and the game master's changes to who they are."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tussle import limits
from tussle.errors import Invalid, NotAllowed
from tussle.events import facts
from tussle.events.commands import CombatantSetup, Command
from tussle.events.facts import Entrant, Square, Terms
from tussle.events.validation import as_json, check_name, parse
from tussle.messages import Why
from tussle.projections.state import Combatant, Encounter, Item
from tussle.statemachine.deciding import carrying
from tussle.statemachine.kernel import facing, grid, hands
from tussle.statemachine.kernel.moments import Admitted, Amended
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.ruleset import Kit, Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import healing


def admit(
    rules: Ruleset,
    house_rules: object,
    terms: Terms,
    obstacles: frozenset[Square],
    given: CombatantSetup,
    where: str,
    *,
    first: bool = False,
    elsewhere: Collection[str] = (),
) -> Entrant:
    """`where` is the combatant's path within the caller's body.

    Its items `elsewhere` in the fight, from when it was there before, stay where they are.
    """
    sheet, kit = _read_sheet(rules, house_rules, given.sheet, f"{where}.sheet")
    for pool in given.full:
        check_name("pool of the content", pool, rules.own_pools, f"{where}.full")
    kit = kit._replace(pools={**kit.pools, **rules.own_pools, **given.full})
    position = given.position or _usual_square(terms, first=first)
    if position in obstacles or not grid.is_within(terms.bounds, position):
        what = "an obstacle" if position in obstacles else "out of bounds"
        raise Invalid(f"{list(position)} is {what} - at `{where}.position`")
    if given.carry:
        carrying.check(rules, kit, given.carry, f"{where}.carry")
    _check_knows(rules, given.knows, where)
    rules.check_honoured(["facing"] if given.facing else [], where)
    absent = {*elsewhere, *(given.carry.lost if given.carry else ())}
    holding, put_away = (tuple(i for i in items if i not in absent) for items in kit[1:])
    needed = [rules.hands_for(sheet, item) for item in holding]
    return Entrant(
        given.id,
        given.name or given.id,
        given.team or given.id,
        position,
        to_builtins(given.sheet),  # A copy: a caller in this process may change its own.
        kit.pools,
        holding,
        put_away,
        given.autopilot,
        hands.deal_out(rules, rules.body(sheet), needed),
        given.carry,
        given.knows,
        as_json(given.meta, limits.META_BYTES, f"{where}.meta") if given.meta else {},
        given.autopilot_level,
        full=given.full,
    )


def turned(
    rules: Ruleset,
    terms: Terms,
    who: Entrant,
    given: CombatantSetup,
    others: Iterable[facing.Placed],
) -> Entrant:
    """With the way that it faces at first."""
    return replace(who, facing=facing.at_first(rules, terms, who, given.facing, others))


def _usual_square(terms: Terms, *, first: bool) -> Square:
    """[0, 0] for the first and [1, 0] for the rest, or the same in a corner of the bounds."""
    if terms.bounds is None or all(grid.is_within(terms.bounds, (x, 0)) for x in (0, 1)):
        return int(not first), 0
    (left, top), (right, _) = terms.bounds
    return min(left + (not first), right), top


def _read_sheet(
    rules: Ruleset, house_rules: object, written: object, where: str
) -> tuple[Any, Kit]:
    sheet: object = parse(rules.sheet, written, where)
    try:
        kit = rules.kit(sheet, house_rules)
    except ValueError as error:
        raise Invalid(f"{error} - at `{where}`") from None
    items = (*kit.holding, *kit.carrying)
    if len(set(items)) < len(items):
        twice = next(item for item in items if items.count(item) > 1)
        raise Invalid(f'Two items have the id "{twice}" - at `{where}`')
    return sheet, kit


def _check_knows(rules: Ruleset, knows: Collection[str], where: str) -> None:
    for name in knows:
        check_name("action", name, rules.content_actions, f"{where}.knows")


@rule
def is_taken(state: Encounter, id: str) -> bool:
    return id in state.combatants and state.combatants[id].present


_FULL = Why("too_many_combatants", "An encounter has at most {most} combatants.")


def join(scene: Scene, command: Command) -> None:
    state, rules, given = scene.state, scene.rules, command.combatant
    assert given is not None
    if is_taken(state, given.id):
        raise Invalid(f'The id "{given.id}" is taken - at `$.combatant.id`')
    if len(state.combatants) >= limits.COMBATANTS and given.id not in state.combatants:
        raise NotAllowed(_FULL(most=limits.COMBATANTS))
    if given.id in state.combatants and given.carry is None and returns_as_it_left(state):
        _come_back(scene, state.combatants[given.id], given)
        scene.after(Admitted(state.combatants[given.id]))
        return
    house_rules: object = state.house_rules.read_as(rules.house_rules)
    left_behind = [
        item.id for item, has in _items_of(state, given.id) if not has or has.id != given.id
    ]
    entrant = admit(
        rules,
        house_rules,
        state.terms,
        state.obstacles,
        given,
        "$.combatant",
        elsewhere=left_behind,
    )
    if given.id in state.combatants:
        _, kit = _read_sheet(rules, house_rules, given.sheet, "$.combatant.sheet")
        _take_out_all_but(scene, state.combatants[given.id], kit, "join")
    others = [other for other in state.combatants.values() if other.present]
    scene.record(facts.Joined(turned(rules, state.terms, entrant, given, others)))
    who = state.combatants[given.id]
    scene.record(facts.ActionsSpent(who.id, rules.actions_per_round(who)))
    carrying.bring_in(scene, who, given.carry)
    scene.after(Admitted(who))


@rule
def returns_as_it_left(state: Encounter) -> bool:
    return True


def _come_back(scene: Scene, who: Combatant, given: CombatantSetup) -> None:
    """What the setup leaves out stays as it was."""
    state, rules, (x, y) = scene.state, scene.rules, who.position
    own = who.own_sheet or who.sheet
    in_place = given.position in (None, who.position)
    ahead = (x + who.facing[0], y + who.facing[1]) if who.facing and in_place else None
    given = replace(
        given,
        name=given.name or who.name,
        team=given.team or who.team,
        position=given.position or who.position,
        facing=given.facing or ahead,
        knows=given.knows or who.knows,
        meta=given.meta or who.meta,
        autopilot_level=given.autopilot_level or who.autopilot_level,
    )
    house_rules: object = state.house_rules.read_as(rules.house_rules)
    new = admit(rules, house_rules, state.terms, state.obstacles, given, "$.combatant")
    entrant = replace(
        turned(rules, state.terms, new, given, state.others(who)),
        sheet=own.fields,
        pools=who.full,
        holding=tuple(item.id for item in who.holding),
        hands=tuple(map(who.hands_with, who.holding)),
        carrying=tuple(item.id for item in who.carrying),
    )
    scene.record(facts.Joined(entrant, returning=True))
    if parse(rules.sheet, given.sheet) != own.read_as(rules.sheet):
        _change_sheet(scene, who, given.sheet, facts.Amended(who.id))
    round, left, skips, borrowed = who.left_with
    if round == state.round:
        scene.record(facts.ActionsSpent(who.id, left, skips, borrowed))
    elif not who.looks_dead:
        scene.record(facts.ActionsSpent(who.id, rules.actions_per_round(who)))
        if borrowed:
            scene.spend(who, borrowed, ahead=True)


def _items_of(state: Encounter, owner: str) -> list[tuple[Item, Combatant | None]]:
    """Each of an owner's items in the fight, with whoever has it."""
    found: list[tuple[Item, Combatant | None]] = [(item, None) for item, _ in state.ground]
    found += [(i, who) for who in state.combatants.values() for i in (*who.holding, *who.carrying)]
    return [pair for pair in found if pair[0].owner == owner]


def _take_out_all_but(scene: Scene, owner: Combatant, kit: Kit, cause: str) -> None:
    """An item that no sheet describes any more leaves the fight. What is put away goes unseen."""
    for item, has in _items_of(scene.state, owner.id):
        if item.id not in (*kit.holding, *kit.carrying) and item not in owner.carrying:
            scene.record(facts.ItemMoved(item.id, item.owner, cause, has.id if has else None))
            for hold in has.held_by if has else ():
                if hold.using == item.id:
                    scene.free(hold, cause)


_OVERSTOCKED = Why("too_many_supplies", "A combatant has at most {most} kinds of supply.")


def amend(scene: Scene, command: Command) -> None:
    who, meta = scene.state.who(command.target), command.meta
    if all(part is None for part in (command.sheet, command.supplies, command.knows, meta)):
        raise Invalid("`amend` needs at least one of `sheet`, `supplies`, `knows` and `meta`.")
    _check_knows(scene.rules, command.knows or (), "$")
    meta = meta and as_json(meta, limits.META_BYTES, "$.meta")
    amended = facts.Amended(who.id, knows=command.knows, meta=meta)
    if command.sheet is not None:
        _change_sheet(scene, who, command.sheet, amended)
    elif amended != facts.Amended(who.id):
        scene.record(amended)
    if command.supplies:
        if len(who.supplies | command.supplies) > limits.SUPPLIES:
            raise NotAllowed(_OVERSTOCKED(most=limits.SUPPLIES))
        scene.record(facts.Supplied(who.id, command.supplies, "amend"))


def _change_sheet(
    scene: Scene, who: Combatant, sheet: dict[str, Any], amended: facts.Amended
) -> None:
    """Each pool stays as far below its full value as it was."""
    state, rules = scene.state, scene.rules
    house_rules: object = state.house_rules.read_as(rules.house_rules)
    _, kit = _read_sheet(rules, house_rules, sheet, "$.sheet")
    kit = kit._replace(pools=kit.pools | {pool: who.full[pool] for pool in rules.own_pools})
    if kit.pools.keys() != who.pools.keys():
        raise Invalid(f"The sheet must keep its pools: {', '.join(who.pools)} - at `$.sheet`")
    old = rules.kit(who.sheet.read_as(rules.sheet), house_rules)
    new = [id for id in (*kit.holding, *kit.carrying) if id not in (*old.holding, *old.carrying)]
    _take_out_all_but(scene, who, kit, "amend")
    stays = [i.id for i in who.carrying if i.owner == who.id and i.id in kit.holding + kit.carrying]
    pools = {pool: n + kit.pools[pool] - who.full[pool] for pool, n in who.pools.items()}
    pools = healing.within_bounds(rules, pools, kit.pools)
    scene.record(
        replace(
            amended, sheet=to_builtins(sheet), full=kit.pools, pools=pools, carrying=(*stays, *new)
        )
    )
    end_baseless_holds(scene, who)
    for item in who.holding:
        if not set(who.hands_with(item)) <= set(rules.hands(who)):
            scene.stow(who, item, "amend")
    for item in (Item(id, who.id) for id in new if id in kit.holding):
        if who.conscious and hands.can_take(state, who, item):
            scene.take(who, item, who, "amend")
    scene.after(Admitted(who))
    healing.collapse(scene, who)


@rule
def end_baseless_holds(scene: Scene, who: Combatant) -> None:
    """A hold ends when what it is made with is gone. A ruleset knows of more than hands."""
    body = scene.rules.body(who.sheet.read_as(scene.rules.sheet))
    for hold in who.grips:
        if not set(hold.hands) <= set(body):
            scene.free(hold, "amend")
    scene.after(Amended(who))
