"""A throw: away from the thrower, into someone else, or onto a square. Also as a defence."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from tussle.rules import (
    SQUARE,
    Combatant,
    Command,
    Encounter,
    Reason,
    Remark,
    Scene,
    Square,
    Why,
    driven_back,
    facing,
    grid,
    reasons,
    rule,
)
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import D4, D6, LONG_MELEE, Means
from tussle.rulesets.d20.body.sheet import house_of, sheet_of
from tussle.rulesets.d20.combat.attack import Reversal
from tussle.rulesets.d20.combat.blow import Blow, roll_attack
from tussle.rulesets.d20.combat.damage import Hit
from tussle.rulesets.d20.combat.defence import answer, resolve
from tussle.rulesets.d20.combat.offers import Around, in_detail
from tussle.rulesets.d20.combat.rider import Rider
from tussle.rulesets.d20.manoeuvres.parry import cannot_parry
from tussle.rulesets.d20.manoeuvres.pull_punch import pulled

_POUNDS_PER_POINT = 100
_THROWN_AT = 3

_BODY = Means("body", (D4,), None, 0, kind="body")
_THROWN_BODY = Hit("thrown_body", ("strike",), _BODY, knocks_down=True, bonus_halves=0)


_TOO_HEAVY = Why("too_heavy", "{who} cannot lift {target}, and a throw needs that.")
_INTO_ITSELF = Why("thrown_into_self", "{target} is the one who is thrown. Name another in `into`.")
_TOO_FAR = Why("too_far_to_throw", "A throw carries to long melee range: {reach} squares.")
_WORDS = _THROWN_BODY.phrases()


class _Throw(Hit):
    def cannot_try(self, state: Encounter, who: Combatant, target: Combatant) -> Reason | None:
        if sheet_of(target).weight > sheet_of(who).ps * house_of(state).lift_per_ps:
            return _TOO_HEAVY(who=who, target=target)
        return None

    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        if command.into is not None and command.onto is not None:
            return reasons.CONFLICTING_FIELDS(action=self.name, fields=("into", "onto"))
        if command.into == target.id:
            return _INTO_ITSELF(target=target)
        aim = state.who(command.into).position if command.into else command.onto
        if aim is not None and grid.distance(who.position, aim) > LONG_MELEE:
            return _TOO_FAR(reach=LONG_MELEE)
        if aim is not None and is_walled_off(state, who.position, aim):
            return reasons.OBSTACLE_BETWEEN(who=who, target=SQUARE(x=aim[0], y=aim[1]))
        return None

    def more_offers(
        self, state: Encounter, who: Combatant, way: Command, around: Around
    ) -> Iterable[Command]:
        others = sorted(grid.near(state, who, LONG_MELEE), key=lambda o: o.team == who.team)
        behind = (who.position[0] - LONG_MELEE, who.position[1])
        for target in in_detail(state, who, around):
            for other in others[: _THROWN_AT + 1]:
                if other is not target:
                    yield Command(self.name, target=target.id, into=other.id)
            if grid.is_open(state, behind):
                yield Command(self.name, target=target.id, onto=behind)

    def span(self, state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
        found = super().span(state, who, command)
        if command.onto:
            found["onto"] = {"from": list(who.position), "squares": LONG_MELEE}
        if command.into:
            near = grid.near(state, who, LONG_MELEE)
            found["into"] = {"among": [other.id for other in near if other.id != command.target]}
        return found

    def deliver(self, scene: Scene, blow: Blow, command: Command) -> None:
        aimed = (command.into or command.onto) and not scene.lends_attempt
        resolve(scene, blow, partial(_fly, scene, blow, command) if aimed else None)

    def displace(self, scene: Scene, blow: Blow, at: Square | None) -> None:
        who, target = blow.attacker, blow.target
        steps = LONG_MELEE - grid.apart(who, target)
        at = at or driven_back(scene, target, who.position, steps)
        scene.rules.displace(scene, target, at, self.name)


def _fly(scene: Scene, blow: Blow, command: Command, may_deflect: bool) -> None:
    """The thrown body is a blow of its own, which may miss what it is aimed at."""
    into = scene.state.who(command.into or blow.target.id)
    body = replace(_THROWN_BODY, extra_damage=sheet_of(blow.target).weight // _POUNDS_PER_POINT)
    aimed = Blow(body, blow.attacker, into, _BODY, thrown=blow.target.id)
    aimed.behind = facing.is_behind(scene.start, blow.attacker, into)
    aimed.unaware = facing.is_unaware(scene.state, into)

    def collide(other_may_deflect: bool) -> None:
        blow.land(scene, may_deflect=may_deflect, at=into.position)
        aimed.land(scene, may_deflect=other_may_deflect)

    if command.onto:
        at = _short_of(scene.state, blow, command.onto) if roll_attack(scene, aimed) else None
        blow.land(scene, may_deflect=may_deflect, at=at)
    elif not resolve(scene, aimed, collide):
        blow.land(scene, may_deflect=may_deflect)


@rule
def is_walled_off(state: Encounter, start: Square, aim: Square) -> bool:
    return grid.wall_between(state, start, aim)


def _short_of(state: Encounter, blow: Blow, aim: Square) -> Square:
    """The square itself or, if it is an obstacle, the one before it."""
    start = blow.attacker.position
    before = grid.towards(start, aim, grid.distance(start, aim) - 1)
    squares = (at for at in (aim, before) if not is_walled_off(state, start, at))
    return next((at for at in squares if grid.is_open(state, at)), start)


class _AutomaticThrow(Reversal):
    def cannot_turn(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        return (
            super().cannot_turn(state, blow, who)
            or cannot_parry(blow, who, self.name)
            or self.attack(state).cannot_try(state, who, blow.attacker)
        )

    def answers(self, state: Encounter, blow: Blow, who: Combatant) -> Iterable[Command]:
        ways = [answer(self.name)]
        return ways + pulled(state, who, ways)


THROW = _Throw(
    "throw",
    ("throw",),
    Means("hands", (D6,), hands=2),
    riders=("critical_throw", "pull_punch"),
    parried=False,
    takes=("into", "onto", "then_to"),
    knocks_down=True,
    bonus_halves=1,
    description="Throw someone two squares, to the ground. It cannot be parried.",
)

RECORDS = (
    Entry("throw", 13, rolled=True),
    *THROW.records(),
    Entry("critical_throw", 14, ("throw",), per_levels=3),
    Rider("critical_throw", undeclared="critical_throw", damage_times=3),
    Remark("critical_throw", "{who}'s throw of {other} is critical."),
    Entry("automatic_throw", 2, ("throw",), 10, rolled=True),
    _AutomaticThrow(
        "automatic_throw",
        ("throw", "automatic_throw"),
        cost=0,
        exposes=True,
        turns="throw",
        contains=("throw",),
        description="Stop the blow and throw the attacker. If it fails, you take the blow in full.",
    ),
)
