"""A few combatants as one of them pictures them, with nothing that its team may not know.

Every trial is played in such a picture, so this is the one place that has to keep the secrets.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec import json
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import StatusSet, Terms
from tussle.projections.state import Combatant, Encounter, Hold, Item, Written, Zone
from tussle.statemachine.autopilot.playbook import playbook_of
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.timers import time_of

_LONG = 4
"""Any longer time is pictured as this."""


class Roles(dict[str, str]):
    """What each id is in a picture, so that what one goblin works out serves for them all."""

    def __init__(self, *cast: Combatant) -> None:
        super().__init__((who.id, str(n)) for n, who in enumerate(cast))

    def __missing__(self, id: str) -> str:
        self[id] = str(len(self))
        return self[id]

    def command(self, command: Command) -> Command:
        return replace(
            command,
            actor=command.actor and self[command.actor],
            target=command.target and self[command.target],
            targets=command.targets and tuple(self[id] for id in command.targets),
            into=command.into and self[command.into],
            prompt=None,
            rolls=None,
            nonce=None,
            expected_version=None,
        )


def picture(
    state: Encounter,
    cast: Sequence[Combatant],
    grains: tuple[int, int],
    seen: Command | None = None,
    *,
    has_secrets: bool = True,
) -> Encounter:
    """It is the first of the `cast` who pictures it. Whoever is not in the cast only owns items.

    Few pictures should differ, so that what was worked out for one serves again. So pools are
    rounded up to halves, quarters or the like: `grains` says which for friends, and for enemies.
    With a grain of 0, they are full. A state that is itself a picture has no secrets.
    """
    rules, roles, who = rules_of(state), Roles(*cast), cast[0]
    ordered = state.terms.turns == "ordered"
    world = Encounter(
        ruleset=state.ruleset,
        ruleset_version=state.ruleset_version,
        terms=Terms(
            turns="ordered" if ordered else "free",
            facing=state.terms.facing,
            bounds=state.terms.bounds,
        ),
        obstacles=state.obstacles,
        house_rules=state.house_rules,
        content=state.content,
        binding=state.binding,
        round=1,
        order=tuple(roles.values()),
    )
    present = set(roles)
    world.combatants = {roles[real.id]: _outwardly(real, who, roles, present) for real in cast}
    world.ground = tuple(
        (_item(item, roles), square)
        for item, square in state.ground
        if any(grid.distance(square, real.position) <= 1 for real in cast)
    )
    world.zones = tuple(_zone(zone, roles, present) for zone in state.zones)
    for real in cast:
        pictured = world.combatants[roles[real.id]]
        if real.id == state.turn and real.turn_began_at != real.position:
            pictured.turn_began_at = real.turn_began_at
        pictured.pools = _roughly(rules, real, grains[real.team != who.team])
        pictured.meta = real.meta if rules.content else {}
        if real.team == who.team or not has_secrets:
            _inwardly(rules, pictured, real, roles, present)
            forget_what_is_brief(world, pictured, but=real.statuses.values() if seen else ())
        else:
            pictured.statuses = {m: s for m, s in real.statuses.items() if s not in real.concealed}
            forget_what_is_brief(world, pictured)
            pictured.status_details = dict(
                _likely_details(state, who, real, pictured, roles, present)
            )
    for id in list(roles)[len(cast) :]:
        real, role = state.combatants[id], roles[id]
        world.combatants[role] = Combatant(
            role, role, _team(real, who), Written(), (0, 0), real.full, real.full, present=False
        )
    for id, role in roles.items():
        real, pictured = state.combatants[id], world.combatants[role]
        if real.team == who.team or not has_secrets:
            pictured.sheet, pictured.own_sheet = real.sheet, real.own_sheet
        else:
            _guess(world, who, pictured, seen if seen and seen.actor == role else None)
        pictured.actions_left = rules.actions_per_round(pictured)
    return world


def _team(other: Combatant, who: Combatant) -> str:
    return "ours" if other.team == who.team else "theirs"


def _zone(zone: Zone, roles: Roles, present: set[str]) -> Zone:
    by = roles[zone.laid.by] if zone.laid.by in present else None
    return Zone(replace(zone.laid, cause="", squares=(), by=by, until=None), zone.squares)


def _item(item: Item, roles: Roles) -> Item:
    return Item(item.id, roles[item.owner])


def _outwardly(real: Combatant, who: Combatant, roles: Roles, present: set[str]) -> Combatant:
    def among(holds: tuple[Hold, ...]) -> tuple[Hold, ...]:
        return tuple(
            replace(hold, holder=roles[hold.holder], held=roles[hold.held])
            for hold in holds
            if hold.holder in present and hold.held in present
        )

    return Combatant(
        roles[real.id],
        roles[real.id],
        _team(real, who),
        Written(),
        real.position,
        real.full,
        real.full,
        tuple(_item(item, roles) for item in real.holding),
        posture=real.posture,
        awareness="dead" if real.looks_dead else real.awareness,
        mobility=real.mobility,
        fire=real.fire,
        grips=among(real.grips),
        held_by=among(real.held_by),
        surrendered=real.surrendered,
        facing=real.facing,
        statuses=real.statuses,
        injuries=real.injuries,
        item_hands=tuple((_item(item, roles), hands) for item, hands in real.item_hands),
    )


def _inwardly(
    rules: Ruleset, pictured: Combatant, real: Combatant, roles: Roles, present: set[str]
) -> None:
    """What only its own team knows. A status has its usual time, however much of that is left."""

    def mark(name: str) -> str:
        kind, _, id = name.partition(":")
        return f"{kind}:{roles[id] if id in present else ''}" if id else name

    def detail(old: StatusSet) -> StatusSet:
        by = roles[old.by] if old.by in present else None
        kept = old.command
        known = kept and present.issuperset(kept.aimed_at)
        command = roles.command(kept) if kept and known else None
        status = rules.statuses.get(old.status)
        usual = status and time_of(status.turns, status.rounds)
        unit, left = usual if usual and not kept else (old.unit, old.left and min(old.left, _LONG))
        return replace(old, combatant=pictured.id, unit=unit, left=left, by=by, command=command)

    pictured.carrying = tuple(_item(item, roles) for item in real.carrying)
    pictured.marks = {mark(name): value for name, value in real.marks.items()}
    pictured.status_details = {name: detail(old) for name, old in real.status_details.items()}
    pictured.supplies, pictured.knows = real.supplies, real.knows
    pictured.concealed = tuple(filter(real.has, real.concealed))


def _likely_details(
    state: Encounter,
    who: Combatant,
    real: Combatant,
    pictured: Combatant,
    roles: Roles,
    present: set[str],
) -> Iterator[tuple[str, StatusSet]]:
    """A team knows which of an enemy's statuses it gave, and how many doses. The rest is usual."""
    rules = rules_of(state)
    for name in pictured.statuses.values():
        status, details = rules.statuses[name], real.status_details.get(name)
        unit, left = time_of(status.turns, status.rounds) or (None, None)
        by, level = None, status.level
        if _is_own(rules, name):
            by = pictured.id
        if details and details.by and state.who(details.by).team == who.team:
            by, level = by and (roles[details.by] if details.by in present else None), details.level
        if unit or level or by:
            yield name, StatusSet(pictured.id, name, unit, left, level, by)


def _is_own(rules: Ruleset, status: str) -> bool:
    """Whether it is of the fight's content."""
    return rules.without_content is not None and status not in rules.without_content.statuses


def _roughly(rules: Ruleset, who: Combatant, grain: int) -> dict[str, int]:
    """The first pool is health, which is never pictured as used up.

    A game's own pools are exact from a half down, where it counts what they can still pay for.
    """
    if not (grain or rules.own_pools):
        return who.full
    rough: dict[str, int] = {}
    for pool, full in who.full.items():
        value = who.pools[pool]
        if pool in rules.own_pools:
            rough[pool] = value if 2 * value <= full else full
        elif not grain:
            rough[pool] = full
        else:
            parts = -(-value * grain // max(full, 1))
            # Just short of a half is what a test for "below 50%" must see.
            rough[pool] = max(
                full if parts >= grain else (full * parts - 1) // grain, int(not rough)
            )
    return rough


def _guess(world: Encounter, who: Combatant, other: Combatant, seen: Command | None) -> None:
    """With no playbook to say otherwise, an enemy is like oneself, but has no items."""
    rules, everyone = rules_of(world), world.combatants.values()
    if playbook := playbook_of(rules):
        items = [item for each in everyone for item in (*each.holding, *each.carrying)]
        items += [item for item, _ in world.ground]
        own = list(dict.fromkeys(item.id for item in items if item.owner == other.id))
        other.sheet = _sheet(rules, json.encode(playbook.stand_in(other, own, seen)))
    else:
        other.sheet = who.sheet
        world.ground = tuple(lying for lying in world.ground if lying[0].owner != other.id)
        for each in everyone:
            each.holding = tuple(item for item in each.holding if item.owner != other.id)
            each.item_hands = tuple(pair for pair in each.item_hands if pair[0] in each.holding)
    if seen and seen.action in rules.content_actions:
        other.knows = (seen.action,)
        other.supplies = _supplies_for(rules, seen.action)


@lru_cache(maxsize=256)
def _sheet(rules: Ruleset, fields: bytes) -> Written:
    """Reading a sheet costs more than all the rest of a picture."""
    sheet = Written(json.decode(fields))
    sheet.is_a(rules.sheet)
    return sheet


def _supplies_for(rules: Ruleset, action: str) -> dict[str, int]:
    uses = rules.content["actions"][action].get("uses") or {}
    return {uses: 1} if isinstance(uses, str) else uses


def forget_what_is_brief(world: Encounter, who: Combatant, but: Collection[str] = ()) -> None:
    """Such as shock, or a count of rounds: each degree would make a picture of its own."""
    rules = rules_of(world)
    statuses, tallies = rules.statuses, getattr(playbook_of(rules), "TALLIES", ())
    who.marks = {mark: value for mark, value in who.marks.items() if mark not in tallies}
    if brief := {
        s
        for s in who.statuses.values()
        if statuses[s].fleeting and s not in but and not _is_own(rules, s)
    }:
        who.statuses = {machine: s for machine, s in who.statuses.items() if s not in brief}
        who.status_details = {
            s: details for s, details in who.status_details.items() if s not in brief
        }
