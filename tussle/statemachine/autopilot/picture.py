"""A fight as one combatant pictures it: a duel on a line, with nothing that its team may not know.

Looking ahead sees only this picture, so this is the one place that has to keep the secrets.
"""

from collections.abc import Collection

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Square, StatusSet, Terms
from tussle.projections.state import Combatant, Encounter, Hold, Item, Written
from tussle.statemachine.autopilot.playbook import playbook_of
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.timers import time_of


def picture(
    state: Encounter, who: Combatant, other: Combatant, seen: Command | None = None
) -> Encounter:
    """`who` is its first combatant and `other` its second. The rest only own items."""
    rules, pair = rules_of(state), (who.id, other.id)
    duel = Encounter(
        ruleset=state.ruleset,
        ruleset_version=state.ruleset_version,
        terms=Terms(turns=state.terms.turns),
        house_rules=state.house_rules,
        content=state.content,
        binding=state.binding,
        round=1,
        order=pair,
        ground=state.ground,
        combatants={each.id: _outwardly(each, pair) for each in (who, other)},
    )
    line_up(duel)
    items = [*who.holding, *who.carrying, *other.holding, *(item for item, _ in duel.ground)]
    if other.team == who.team:
        items += other.carrying
    for id in dict.fromkeys(item.owner for item in items if item.owner not in pair):
        real = state.combatants[id]
        duel.combatants[id] = Combatant(
            id, id, real.team, Written(), (0, 0), real.full, real.full, present=False
        )
    for id, pictured in duel.combatants.items():
        real = state.combatants[id]
        if id in pair:
            friend, may_heal = real.team == who.team, bool(rules.content_actions)
            pictured.pools = _roughly(real, friend=friend, may_heal=may_heal)
        if real.team != who.team:
            _guess(duel, who, pictured, items, seen if seen and seen.actor == id else None)
        elif id in pair:
            pictured.sheet, pictured.carrying = real.sheet, real.carrying
            pictured.marks, pictured.status_details = real.marks, real.status_details
            pictured.supplies, pictured.knows = real.supplies, real.knows
            forget_what_is_brief(duel, pictured, but=real.statuses.values() if seen else ())
        else:
            pictured.sheet = real.sheet
        pictured.actions_left = rules.actions_per_round(pictured)
    return duel


def _outwardly(who: Combatant, pair: tuple[str, str]) -> Combatant:
    def between(holds: tuple[Hold, ...]) -> tuple[Hold, ...]:
        return tuple(hold for hold in holds if hold.holder in pair and hold.held in pair)

    return Combatant(
        who.id,
        who.id,
        who.team,
        Written(),
        who.position,
        who.full,
        who.full,
        who.holding,
        posture=who.posture,
        awareness=who.awareness,
        mobility=who.mobility,
        fire=who.fire,
        grips=between(who.grips),
        held_by=between(who.held_by),
        statuses=who.statuses,
        injuries=who.injuries,
        item_hands=who.item_hands,
    )


def _roughly(who: Combatant, *, friend: bool, may_heal: bool) -> dict[str, int]:
    """Few pictures should differ, so that what was worked out for one serves again.

    What counts is whether a friend has wounds to heal, and whether an enemy has a pool used up.
    """
    health, *_ = who.full
    if friend:
        hurt = may_heal and 2 * who.pools[health] <= who.full[health]
        return who.full | ({health: -(-who.full[health] // 2)} if hurt else {})
    return {p: full if p == health or who.pools[p] > 0 else 0 for p, full in who.full.items()}


def _guess(
    duel: Encounter, who: Combatant, other: Combatant, items: list[Item], seen: Command | None
) -> None:
    """With no playbook to say otherwise, an enemy is like oneself, but has no items."""
    rules = rules_of(duel)
    if playbook := playbook_of(rules):
        own = list(dict.fromkeys(item.id for item in items if item.owner == other.id))
        other.sheet = duel.as_sheet(playbook.stand_in(other, own, seen))
    else:
        other.sheet = who.sheet
        duel.ground = tuple(lying for lying in duel.ground if lying[0].owner != other.id)
        for each in duel.combatants.values():
            each.holding = tuple(item for item in each.holding if item.owner != other.id)
            each.item_hands = tuple(pair for pair in each.item_hands if pair[0] in each.holding)
    forget_what_is_brief(duel, other)
    for status in (rules.statuses[name] for name in other.statuses.values()):
        unit, left = time_of(status.turns, status.rounds) or (None, None)
        if unit or status.level:
            usual = StatusSet(other.id, status.name, unit, left, status.level)
            other.status_details = other.status_details | {status.name: usual}
    if seen and seen.action in rules.content_actions:
        other.knows = (seen.action,)
        other.supplies = dict.fromkeys(_supplies_for(duel, seen.action), 1)


def _supplies_for(duel: Encounter, action: str) -> list[str]:
    supply = duel.content["actions"][action].get("uses")
    return [supply] if supply else []


def forget_what_is_brief(duel: Encounter, who: Combatant, but: Collection[str] = ()) -> None:
    """Such as shock, or a count of rounds: each degree would make a picture of its own."""
    rules = rules_of(duel)
    statuses, tallies = rules.statuses, getattr(playbook_of(rules), "TALLIES", ())
    who.marks = {mark: value for mark, value in who.marks.items() if mark not in tallies}
    if brief := {s for s in who.statuses.values() if statuses[s].fleeting and s not in but}:
        who.statuses = {machine: s for machine, s in who.statuses.items() if s not in brief}
        who.status_details = {
            s: details for s, details in who.status_details.items() if s not in brief
        }


def line_up(duel: Encounter) -> None:
    """Keeps only how far apart the two are, and which items lie at their feet."""
    first, second, *_ = duel.combatants.values()
    places = ((first.position, (0, 0)), (second.position, (grid.apart(first, second), 0)))
    ground = []
    for item, square in duel.ground:
        near = [new for old, new in places if grid.distance(old, square) <= 1]
        ground += [(item, place) for place in near[:1]]
    duel.ground = tuple(ground)
    first.position, second.position = (new for _, new in places)


def on_the_line(command: Command, first: Combatant, second: Combatant) -> Command:
    """The command as it is in the picture of those two: a square counts only by its distance."""
    gap = grid.apart(first, second)

    def place(square: Square | None) -> Square | None:
        if square is None:
            return None
        if command.actor == first.id:
            return gap - grid.distance(square, second.position), 0
        return grid.distance(square, first.position), 0

    return replace(
        command,
        to=place(command.to),
        then_to=place(command.then_to),
        prompt=None,
        rolls=None,
        nonce=None,
        expected_version=None,
    )
