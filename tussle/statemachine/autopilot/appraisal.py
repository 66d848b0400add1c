"""What a game's own action is worth: it is played in a picture, and what changes is weighed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from itertools import islice

from msgspec import msgpack

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.advantage import FEEBLEST, USUAL_TURNS, blow, improvement
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import duel_of, line_up, on_the_line, opponent_of
from tussle.statemachine.autopilot.gains import gain, sign_of
from tussle.statemachine.autopilot.picture import Roles, picture
from tussle.statemachine.autopilot.playbook import liking
from tussle.statemachine.autopilot.situations import Notebook, Situation
from tussle.statemachine.autopilot.trials import Story, guarded, trials
from tussle.statemachine.deciding.decide import perform
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.kernel.scene import Scene

_APPRAISED = 16
"""Options in one decision. Of a large library, the actions that come to mind are drawn by lot."""
_SLIGHT = 0.1
"""What is worth less than this part of a usual blow does no good."""
_AIMS = 2
"""For one action: so many enemies, and so many friends."""
_SQUARES = 6
_BYSTANDERS = 12
_GRAINS = 4, 2
_MOST_TURNS = 4
"""However long something lasts, it counts for no more."""


def needs_a_trial(decision: Decision, option: Command) -> bool:
    """A game's own action does, and so does any attack that may send someone into a zone."""
    state, rules = decision.state, rules_of(decision.state)
    if option.action in rules.content_actions:
        return True
    if not (state.zones and option.target):
        return False
    target = state.who(option.target)
    attacks = rules.by_name[option.action].is_attack(decision.who, target)
    return attacks and decision.terrain.is_near(target.position)


def fits_a_duel(decision: Decision, enemy: Combatant, option: Command) -> bool:
    """Whether it can touch nobody but those two."""
    return not option.onto and all(o.id == enemy.id for o in _bystanders(decision, option))


def _bystanders(decision: Decision, option: Command) -> list[Combatant]:
    """Friends come first, so that in a crowd it is only enemies who are overlooked."""
    state, who = decision.state, decision.who
    if not (spread := rules_of(state).by_name[option.action].spread):
        return []
    centres = who.position, option.onto or state.who(option.target or who.id).position
    near = [
        (other.team != who.team, gap, other.id)
        for other in state.at_a_glance()
        if other.present and other.id != who.id and not other.looks_dead
        if (gap := min(grid.distance(other.position, at) for at in centres)) <= spread
    ]
    return [state.who(id) for *_, id in nsmallest(_BYSTANDERS, near)]


class Appraiser:
    def __init__(self, decision: Decision) -> None:
        self._decision, self._state, self._who = decision, decision.state, decision.who

    @cached_property
    def _opponent(self) -> Combatant | None:
        return opponent_of(self._state, self._who)

    @cached_property
    def usual_blow(self) -> float:
        """The harm that an ordinary action does, which is what any other must be set against."""
        if self._opponent is None:
            return FEEBLEST
        duel = duel_of(self._state, self._who, self._opponent, close=True)
        duel.zones = ()
        return max(blow(self._decision.notebook.situation(duel), 0), FEEBLEST)

    def sample(self, options: Sequence[Command], enough: int) -> list[tuple[float, Command]]:
        """Options that do some good, each with its worth, until `enough` actions have one.

        The ruleset's own actions are few, and are all tried.
        """
        own = rules_of(self._state).content_actions
        by_action: dict[str, list[Command]] = {}
        for option in options:
            by_action.setdefault(option.action, []).append(option)
        found: list[tuple[float, Command]] = []
        tried, useful = 0, 0
        for name in self._decision.random.sample(list(by_action), len(by_action)):
            if name in own and (tried >= _APPRAISED or useful >= enough):
                continue
            valued = [(self.worth(option), option) for option in self._likeliest(by_action[name])]
            good = [pair for pair in valued if pair[0] > _SLIGHT * self.usual_blow]
            found += good
            if name in own:
                tried, useful = tried + len(valued), useful + bool(good)
        return found

    def _likeliest(self, variants: list[Command]) -> Iterator[Command]:
        """The best way to aim it at the nearest enemies, the worst-off friends and some squares."""
        state, who = self._state, self._who
        by_aim: dict[str, list[Command]] = {}
        for variant in variants:
            if not variant.onto:
                by_aim.setdefault(next(iter(variant.aimed_at), who.id), []).append(variant)
        aims = [state.who(id) for id in by_aim]
        enemies = (aim for aim in aims if aim.team != who.team and aim.fighting)
        friends = (aim for aim in aims if aim.team == who.team and not aim.looks_dead)
        most = _AIMS * (2 if rules_of(state).by_name[variants[0].action].spread else 1)
        for aim in (
            *nsmallest(most, enemies, key=lambda other: (grid.apart(who, other), health(other))),
            *nsmallest(_AIMS, friends, key=health),
        ):
            yield max(by_aim[aim.id], key=lambda variant: liking(state, who, variant))
        yield from islice((variant for variant in variants if variant.onto), _SQUARES)

    def worth(self, option: Command) -> float:
        state, who, notebook = self._state, self._who, self._decision.notebook
        everyone = who, *map(state.who, option.aimed_at), *_bystanders(self._decision, option)
        cast = {each.id: each for each in everyone}
        if self._opponent and all(each.team == who.team for each in cast.values()):
            cast[self._opponent.id] = self._opponent
        world = picture(state, list(cast.values()), _GRAINS)
        command = Roles(*cast.values()).command(option)
        if len(cast) == 2 and not (option.onto or state.zones or state.obstacles):
            command = on_the_line(option, *cast.values())
            line_up(world)
        return notebook.page(world).recall(
            msgpack.encode(command), lambda: _worth(notebook, world, command)
        )


def health(who: Combatant) -> float:
    return max(sum(who.pools.values()), 0) / max(sum(who.full.values()), 1)


def _worth(notebook: Notebook, world: Encounter, command: Command) -> float:
    return sum(
        trial.likelihood * _weigh(notebook, trial.scene)
        for trial in guarded(trials, world, command, perform, Story())
    )


def _weigh(notebook: Notebook, scene: Scene) -> float:
    before, after = scene.start, scene.state
    worth, first = gain(scene), next(iter(before.combatants.values()))
    pairs: dict[tuple[str, str], int] = {}
    for id, old in before.combatants.items():
        new = after.combatants[id]
        if not (old.fighting and new.fighting):
            continue
        if sign_of(before, old) > 0:
            worth -= _needless_healing(old, new)
        if _lasting(before, old) != _lasting(after, new):
            ours, theirs = (
                (first, old) if old.team != first.team else (old, opponent_of(before, old))
            )
            if theirs and after.who(ours.id).fighting and after.who(theirs.id).fighting:
                pair = ours.id, theirs.id
                pairs[pair] = max(pairs.get(pair, 0), _turns(old, new))
    for ids, turns in pairs.items():
        then, now = (_at_blows(notebook, s, *map(s.who, ids)) for s in (before, after))
        worth += improvement(then, now, turns)
    return worth


def _needless_healing(old: Combatant, new: Combatant) -> float:
    """A scratch can wait, and two who only heal would never end a fight."""
    pool, full = next(iter(old.full.items()))
    return max(new.pools[pool] - old.pools[pool], 0) * old.pools[pool] / max(full, 1) ** 2


def _lasting(world: Encounter, who: Combatant) -> object:
    levels = [details.level for details in who.status_details.values()]
    zones = [laid.zone for laid in grid.zones_on(world, (who.position,))]
    return who.states(), levels, who.grips, who.held_by, who.holding, zones


def _turns(old: Combatant, new: Combatant) -> int:
    """How long the change is likely to matter."""
    bearer, changed = new, set(new.states()).difference(old.states())
    if not any(name in new.status_details for name in changed):
        bearer, changed = old, set(old.states()).difference(new.states())
    times = (bearer.status_details[name].left for name in changed if name in bearer.status_details)
    return min(max(filter(None, times), default=USUAL_TURNS), _MOST_TURNS)


def _at_blows(
    notebook: Notebook, state: Encounter, ours: Combatant, theirs: Combatant
) -> Situation:
    return notebook.situation(duel_of(state, ours, theirs, close=True, has_secrets=False))
