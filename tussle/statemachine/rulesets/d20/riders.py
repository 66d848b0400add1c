"""Which extra effects a hit has: criticals, death blows, knockouts, pulled punches and pins."""

from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.rulesets.d20 import attacks, rolls
from tussle.statemachine.rulesets.d20.attacks import Attack, Means, Rider
from tussle.statemachine.rulesets.d20.blows import Blow, cannot_take_hold
from tussle.statemachine.rulesets.d20.entries import title
from tussle.statemachine.rulesets.d20.sheet import sheet_of


def cannot_declare(
    state: Encounter, who: Combatant, target: Combatant, attack: Attack, means: Means, name: str
) -> str | None:
    rider = attacks.DECLARED[name]
    if name not in sheet_of(who).known:
        return f"{who.name} does not know {title(name)}."
    if rider not in attack.riders:
        return f"{title(name)} cannot be declared on {title(attack.name)}."
    if rider is attacks.PIN:
        return cannot_take_hold(state, who, target, name)
    if rider.melee_only and means.ranged:
        return f"{title(rider.name)} cannot be used with a ranged weapon."
    return None


def _can_work(rider: Rider, blow: Blow) -> bool:
    """Not an objection, since a refusal would give away the target's sheet."""
    if rider.melee_only and blow.means.ranged:
        return False
    if rider is attacks.DEATH_BLOW:
        own, theirs = sheet_of(blow.attacker), sheet_of(blow.target)
        familiar = theirs.anatomy in (own.anatomy, *own.known_anatomies)
        return theirs.alive and familiar and not theirs.armored
    return True


def riders_of(blow: Blow) -> list[Rider]:
    """Those that take effect."""
    if blow.declare is None:
        return _undeclared(blow)
    declared = attacks.DECLARED[blow.declare]
    succeeds = _declaration_succeeds(blow, declared) and _can_work(declared, blow)
    if declared is attacks.PIN:
        return [declared, *_undeclared(blow)] if succeeds else _undeclared(blow)
    if succeeds:
        return [declared]
    return _undeclared(blow) if declared is attacks.PULL_PUNCH else []


def keeps_bonus(blow: Blow, riders: list[Rider]) -> bool:
    """A death blow or a knockout gives up the damage bonus by being declared, even if it fails."""
    gambled = blow.declare in (attacks.DEATH_BLOW.name, attacks.KNOCKOUT.name)
    return not gambled and not any(rider.drops_bonus for rider in riders)


def _declaration_succeeds(blow: Blow, rider: Rider) -> bool:
    if rider is attacks.PULL_PUNCH:
        control = sum(rolls.trained(blow.attacker, (rider.name,)).values())
        return blow.total + control >= attacks.PULLED_ON
    known = sheet_of(blow.attacker).known
    return blow.natural > 20 - known[rider.name] or _set_off(blow, rider, known)


def _set_off(blow: Blow, rider: Rider, known: dict[str, int]) -> bool:
    return (
        blow.natural > 20 - known.get(rider.undeclared or "", 0)
        or rider.always in known
        or (blow.behind and blow.unaware and rider.from_behind in known)
        or (rider is attacks.CRITICAL and blow.attack.critical)
    )


def _undeclared(blow: Blow) -> list[Rider]:
    known = sheet_of(blow.attacker).known
    found = [
        rider
        for rider in blow.attack.riders
        if _set_off(blow, rider, known) and _can_work(rider, blow)
    ]
    return [rider for rider in found if rider.alone] or found
