"""What each answer to a prompt is worth."""

from collections.abc import Iterator, Sequence

from msgspec import msgpack

from tussle.events.commands import DECLINE, Command
from tussle.events.facts import Commanded, Contested, Rolled
from tussle.projections.state import OpenExchange
from tussle.statemachine.autopilot.advantage import FEEBLEST, blow, improvement
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import duel_of, on_the_line
from tussle.statemachine.autopilot.picture import Roles
from tussle.statemachine.autopilot.search import UNLIKELY, price_of_delay
from tussle.statemachine.autopilot.situations import Notebook, Outcome, Situation
from tussle.statemachine.autopilot.trials import SeenRoll, Story
from tussle.statemachine.deciding.decide import perform
from tussle.statemachine.kernel.overlay import rules_of

_ANSWERS = 24
_PRICE = 1.4
"""What an action is worth, in usual blows. There is often something better to do with it."""


def best_answer(decision: Decision, options: Sequence[Command]) -> Command | None:
    """None if no duel can follow the exchange."""
    state, who, rules = decision.state, decision.who, rules_of(decision.state)
    own = [o for o in options if o.action in rules.content_actions and decision.terrain.is_safe(o)]
    stock = [
        option
        for option in options
        if option.action not in rules.content_actions and rules.appeal(state, who, option) != 0
    ]
    # Of two that are as good, the first is taken. A reaction may use something up.
    stock.sort(key=lambda option: (option.action != DECLINE.action, option.weapon is None))
    tried = [*stock[:_ANSWERS], *own[:_ANSWERS]]
    assert state.exchange is not None
    valued = _valued(state.exchange, who.id, tried, decision.notebook)
    return max(valued, key=lambda pair: round(pair[0], 6), default=(0, None))[1]


def _valued(
    exchange: OpenExchange, id: str, options: Sequence[Command], notebook: Notebook
) -> Iterator[tuple[float, Command]]:
    """Plays the exchange again in the picture, as far as it has got, and on with each answer."""
    state, who = exchange.start, exchange.start.who(id)
    opening, *answers = (fact.command for fact in exchange.log if isinstance(fact, Commanded))
    others = {opening.actor or "", *opening.aimed_at} - {id}
    if opening.action not in rules_of(state).by_name or len(others) != 1:
        return
    enemy = state.who(others.pop())
    if enemy.team == who.team or not enemy.fighting:
        return
    opening = on_the_line(opening, who, enemy)
    roles = Roles(who, enemy)
    story = Story(
        tuple(_as_seen(fact, roles) for fact in exchange.log if isinstance(fact, Rolled)),
        tuple(f.winner and roles[f.winner] for f in exchange.log if isinstance(f, Contested)),
        tuple(on_the_line(answer, who, enemy) for answer in answers),
    )
    seen = next((c for c in (opening, *story.answers) if c.actor == roles[enemy.id]), None)
    situation = notebook.situation(duel_of(state, who, enemy, seen))
    tried = [on_the_line(option, who, enemy) for option in options]
    worth = situation.recall(
        msgpack.encode((opening, story, tried)),
        lambda: _worth_of_answers(situation, opening, story, tried),
    )
    yield from zip(worth, options, strict=False)


def _worth_of_answers(
    situation: Situation, opening: Command, story: Story, answers: list[Command]
) -> list[float]:
    """Empty unless the picture can follow them all."""
    stories = (story._replace(answers=(*story.answers, answer)) for answer in answers)
    outcomes = [situation.play(opening, perform, each) for each in stories]
    if not all(outcomes):
        return []
    paid = min(outcome.spent[1] for each in outcomes for outcome in each)
    close = situation.at_distance(min(situation.gap, 1))

    def worth(outcome: Outcome) -> float:
        (ours, theirs), total = outcome.spent, outcome.gain
        if outcome.chance >= UNLIKELY:
            total += improvement(situation, outcome.after, turns=1)
        if ours:
            total -= ours * _price_of_an_action(close)
        return total + (theirs - paid) * blow(close, 1) if theirs > paid else total

    return [sum(outcome.chance * worth(outcome) for outcome in each) for each in outcomes]


def _price_of_an_action(close: Situation) -> float:
    """It has one even for someone who cannot strike just now."""
    price = _PRICE * max(blow(close, 0), FEEBLEST)
    return price + price_of_delay(close) if rules_of(close.world).content_actions else price


def _as_seen(roll: Rolled, roles: Roles) -> SeenRoll:
    """The total of a roll under a level says nothing more than its success does."""
    if roll.secret:
        return SeenRoll(roles[roll.combatant], roll.purpose, None, None)
    total = roll.total if roll.level is None else None
    return SeenRoll(roles[roll.combatant], roll.purpose, total, roll.success)
