"""Play by looking ahead: pictures a duel with each enemy who matters, and takes the best option."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest

from msgspec import msgpack

from tussle.events.commands import Command
from tussle.events.facts import Commanded, Contested, Rolled
from tussle.projections.state import Combatant, Encounter, OpenExchange
from tussle.statemachine.autopilot.flight import gain_by_flight, gives_up_distance
from tussle.statemachine.autopilot.picture import on_the_line, picture
from tussle.statemachine.autopilot.search import Search, expected, worth_of_options
from tussle.statemachine.autopilot.situations import Notebook, Option, Situation
from tussle.statemachine.autopilot.trials import SeenRoll, Story
from tussle.statemachine.deciding.decide import perform
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.toolkit import common

_ENEMIES = 3
_FRIENDS = 2
_ANSWERS = 40
_NEARLY_OUT = 0.25


def by_foresight(
    state: Encounter, options: Sequence[Command], notebook: Notebook
) -> Command | None:
    """The best option, unless it sees none that leads anywhere."""
    notebook.make_room()
    who, rules = state.who(options[0].actor), rules_of(state)
    allowed = [option for option in options if rules.appeal(state, who, option) != 0]
    if state.exchange is not None:
        valued = list(_answers(state.exchange, who.id, allowed[:_ANSWERS], notebook))
    elif any(not state.who(hold.held).fighting for hold in who.grips):
        valued = [
            (1, o) for o in allowed if o.action == "release" and not state.who(o.target).fighting
        ]
    else:
        valued = [*_attacks(state, who, allowed, notebook), *_aid(state, who, allowed, notebook)]
    return max(valued, key=lambda pair: pair[0])[1] if valued else None


def _attacks(
    state: Encounter, who: Combatant, options: Sequence[Command], notebook: Notebook
) -> Iterator[tuple[float, Command]]:
    """What is aimed at nobody is judged against the first enemy: one in a hold, or the nearest."""
    partners = {common.other_party(hold, who) for hold in (*who.grips, *who.held_by)}
    enemies = nsmallest(
        _ENEMIES,
        (other for other in state.others(who) if other.team != who.team and other.fighting),
        key=lambda o: (o.id not in partners, grid.apart(who, o), sum(o.pools.values())),
    )
    for enemy in enemies:
        first = enemy is enemies[0]
        mine = [o for o in options if _aim(o) == {enemy.id} or (first and not _aim(o))]
        # The picture has no obstacles, so the way round one is left to habit.
        if not mine or grid.wall_between(state, who.position, enemy.position):
            continue
        # Whoever is nearly out stops being a danger soonest.
        health = max(sum(enemy.pools.values()), 0) / max(sum(enemy.full.values()), 1)
        situation = notebook.situation(picture(state, who, enemy))
        worth = worth_of_options(situation, finishing=health < _NEARLY_OUT)
        for option in mine:
            if gives_up_distance(situation, enemy, option):
                continue
            if gain := gain_by_flight(state, situation, enemy, option):
                yield (max(worth.values(), default=0) + gain) / (1 + health), option
            elif (value := worth.get(msgpack.encode(on_the_line(option, who, enemy)))) is not None:
                yield value / (1 + health), option


def _aid(
    state: Encounter, who: Combatant, options: Sequence[Command], notebook: Notebook
) -> Iterator[tuple[float, Command]]:
    """What the fight's content can do at once for the friends who are worst off."""
    own = [o for o in options if o.target and o.action in rules_of(state).content_actions]
    aimed = map(state.who, dict.fromkeys(option.target for option in own))
    friends = (other for other in aimed if other.team == who.team and not other.looks_dead)
    for friend in nsmallest(_FRIENDS, friends, key=lambda other: sum(other.pools.values())):
        situation = notebook.situation(picture(state, who, friend))
        for option in own:
            if _aim(option) == {friend.id}:
                command = on_the_line(option, who, friend)
                gain = expected(situation.outcomes(Option(msgpack.encode(command), command, 1)))
                if gain > 0:
                    yield gain / 2, option


def _aim(command: Command) -> set[str]:
    return set(command.aimed_at)


def _answers(
    exchange: OpenExchange, id: str, options: Sequence[Command], notebook: Notebook
) -> Iterator[tuple[float, Command]]:
    """Plays the exchange again in the picture, as far as it has got, and on with each answer."""
    state, who = exchange.start, exchange.start.who(id)
    opening, *answers = (fact.command for fact in exchange.log if isinstance(fact, Commanded))
    others = {opening.actor or "", *_aim(opening)} - {id}
    if opening.action not in rules_of(state).by_name or len(others) != 1:
        return
    enemy = state.who(others.pop())
    if enemy.team == who.team or not enemy.fighting:
        return
    opening = on_the_line(opening, who, enemy)
    story = Story(
        tuple(_as_seen(fact) for fact in exchange.log if isinstance(fact, Rolled)),
        tuple(fact.winner for fact in exchange.log if isinstance(fact, Contested)),
        tuple(on_the_line(answer, who, enemy) for answer in answers),
    )
    seen = next((c for c in (opening, *story.answers) if c.actor == enemy.id), None)
    situation = notebook.situation(picture(state, who, enemy, seen))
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
    # An answer that gives a yard of ground leaves the same plans open as one that does not.
    gaps = {outcome.after.gap for each in outcomes for outcome in each[:1]}
    search = Search(situation, starts=map(situation.at_distance, gaps))
    paid = min(outcome.spent[1] for each in outcomes for outcome in each)
    return [search.worth(each, paid) for each in outcomes]


def _as_seen(roll: Rolled) -> SeenRoll:
    """The total of a roll under a level says nothing more than its success does."""
    if roll.secret:
        return SeenRoll(roll.combatant, roll.purpose, None, None)
    total = roll.total if roll.level is None else None
    return SeenRoll(roll.combatant, roll.purpose, total, roll.success)
