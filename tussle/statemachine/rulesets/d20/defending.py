"""Who is asked to defend against a blow, and which defences they can choose from."""

from collections.abc import Iterator
from functools import lru_cache

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import grid
from tussle.statemachine.rulesets.d20 import attacks, blows, holds, leaping
from tussle.statemachine.rulesets.d20.attacks import Attack
from tussle.statemachine.rulesets.d20.blows import Blow, words
from tussle.statemachine.rulesets.d20.defences import (
    DEFENCES,
    Choice,
    Defence,
    able,
    cannot_pay,
    cost_of,
)
from tussle.statemachine.rulesets.d20.entries import title
from tussle.statemachine.rulesets.d20.guards import best_guard, guards
from tussle.statemachine.rulesets.d20.sheet import house_of, is_secured, sheet_of
from tussle.statemachine.scene import Scene

FRIENDS_ASKED = 4


def choose(scene: Scene, blow: Blow) -> Choice | None:
    """The target's defence or, if it makes none, the parry of a friend in its square."""
    target = blow.target
    if not blow.unaware and (choice := ask(scene, blow, target)):
        return choice
    if not blow.attack.parried:
        return None
    asked = 0
    for other in scene.state.combatants.values():
        beside = other.team == target.team and other.position == target.position
        if beside and other.id not in (target.id, blow.attacker.id, blow.thrown) and able(other):
            if choice := ask(scene, blow, other):
                return choice
            if (asked := asked + 1) == FRIENDS_ASKED:
                break
    return None


def ask(
    scene: Scene, blow: Blow, who: Combatant, only_with: list[str] | None = None
) -> Choice | None:
    """`only_with` leaves nothing but a parry with one of those weapons."""
    state = scene.state
    if not able(who) or leaping.committed(who) or holds.forbids(state, who, "defend"):
        return None
    offered = _offered(state, blow, who)
    if only_with is not None:
        offered = (o for o in offered if o.weapon in only_with and DEFENCES[o.action].plain_parry)

    def objection(answer: Command) -> str | None:
        if only_with is not None:
            return "Only a paired weapon that did not attack can parry a simultaneous attack."
        return _objection(state, blow, who, answer)

    answer = scene.ask(who, "defense", offered, objection, blow.attacker, vetted=True)
    return None if answer is None else Choice(who, DEFENCES[answer.action], answer)


@lru_cache(maxsize=4096)
def _answer(
    action: str, weapon: str | None = None, part: str | None = None, attack: str | None = None
) -> Command:
    return Command(action, weapon=weapon, part=part, attack=attack)


@lru_cache(maxsize=1024)
def _known_defences(selected: frozenset[str]) -> tuple[Defence, ...]:
    return tuple(row for name, row in DEFENCES.items() if name in selected)


def _offered(state: Encounter, blow: Blow, who: Combatant) -> Iterator[Command]:
    """Lazy, since a replay needs only the first in order to know that there was a prompt."""
    for row in _known_defences(sheet_of(who).selected):
        if _cannot_use(state, blow, who, row):
            continue
        if row.plain_parry:
            for weapon, limb in guards(state, blow, who):
                if weapon or not blow.means.sharp:
                    yield _answer(row.name, weapon, limb)
        elif row.counter:
            yield from _counters(state, blow, who, row.name, row.counter)
        elif row.turns and row.turns.bodily:
            yield from (_answer(row.name, None, part) for part in row.turns.parts)
        elif row.turns not in (attacks.DISARM, attacks.ENTANGLE):
            yield _answer(row.name)
        elif blow.means.items:
            yield Command(row.name, item=blow.means.items[0].id)
        else:
            yield _answer(row.name, None, blow.means.limb)


def _counters(
    state: Encounter, blow: Blow, who: Combatant, name: str, counter: Attack
) -> Iterator[Command]:
    target, gap = blow.attacker, grid.apart(who, blow.attacker)
    if counter.means:
        ways = [(_answer(name), counter.means)]
    else:
        ways = _unarmed(name, counter, sheet_of(who).advanced_attacks, gap)
    # Only a stun or a hold can bar a technique that reaches.
    unhindered = not counter.means and who.awareness == "alert" and not holds.tied(who)
    for answer, means in ways:
        if unhindered or not blows.cannot_attack(state, who, target, counter, means):
            yield answer
    if counter.armed:
        for id in dict.fromkeys(item.id for item in who.holding):
            if not _cannot_counter(state, blow, who, counter, answer := _answer(name, id)):
                yield answer


@lru_cache(maxsize=4096)
def _unarmed(
    name: str, counter: Attack, advanced: tuple[str, ...], gap: int
) -> list[tuple[Command, attacks.Means]]:
    """The known techniques of a counter-attack that work at that distance."""
    known = [attacks.TECHNIQUES[each] for each in counter.techniques_among(advanced)]
    return [(_answer(name, None, None, m.name), m) for m in known if m.nearest <= gap <= m.farthest]


def _objection(state: Encounter, blow: Blow, who: Combatant, answer: Command) -> str | None:
    """Explains an answer that was not offered."""
    name = answer.action
    if (row := DEFENCES.get(name)) is None:
        return f"{title(name)} is a deflection, which comes once a blow has landed."
    if name not in sheet_of(who).known:
        return f"{who.name} does not know {title(name)}."
    if reason := _cannot_use(state, blow, who, row):
        return reason
    if row.plain_parry:
        return _cannot_block(blow, who, answer.weapon)
    return _cannot_counter(state, blow, who, row.counter, answer) if row.counter else None


def _cannot_use(state: Encounter, blow: Blow, who: Combatant, row: Defence) -> str | None:
    """What rules out a defence, whatever it would be made with."""
    if who is not blow.target and not row.plain_parry:
        return f"{who.name} can only parry this attack."
    if cost := cost_of(who, row):
        if blow.attack.only_free_defences:
            return f"{title(blow.attack.name)} is too fast for a defence that costs an attack."
        if cost > who.actions_left and (reason := cannot_pay(state, who, cost)):
            return reason
    if row.counter and blow.counters and blow.counters >= house_of(state).counter_chain:
        return "The chain of counter-attacks ends with this one."
    if row.acrobatic:
        return holds.rooted(state, who, words(row.name))
    if row.way == "parry":
        if (reason := _cannot_parry(blow, who, row)) or row.plain_parry or not blow.means.sharp:
            return reason
        return _cannot_block(blow, who, best_guard(state, blow, who)[0])
    if row.way == "catch":
        return _cannot_catch(state, blow, who)
    return _cannot_seize(state, blow, who, row, row.turns) if row.turns else None


def _cannot_parry(blow: Blow, who: Combatant, row: Defence) -> str | None:
    if not blow.attack.parried:
        return f"{title(blow.attack.name)} cannot be parried."
    if blow.means.shot and not blow.means.parryable:
        return "Arrows, bullets and energy blasts cannot be parried."
    if blow.behind and who is blow.target and not row.all_round:
        return f"{title(row.name)} does not work against an attack from behind."
    return None


def _cannot_block(blow: Blow, who: Combatant, weapon: str | None) -> str | None:
    if weapon is not None:
        return None if who.in_hand(weapon) else f"{who.name} is not holding the {weapon}."
    if blow.means.sharp:
        return f"{who.name} needs a weapon to parry the {blow.means.name}."
    return None


def _cannot_catch(state: Encounter, blow: Blow, who: Combatant) -> str | None:
    if blow.means.kind not in ("thrown", "arrow"):
        return "As a defence, Grab only catches a thrown weapon or an arrow."
    if holds.empty_hands(state, who) < 1:
        return f"{who.name} has no empty hand to catch it with."
    return None


def _cannot_seize(
    state: Encounter, blow: Blow, who: Combatant, row: Defence, effect: Attack
) -> str | None:
    attacker, means = blow.attacker, blow.means
    if grid.apart(who, attacker) > attacks.MELEE or means.kind in ("thrown", "body"):
        return f"{title(row.name)} needs an attack that is made by hand from within melee range."
    if effect in (attacks.DISARM, attacks.ENTANGLE):
        if holds.usable_hands(who) < 1:
            return f"{who.name} has no hand free for {title(row.name)}."
        if effect is attacks.ENTANGLE:
            if means.limb is None:
                return f"{attacker.name} attacks with no one limb to entangle."
            return holds.cannot_entangle(who, attacker, holds.WEAPON if means.items else means.limb)
        if not means.items or is_secured(state, means.items[0]):
            return f"{attacker.name} is not attacking with a weapon that can be taken away."
        return None
    if means.ranged:
        return f"{title(row.name)} does not work against a ranged weapon."
    if effect.bodily:
        return blows.cannot_take_hold(state, who, attacker, row.name)
    if holds.usable_hands(who) < 2:
        return f"{who.name} needs both hands for {title(row.name)}."
    return _cannot_parry(blow, who, row) or blows.cannot_lift(state, who, attacker)


def _cannot_counter(
    state: Encounter, blow: Blow, who: Combatant, counter: Attack, answer: Command
) -> str | None:
    means = blows.means_of(state, who, counter, answer)
    if isinstance(means, str):
        return means
    return blows.cannot_attack(state, who, blow.attacker, counter, means)
