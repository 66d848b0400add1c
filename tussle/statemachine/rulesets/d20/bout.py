"""An attack from its roll to its end: the defence, any counter-attack, and the hit."""

from collections.abc import Callable
from dataclasses import replace

from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter, Item
from tussle.statemachine import grid
from tussle.statemachine.rulesets.d20 import attacks, blows, defences, defending, holds, seizing
from tussle.statemachine.rulesets.d20.attacks import Attack
from tussle.statemachine.rulesets.d20.blows import Blow
from tussle.statemachine.rulesets.d20.defences import Attempt, Choice
from tussle.statemachine.rulesets.d20.hits import land
from tussle.statemachine.rulesets.d20.sheet import sheet_of
from tussle.statemachine.scene import Scene

POUNDS_PER_POINT = 100

Landing = Callable[[bool], None]
"""Deals a blow, given whether its target may deflect it."""


def attack(scene: Scene, blow: Blow, landing: Landing | None = None) -> bool:
    """Whether the blow lands."""
    if not _let_fly(scene, blow):
        return False
    landing = landing or (lambda may_deflect: land(scene, blow, may_deflect=may_deflect))
    if (choice := defending.choose(scene, blow)) is None:
        landing(True)
        return True
    defences.commit(scene, choice)
    defender, row, _ = choice
    if row.way == "trade":
        _trade(scene, blow, choice, landing)
        return True
    attempt = defences.roll(scene, blow, choice)
    if row.falls[attempt.success]:
        scene.change(defender, "fall", row.name)
    if attempt.success:
        _turn_aside(scene, blow, choice, attempt)
        return False
    landing(not row.exposes)
    if row.retreats[False] and not holds.tied(defender):
        _retreat(scene, defender, blow.attacker, row.retreats[False], row.name)
    return True


def _let_fly(scene: Scene, blow: Blow) -> bool:
    on_target = blows.roll(scene, blow)
    if blow.means.kind == "thrown":
        scene.drop(blow.attacker, blow.means.items[0], "thrown", blow.target.position)
    return on_target


def _retreat(scene: Scene, who: Combatant, attacker: Combatant, steps: int, cause: str) -> None:
    scene.move(who, grid.pushed(scene.state, who.position, attacker.position, steps), cause)


def _turn_aside(scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
    """What a successful defence does besides stopping the blow."""
    (who, row, answer), attacker, means = choice, blow.attacker, blow.means
    if row.rises:
        scene.change(who, "stand", row.name)
    if row.acrobatic:
        steps = row.retreats[True] or row.escapes_to - grid.apart(who, attacker)
        _retreat(scene, who, attacker, steps, row.name)
    elif row.way == "catch":
        caught = means.items[0] if means.kind == "thrown" else Item(attacks.CAUGHT_ARROW, who.id)
        scene.take(who, caught, None, row.name)
    elif row.counter:
        attack(scene, _counter(scene.state, blow, choice, row.counter))
    elif row.turns and row.turns.means:
        turned = Blow(row.turns, who, attacker, row.turns.means, answer.part)
        turned.natural, turned.total = attempt.natural, attempt.total
        turned.item = means.items[0] if answer.item else None
        land(scene, turned)


def _counter(state: Encounter, blow: Blow, choice: Choice, counter: Attack) -> Blow:
    means = blows.means_of(state, choice.defender, counter, choice.answer)
    assert not isinstance(means, str)
    return Blow(counter, choice.defender, blow.attacker, means, counters=blow.counters + 1)


def _trade(scene: Scene, blow: Blow, choice: Choice, landing: Landing) -> None:
    """Both blows are struck at once, so the second lands whatever the first has done."""
    reply = _counter(scene.state, blow, choice, attacks.SIMULTANEOUS)
    lands = _let_fly(scene, reply)
    pair = blows.pair_of(scene.state, blow.attacker)
    spare = [means.name for means in pair if means.items[0] not in blow.means.items]
    if lands and spare and (parry := defending.ask(scene, reply, blow.attacker, spare)):
        defences.commit(scene, parry)
        lands = not defences.roll(scene, reply, parry).success
    landing(True)
    if lands:
        land(scene, reply, may_deflect=False)


def throw(scene: Scene, blow: Blow, into: Combatant | None, onto: Square | None) -> None:
    """A throw that is aimed at someone, or at a square."""
    weight = sheet_of(blow.target).weight
    body = replace(attacks.THROWN_BODY, extra_damage=weight // POUNDS_PER_POINT)
    assert body.means is not None
    aimed = Blow(body, blow.attacker, into or blow.target, body.means, thrown=blow.target.id)

    def fly(may_deflect: bool) -> None:
        def collide(other_may_deflect: bool) -> None:
            land(scene, blow, may_deflect=may_deflect, at=aimed.target.position)
            land(scene, aimed, may_deflect=other_may_deflect)

        if into is not None:
            if not attack(scene, aimed, collide):
                land(scene, blow, may_deflect=may_deflect)
        else:
            at = _short_of(scene.state, blow, onto) if onto and blows.roll(scene, aimed) else None
            land(scene, blow, may_deflect=may_deflect, at=at)

    attack(scene, blow, fly)


def _short_of(state: Encounter, blow: Blow, aim: Square) -> Square:
    """The square itself or, if it is an obstacle, the one before it."""
    start = blow.attacker.position
    before = grid.towards(start, aim, grid.distance(start, aim) - 1)
    return next((at for at in (aim, before) if grid.is_open(state, at)), start)


def choke_from_hold(scene: Scene, blow: Blow) -> None:
    """Nobody can come between a hand and the neck that it already holds."""
    if blows.roll(scene, blow):
        seizing.seize(scene, blow.attacker, blow.target, "choke", None, blow.attack.name)
