"""Play by habit: a draw among the options, weighted by their appeal."""

from collections.abc import Sequence
from itertools import chain

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.answering import best_answer
from tussle.statemachine.autopilot.appraisal import Appraiser, needs_a_trial
from tussle.statemachine.autopilot.approach import Approach
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.gains import points
from tussle.statemachine.autopilot.playbook import ORDINARY
from tussle.statemachine.autopilot.search import is_move
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of

NOT_BY_HABIT = -1
"""The appeal of what is taken only where looking ahead shows that it pays."""
_FOCUS = 4
_PLAIN = {"pass": 0, "decline": 0, "release": 0, "drop": 0, "stand": 40, "break_free": 20}
_AMPLE = 4
"""No action counts for more usual blows than this, and one so far behind the best is left."""
_TELLING = 2
"""A ruleset's attack keeps its appeal unless a zone makes it gain or lose more usual blows."""
_AT_THE_BRINK = 12
_IN_MIND = 3
"""It stops looking through a game's actions once so many would do some good."""

Liked = list[tuple[Command, float]]


def by_habit(decision: Decision, options: Sequence[Command]) -> Command:
    """`options` are all one combatant's. With nothing worth doing, it gets free or passes."""
    state = decision.state
    if state.pending is not None:
        groups = [_answers(decision, options)]
    else:
        by_action: dict[str, Liked] = {}
        for option, appeal in _actions(decision, options):
            by_action.setdefault(option.action, []).append((option, appeal))
        groups = list(by_action.values())
    if not any(groups):
        return _last_resort(decision, options)
    # The action comes first, so that one with many variants does not crowd out the rest.
    [group] = decision.random.choices(groups, [max(n for _, n in group) for group in groups])
    # Among its variants, the best is nearly always taken, and the weakest enemy is preferred.
    best = max(appeal for _, appeal in group)
    good = [(option, appeal) for option, appeal in group if 2 * appeal > best]
    weakest = min(decision.enemies, key=lambda o: points(state, o), default=decision.who).id
    weights = [(appeal * (2 if o.target == weakest else 1)) ** _FOCUS for o, appeal in good]
    [(option, _)] = decision.random.choices(good, weights)
    return option


def _last_resort(decision: Decision, options: Sequence[Command]) -> Command:
    state, rules = decision.state, rules_of(decision.state)
    struggles = (option for option in options if option.action == "break_free")
    allowed = (option for option in struggles if rules.appeal(state, decision.who, option) != 0)
    idle = (option for option in options if option.action in ("pass", "decline"))
    return next(chain(allowed, idle), options[0])


def _answers(decision: Decision, options: Sequence[Command]) -> Liked:
    """Habit knows neither a game's reactions nor what a retreat may end in, so those are tried."""
    state, who, rules = decision.state, decision.who, rules_of(decision.state)
    own = any(option.action in rules.content_actions for option in options)
    against = state.combatants.get((state.pending and state.pending.against) or "")
    on_the_brink = against and decision.terrain.lies_behind(who, against.position)
    if (own or on_the_brink) and (best := best_answer(decision, options)):
        return [(best, ORDINARY)]
    liked = Liked()
    for option in options:
        if option.action not in rules.content_actions:
            appeal = rules.appeal(state, who, option)
            liked.append((option, _usual(state, option) if appeal is None else appeal))
    return [pair for pair in liked if pair[1] > 0]


def _actions(decision: Decision, options: Sequence[Command]) -> Liked:
    state, who, terrain = decision.state, decision.who, decision.terrain
    rules, liked, moves, tried = rules_of(state), Liked(), [], []
    for option in options:
        if option.action not in rules.content_actions and _pointless(state, who, option):
            continue
        if (appeal := rules.appeal(state, who, option)) == 0:
            continue
        if appeal is None and is_move(option) and option.action not in rules.content_actions:
            moves.append(option)
        elif not terrain.is_safe(option):
            continue
        elif needs_a_trial(decision, option):
            tried.append(option)
        elif (appeal := _usual(state, option) if appeal is None else appeal) > 0:
            liked.append((option, appeal))
    if terrain.hazards:
        liked = _at_the_brink(decision, liked)
    if moves and decision.enemies:
        nearest = min(decision.enemies, key=lambda enemy: grid.apart(who, enemy))
        liked = _with_a_move(Approach(decision, nearest, moves), liked)
    return liked + _appraised(decision, tried, liked) if tried else liked


def _at_the_brink(decision: Decision, liked: Liked) -> Liked:
    """An attack on someone with a hazard behind them may send them into it, or oneself."""
    state, who, appraiser = decision.state, decision.who, Appraiser(decision)
    top, weighed = max((appeal for _, appeal in liked), default=0), Liked()
    worths: dict[object, float] = {}
    for option, appeal in sorted(liked, key=lambda pair: -pair[1]):
        start, blows = option.to or who.position, 1.0
        if option.target and decision.terrain.lies_behind(state.who(option.target), start):
            kind = option.action, option.target, option.to
            if kind not in worths and len(worths) < _AT_THE_BRINK:
                worths[kind] = appraiser.owed_to_zones(option) / appraiser.usual_blow
                if worths[kind] > _TELLING:
                    weighed.append((option, top * min(worths[kind], _AMPLE) ** 2))
                    continue
            blows = worths.get(kind, blows)
        if blows > -_TELLING:
            weighed.append((option, appeal))
    return weighed


def _with_a_move(approach: Approach, liked: Liked) -> Liked:
    """An action goes on walking only if no attack gets there, or a runner is never caught."""
    if move := approach.for_free():
        liked = [(option, appeal) for option, appeal in liked if not option.to]
        return [*liked, (move, 4 * ORDINARY * approach.gained(move))]
    if any(option.to and option.target for option, _ in liked):
        return liked
    move = approach.at_a_price()
    return [*liked, (move, max(ORDINARY * approach.gained(move), 1))] if move else liked


def _appraised(decision: Decision, options: list[Command], others: Liked) -> Liked:
    """One that is worth a usual blow has the appeal of the best of the `others`."""
    rules, appraiser = rules_of(decision.state), Appraiser(decision)
    top, liked = max((appeal for _, appeal in others), default=ORDINARY), Liked()
    found = appraiser.sample(options, _IN_MIND)
    best = max((worth for worth, _ in found), default=0)
    for worth, option in found:
        cost = rules.by_name[option.action].cost_of(option)
        if not cost and option.action in rules.content_actions:
            liked.append((option, top * _AMPLE**2))
        elif _AMPLE * worth >= best:
            blows = worth / max(appraiser.usual_blow, best / _AMPLE) / max(cost, 1)
            liked.append((option, top * blows**2))
    return liked


def _pointless(state: Encounter, who: Combatant, option: Command) -> bool:
    """Whether it is aimed at a friend, or at someone who is out of the fight."""
    if option.action in ("release", "break_free"):
        return False
    aimed = [state.who(id) for id in option.aimed_at]
    return any(other.team == who.team or not other.fighting for other in aimed)


def _usual(state: Encounter, option: Command) -> int:
    if option.action == "release" and not state.who(option.target).fighting:
        return 4 * ORDINARY
    return _PLAIN.get(option.action, ORDINARY)
