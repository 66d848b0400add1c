"""How much better one situation is than another, at a glance.

A status, a hold or an item is worth what it does to the blows that the two sides trade, to what
their turns bring, and to the actions that are open. So no kind of effect needs a case here.
"""

from heapq import nsmallest

from tussle.statemachine.autopilot.situations import Situation, expected
from tussle.statemachine.kernel.overlay import rules_of

USUAL_TURNS = 2
"""How long something counts for if it has no time."""
FEEBLEST = 0.02
"""The least that a usual blow is taken to be worth."""
_PROBES = 3
_IDLE_TURNS = 4
_LASTS = 0.8
"""The chance that nobody has put an end to something by the next turn."""
_FREEDOM = 0.3
"""What it is worth to be able to walk, in usual blows."""
_OPENINGS = 4
_STEPS_AHEAD = 3
_PATIENCE = 0.7
"""What an action that has become possible counts for."""


def improvement(
    then: Situation, now: Situation, turns: float = USUAL_TURNS, steps: int = _STEPS_AHEAD
) -> float:
    if now is then:
        return 0
    freer = sum((_freedom(now, side) - _freedom(then, side)) * (1 - 2 * side) for side in (0, 1))
    blows = blow(now, 0) - blow(now, 1) - blow(then, 0) + blow(then, 1)
    each_turn = blows + _FREEDOM * max(blow(then, 0), FEEBLEST) * freer
    return turns * each_turn + _by_itself(now) - _by_itself(then) + _opened(then, now, steps)


def _by_itself(situation: Situation, turns: int = _IDLE_TURNS) -> float:
    """What the next turns bring if nobody does anything, such as poison, or a count of three."""

    def work_out() -> float:
        gained, later = 0.0, situation
        for side in (1, 0):
            outcomes = later.rest(side)
            gained += expected(outcomes)
            later = outcomes[0].after if outcomes else later
        timers = (details for who in later.sides for details in who.status_details.values())
        is_over = abs(gained) > 1 or not (gained or any(each.unit == "turns" for each in timers))
        return gained if is_over else gained + _LASTS * _by_itself(later, turns - 1)

    return situation.recall(("by itself", turns), work_out) if turns else 0


def _stock_actions(situation: Situation) -> list[str]:
    rules = rules_of(situation.world)
    return list((rules.without_content or rules).by_name)


def _freedom(situation: Situation, side: int) -> float:
    """Whether it can walk."""
    return bool(situation.options(side, set(_stock_actions(situation)) & {"move"}))


def blow(situation: Situation, side: int) -> float:
    """The harm, for each action, of the attack that habit likes best."""

    def work_out() -> float:
        options = situation.options(side, _stock_actions(situation))
        aimed = (option for option in options if option.command.target and option.cost)
        liked = nsmallest(_PROBES, aimed, key=lambda option: -situation.liking(side, option))
        harms = ((1 - 2 * side) * expected(situation.outcomes(o)) / o.cost for o in liked)
        return next((harm for harm in harms if harm > 0), 0)

    return situation.recall(("blow", side), work_out)


def _opened(then: Situation, now: Situation, steps: int) -> float:
    """The worth of the best of the game's actions that have become possible."""

    def work_out() -> float:
        own = rules_of(now.world).content_actions
        old = {option.command.action for option in then.options(0, own)}
        best = 0.0
        for option in now.options(0, (name for name in own if name not in old))[:_OPENINGS]:
            worth = sum(
                o.chance * (o.gain + improvement(now, o.after, USUAL_TURNS, steps - 1))
                for o in now.outcomes(option)
            )
            best = max(best, worth)
        return _PATIENCE * best

    return now.recall(("opened", then, steps), work_out) if steps else 0
