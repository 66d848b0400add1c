"""Runs the steps of an action, a status or a zone."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from tussle import limits
from tussle.events import facts
from tussle.events.commands import Command
from tussle.messages import Phrase, glossary
from tussle.projections.state import Combatant
from tussle.statemachine.basics.dice import Check, Dice
from tussle.statemachine.content import hiding, load, parts, positions, sheets, zones
from tussle.statemachine.content.library import borne
from tussle.statemachine.content.occasion import Occasion
from tussle.statemachine.content.selectors import around
from tussle.statemachine.content.shapes import (
    ContentAmount,
    ContentRoll,
    ContentSelector,
    ContentStep,
    ContentTest,
)
from tussle.statemachine.content.tests import Tester
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.moments import Tick
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.settle import let_go
from tussle.statemachine.kernel.spans import Resisting, Teleporting
from tussle.statemachine.kernel.timers import is_kept_down, rooted, status_of
from tussle.statemachine.toolkit import conditions, healing, moving

_WORDS = glossary("difficulty")
_IMMUNE = Phrase("remark.immune", "{who} cannot be made {condition}.")
_AVOIDED = Phrase("remark.avoided", "The attack on {who} misses.")
_HEALED = Phrase("remark.healed", "{who} is {condition}, so the healing comes to {amount}.")
_HALVED = Phrase("remark.halved", "{who} takes only half.")


@rule
def is_cut_short(scene: Scene, bearer: Combatant) -> bool:
    """Whether a tick takes no more steps."""
    return bearer.looks_dead or load.is_spent(scene, bearer)


def run_steps(
    scene: Scene, steps: Iterable[ContentStep], occasion: Occasion, target: Combatant
) -> None:
    ticks = scene.innermost(Tick) is not None
    for step in steps:
        scene.reactions.work += 1
        if (is_cut_short if ticks else load.is_spent)(scene, occasion.owner):
            return
        if not isinstance(step.who, ContentSelector):
            if (who := occasion.party(step.who, target)) is not None:
                _run(scene, step, occasion, who, target)
            continue
        load.count_search(scene)
        for who in around(scene.state, occasion.owner, step.who):
            scene.reactions.work += 1
            if not load.is_spent(scene, occasion.owner):
                _run(scene, step, occasion, who, target)


def holds(
    scene: Scene, test: ContentTest | None, occasion: Occasion, who: Combatant, target: Combatant
) -> bool:
    if test is None:
        return True
    load.count_test(scene, test)
    behind = "behind" in (scene.command.situation or ())
    tester = Tester(scene.state, scene.start, occasion, target, said_behind=behind)
    return tester.objection(test, who) is None


def _run(
    scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant, target: Combatant
) -> None:
    if not (who.present and holds(scene, step.test, occasion, who, target)):
        return
    is_hidden = occasion.status not in (None, occasion.cause)
    if is_hidden and (who is not occasion.owner or _reaches_further(scene, step, who)):
        occasion.cause = occasion.status or ""
        hiding.reveal(scene, occasion.owner, occasion.cause)
    if step.resist and _resistance(scene, step, step.resist, occasion, who).success:
        if step.half:
            _damage(scene, step, occasion, who, halved=True)
        elif occasion.status in (None, occasion.cause):
            scene.remark(who, "resisted")
        return
    verb = next(verb for verb in _VERBS if getattr(step, verb) is not None)
    _VERBS[verb](scene, step, occasion, who)


def _reaches_further(scene: Scene, step: ContentStep, who: Combatant) -> bool:
    """Whether it affects more than its subject: the ground, or the other party to a hold."""
    ends_holds = step.clear and step.clear not in scene.rules.machine_of
    of_a_hold = step.position or step.reverse or ends_holds
    return bool(step.zone or (of_a_hold and (who.grips or who.held_by)))


def _resistance(
    scene: Scene, step: ContentStep, name: str, occasion: Occasion, who: Combatant
) -> facts.Rolled:
    check = scene.rules.resistance(scene.state, who, name)
    scene.reactions.work += check.dice.number
    later = {"difficulty": -step.difficulty} if step.difficulty else {}
    partner = occasion.partner_of(who)
    check = replace(check, later=check.later | later, against=partner.id if partner else None)
    threats = (each.apply for each in (step, *step.failed) if each.apply)
    with scene.within(Resisting((occasion.status or occasion.cause, *threats))):
        return scene.check(who, "check", check)


def plain_roll(scene: Scene, who: Combatant, name: str, roll: ContentRoll) -> facts.Rolled:
    return scene.check(who, "check", Check(name, Dice.parse(roll.dice), needs=roll.needs))


def _save(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    if step.roll:
        scene.reactions.work += Dice.parse(step.roll.dice).number
        rolled = plain_roll(scene, occasion.owner, occasion.cause, step.roll)
    else:
        rolled = _resistance(scene, step, step.save or "", occasion, who)
    goal = rolled.needs if rolled.level is None else rolled.level
    outer, occasion.margin = occasion.margin, abs(rolled.total - (goal or 0))
    run_steps(scene, step.passed if rolled.success else step.failed, occasion, who)
    occasion.margin = outer


def _amount(
    scene: Scene,
    given: int | str | ContentAmount | None,
    occasion: Occasion,
    purpose: str,
    who: Combatant,
) -> int:
    if text := parts.dice_in(given):
        dice, roller = Dice.parse(text), occasion.owner
        scene.reactions.work += dice.number
        # What helps someone to hurt others does not make their own poison worse.
        unaided = purpose == "damage" and who is roller
        against = None if who is roller else who
        amount = scene.roll(roller, purpose, dice, occasion.cause, unaided=unaided, against=against)
    elif not isinstance(given, ContentAmount):
        amount = int(given or 0)
    elif given.of in ("dealt", "stacks"):
        amount = getattr(occasion, given.of)
    else:
        amount = sheets.number_of(scene.rules, occasion.source or occasion.owner, given.of)
    if isinstance(given, ContentAmount) and given.times is not None:
        amount = floor(amount * exactly(given.times))
    return min(max(amount, 0), limits.AMOUNT)


def exactly(factor: float) -> Fraction:
    """As it was written: 0.29 of 100 is 29."""
    return Fraction(str(factor))


def _in_whose_name(scene: Scene, occasion: Occasion, who: Combatant) -> Combatant | None:
    ticks = scene.innermost(Tick) is not None
    if occasion.in_zone or who is occasion.owner or (ticks and who is occasion.source):
        return occasion.by
    return occasion.owner


def _damage(
    scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant, *, halved: bool = False
) -> None:
    amount, had = _amount(scene, step.damage, occasion, "damage", who), sum(who.pools.values())
    if halved:
        amount //= 2
        scene.record(facts.Remarked(who.id, "halved"))
    by = _in_whose_name(scene, occasion, who)
    if step.pool is None:
        fields = Command(
            occasion.cause,
            amount=amount,
            type=step.type,
            part=step.part,
            lethal=step.lethal,
            by=by.id if by else None,
            direct=step.direct,
        )
        scene.rules.damage(scene, who, fields)
    elif step.pool in who.pools:
        if (least := scene.rules.floors.get(step.pool)) is not None:
            amount = max(min(amount, who.pools[step.pool] - least), 0)
        scene.hurt(who, {step.pool: amount}, occasion.cause, by=by)
        if step.pool not in scene.rules.own_pools:
            healing.collapse(scene, who)
    if occasion.adds_up and (occasion.status or occasion.in_zone or who is not occasion.owner):
        occasion.dealt += max(had - sum(who.pools.values()), 0)


def _heal(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    amount = _amount(scene, step.heal, occasion, "healing", who)
    life = next(iter(who.pools))
    if not who.looks_dead and (pool := step.pool or life) in who.pools:
        amount = _as_healed(scene, who, amount) if pool == life else amount
        healing.heal(scene, who, pool, amount, occasion.cause)


def _as_healed(scene: Scene, who: Combatant, amount: int) -> int:
    exact = Fraction(amount)
    for name, status in borne(scene.rules, who):
        if status.healed is not None:
            exact *= exactly(status.healed)
            told: dict[str, int | str] = {"condition": name, "amount": floor(exact)}
            scene.record(facts.Remarked(who.id, "healed", values=told, secret=True))
    return floor(exact)


def _apply(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    name = step.apply or ""
    if name == "alert" and is_kept_down(scene, who, "unconscious"):
        return
    if guards := [each for each, status in borne(scene.rules, who) if name in status.immune]:
        secret = all(each in who.concealed for each in guards) or status_of(scene, name).hidden
        scene.record(facts.Remarked(who.id, "immune", values={"condition": name}, secret=secret))
        return
    by = _in_whose_name(scene, occasion, who)
    scene.apply(who, name, occasion.cause, turns=step.turns, rounds=step.rounds, by=by)


def _clear(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    if not is_kept_down(scene, who, step.clear or ""):
        conditions.lift(scene, who, step.clear or "", occasion.cause)


def _stays_put(scene: Scene, occasion: Occasion, who: Combatant) -> bool:
    """Whoever may not `move` can be moved by others, but not by a step of their own."""
    return who is occasion.source and rooted(scene.state, who) is not None


def _shove(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    if (other := occasion.partner_of(who)) is None or _stays_put(scene, occasion, who):
        return
    if step.push:
        to = moving.driven_back(scene, who, other.position, step.push)
    else:
        to = grid.pulled(scene.state, who.position, other.position, step.pull or 0)
    if to != who.position:
        scene.rules.displace(scene, who, to, occasion.cause)


def _teleport(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    if (to := occasion.to) in (None, who.position) or _stays_put(scene, occasion, who):
        return
    if to and grid.is_open(scene.state, to):
        with scene.within(Teleporting()):
            scene.rules.displace(scene, who, to, occasion.cause)


def _position(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    positions.take(scene, who, occasion.partner_of(who), step.position or "", occasion.cause)


def _reverse(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    positions.reverse(scene, who, occasion.partner_of(who), occasion.cause)


def _zone(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    squares, by = (
        occasion.area or [who.position],
        occasion.by if occasion.in_zone else occasion.owner,
    )
    zones.lay(scene, step.zone or "", squares, occasion.cause, by, step.rounds)


def _avoid(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    scene.foregone(True)
    if not occasion.avoided:
        scene.record(facts.Remarked(occasion.owner.id, "avoided"))
    occasion.avoided = True


def _out(scene: Scene, step: ContentStep, occasion: Occasion, who: Combatant) -> None:
    if who.surrendered or who.looks_dead:
        return
    word = step.out or ""
    let_go(scene, who, word)
    for hold in who.held_by:
        scene.free(hold, word)
    scene.record(facts.Surrendered(who.id, word))
    scene.tally.put_out = word


_VERBS: dict[str, Callable[[Scene, ContentStep, Occasion, Combatant], None]] = {
    "damage": _damage,
    "heal": _heal,
    "apply": _apply,
    "clear": _clear,
    "push": _shove,
    "pull": _shove,
    "teleport": _teleport,
    "position": _position,
    "reverse": _reverse,
    "zone": _zone,
    "avoid": _avoid,
    "out": _out,
    "save": _save,
    "roll": _save,
}
VERBS = tuple(_VERBS)
