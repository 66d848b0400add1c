"""What statuses do to damage before it meets armour: `deals`, `takes` and `absorbs`."""

from fractions import Fraction
from math import floor

from msgspec.structs import replace

from tussle import limits
from tussle.events.facts import StatusSet
from tussle.statemachine.content import hiding
from tussle.statemachine.content.library import borne
from tussle.statemachine.content.steps import exactly
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import BeforeHarm, Hurt
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Attempt
from tussle.statemachine.toolkit import healing

EVERY_TYPE = "all"


def _multiply(scene: Scene, harm: BeforeHarm) -> BeforeHarm:
    """It is rounded down once, so that the order of the statuses does not matter."""
    who, dealer = harm.who, None if harm.other is harm.who else harm.other
    found = [(dealer, name, status.deals) for name, status in borne(scene.rules, dealer)]
    found += [(None, name, status.takes) for name, status in borne(scene.rules, who)]
    amount, heals = Fraction(harm.amount), None
    for bearer, name, factors in found if amount else ():
        if (factor := factors.get(harm.type or "", factors.get(EVERY_TYPE))) is None:
            continue
        if bearer:
            hiding.reveal(scene, bearer, name)
        amount *= abs(exactly(factor))
        heals = name if factor < 0 else heals
        harm = harm.changed(name, min(floor(amount), limits.AMOUNT))
    if heals is None:
        return harm
    if not who.looks_dead:
        healing.heal(scene, who, next(iter(who.pools)), harm.amount, hiding.as_a_cause(who, heals))
    return harm.changed(heals, 0)


def _absorb(scene: Scene, harm: BeforeHarm) -> BeforeHarm:
    who = harm.who
    for name, status in borne(scene.rules, who):
        if status.absorbs and harm.amount:
            details = who.status_details.get(name) or StatusSet(who.id, name, level=status.absorbs)
            if harm.amount < details.level:
                scene.record(replace(details, level=details.level - harm.amount))
            else:
                scene.clear(who, name, harm.cause)
            harm = harm.changed(name, max(harm.amount - details.level, 0))
    return harm


def _tally(scene: Scene, hurt: Hurt) -> None:
    scene.tally.last_hurt_by[hurt.who.id] = hurt.other
    if hurt.other and (attempt := scene.innermost(Attempt)):
        pair = hurt.other.id, hurt.who.id
        attempt.dealt[pair] = attempt.dealt.get(pair, 0) + hurt.amount


FACTORS = Listener("content.factors", BeforeHarm, _multiply)
WARDS = Listener("content.wards", BeforeHarm, _absorb)
TALLY = Listener("content.tally", Hurt, _tally, at_once=True)
