"""What a fight came to, and what each combatant takes out of it."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tussle.events.carry import CarriedCondition, Carry
from tussle.events.facts import Departure, Resulted, Taken
from tussle.projections.state import Combatant, Encounter, Item
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.timers import is_timed

if TYPE_CHECKING:
    from tussle.statemachine.kernel.scene import Scene


@rule
def announce(scene: "Scene", cause: str, winner: str | None) -> None:
    """Records the result, unless it is the one that stands."""
    old = scene.state.result
    new = result_of(scene.state, cause, winner, old.revision if old else 0)
    if new != old:
        scene.record(replace(new, revision=new.revision + 1))


def result_of(state: Encounter, cause: str, winner: str | None, revision: int) -> Resulted:
    combatants = {id: departure_of(state, who) for id, who in state.combatants.items()}
    fork = state.forked_from is not None
    return Resulted(
        state.id, revision, cause, winner, state.round, fork, state.labels, combatants, state.void
    )


def departure_of(state: Encounter, who: Combatant) -> Departure:
    rules, kept = rules_of(state), _kept_by(state, who)
    kit = rules.kit(who.sheet.read_as(rules.sheet), state.house_rules.read_as(rules.house_rules))
    lost = tuple(id for id in (*kit.holding, *kit.carrying) if Item(id, who.id) not in kept)
    lasting = _lasting_injuries(who)
    # A time may also run beneath a worse state, as that of a stun beneath a knockout.
    shown = {name for name in who.conditions() if who.has(name) and name not in lasting}
    names = sorted(shown | {n for n, d in who.status_details.items() if d.unit or d.lasting})
    stays = {n for n in names if (each := rules.statuses.get(n)) and (each.fleeting or each.tied)}
    conditions = tuple(each for n in names if n not in stays for each in _with_its_time(who, n))
    carry = Carry(who.pools, conditions, injuries_of(state, who), who.supplies, lost)
    gained = [item for item in kept if item.owner != who.id]
    dropped = tuple(item.id for item, _ in state.ground if item.owner == who.id and item.id in lost)
    ids = tuple(item.id for item in gained)
    return Departure(who.team, who.meta, carry, ids, dropped, with_owners(state, gained))


def _kept_by(state: Encounter, who: Combatant) -> list[Item]:
    """A void fight gives each item that anyone has back to its owner."""
    if not state.void:
        return [*who.holding, *who.carrying]
    everyone = state.combatants.values()
    return [i for each in everyone for i in (*each.holding, *each.carrying) if i.owner == who.id]


@rule
def with_owners(state: Encounter, items: list[Item]) -> tuple[Taken, ...]:
    return tuple(Taken(item.id, item.owner) for item in items)


@rule
def injuries_of(state: Encounter, who: Combatant) -> tuple[str, ...]:
    return tuple(sorted(_lasting_injuries(who).values()))


def _lasting_injuries(who: Combatant) -> dict[str, str]:
    """One that was given for a time is carried as a condition."""
    return {name: part for name, part in who.injuries.items() if not is_timed(who, name)}


def _with_its_time(who: Combatant, name: str) -> list[str | CarriedCondition]:
    """One that `who` has both for a time and with none is carried twice."""
    details = who.status_details.get(name)
    if details is None or not (details.unit or details.level):
        return [name]
    time: dict[str, int | None] = {details.unit: details.left} if details.unit else {}
    timed = CarriedCondition(name, level=details.level, **time)
    return [name, timed] if details.unit and details.lasting else [timed]
