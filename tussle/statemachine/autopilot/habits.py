"""Play by habit: a draw among the options, weighted by their appeal."""

from collections.abc import Sequence
from random import Random

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.appraisal import Appraiser
from tussle.statemachine.autopilot.approach import Approach
from tussle.statemachine.autopilot.playbook import ORDINARY
from tussle.statemachine.autopilot.search import is_move
from tussle.statemachine.autopilot.situations import Notebook
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of

NOT_BY_HABIT = -1
"""The appeal of what is taken only where looking ahead shows that it pays."""
_FOCUS = 4
_PLAIN = {"pass": 0, "decline": 0, "release": 0, "drop": 0, "stand": 40, "break_free": 20}
_AMPLE = 4
"""A game's action that is worth more usual blows than this is liked no better."""
_IN_MIND = 3
"""It stops looking through a game's actions once so many would do some good."""

Liked = list[tuple[Command, float]]


def by_habit(
    state: Encounter, options: Sequence[Command], random: Random, notebook: Notebook
) -> Command:
    """`options` are all one combatant's. With nothing worth doing, it passes."""
    who = state.who(options[0].actor)
    enemies = [other for other in state.others(who) if other.team != who.team and other.fighting]
    if state.pending is not None:
        groups = [_answers(state, who, options)]
    else:
        by_action: dict[str, Liked] = {}
        for option, appeal in _actions(state, who, enemies, options, random, notebook):
            by_action.setdefault(option.action, []).append((option, appeal))
        groups = list(by_action.values())
    if not any(groups):
        return next((o for o in options if o.action in ("pass", "decline")), options[0])
    # The action comes first, so that one with many variants does not crowd out the rest.
    [group] = random.choices(groups, [max(appeal for _, appeal in group) for group in groups])
    # Among its variants, the best is nearly always taken, and the weakest enemy is preferred.
    best = max(appeal for _, appeal in group)
    good = [(option, appeal) for option, appeal in group if 2 * appeal > best]
    weakest = min(enemies, key=lambda enemy: sum(enemy.pools.values()), default=who).id
    weights = [(appeal * (2 if o.target == weakest else 1)) ** _FOCUS for o, appeal in good]
    [(option, _)] = random.choices(good, weights)
    return option


def _answers(state: Encounter, who: Combatant, options: Sequence[Command]) -> Liked:
    rules, liked = rules_of(state), Liked()
    for option in options:
        appeal = rules.appeal(state, who, option)
        liked.append((option, _PLAIN.get(option.action, ORDINARY) if appeal is None else appeal))
    return [pair for pair in liked if pair[1] > 0]


def _actions(
    state: Encounter,
    who: Combatant,
    enemies: list[Combatant],
    options: Sequence[Command],
    random: Random,
    notebook: Notebook,
) -> Liked:
    rules, liked, moves, own = rules_of(state), Liked(), [], []
    for option in options:
        if option.action in rules.content_actions:
            own.append(option)
        elif not _pointless(state, who, option):
            if (appeal := rules.appeal(state, who, option)) is None and is_move(option):
                moves.append(option)
            elif (appeal := _usual(state, option) if appeal is None else appeal) > 0:
                liked.append((option, appeal))
    if moves and enemies:
        nearest = min(enemies, key=lambda enemy: grid.apart(who, enemy))
        liked = _with_a_move(Approach(state, who, nearest, moves), liked, random)
    return liked + _appraised(state, who, own, liked, random, notebook) if own else liked


def _with_a_move(approach: Approach, liked: Liked, random: Random) -> Liked:
    """An action goes on walking only if no attack gets there, or a runner is never caught."""
    if move := approach.for_free():
        liked = [(option, appeal) for option, appeal in liked if not option.to]
        return [*liked, (move, 4 * ORDINARY * approach.gained(move))]
    if any(option.to and option.target for option, _ in liked):
        return liked
    move = approach.at_a_price(random)
    return [*liked, (move, max(ORDINARY * approach.gained(move), 1))] if move else liked


def _appraised(
    state: Encounter,
    who: Combatant,
    own: list[Command],
    stock: Liked,
    random: Random,
    notebook: Notebook,
) -> Liked:
    """One that is worth a usual blow has the appeal of the best that the ruleset offers."""
    rules, appraiser = rules_of(state), Appraiser(state, who, notebook)
    top, liked = max((appeal for _, appeal in stock), default=ORDINARY), Liked()
    allowed = [option for option in own if rules.appeal(state, who, option) != 0]
    for worth, option in appraiser.sample(allowed, random, _IN_MIND):
        cost = rules.by_name[option.action].cost_of(option)
        blows = worth / appraiser.usual_blow / cost if cost else _AMPLE
        liked.append((option, top * min(blows, _AMPLE) ** 2))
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
