"""What a game's own action is worth: it is played in a picture, and what changes is weighed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from itertools import islice

from msgspec import msgpack
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import NO_STATUS
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.advantage import FEEBLEST, USUAL_TURNS, blow, improvement
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import duel_of, line_up, on_the_line, opponent_of
from tussle.statemachine.autopilot.gains import gain, health, sign_of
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
_ENGAGED = 2
"""Two who are farther apart may well trade their blows with others."""
_GRAINS = 4, 2
_MOST_TURNS = 4
"""However long something lasts, it counts for no more."""


def needs_a_trial(decision: Decision, option: Command) -> bool:
    """A game's own action does, and so does the end of a hold that has one of its positions."""
    who = decision.who
    if option.action in ("release", "break_free"):
        return any(hold.position != NO_STATUS for hold in (*who.grips, *who.held_by))
    return option.action in rules_of(decision.state).content_actions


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
        """Options that do some good, each with its worth, until `enough` actions have one."""
        by_action: dict[str, list[Command]] = {}
        for option in options:
            by_action.setdefault(option.action, []).append(option)
        found: list[tuple[float, Command]] = []
        tried, useful = 0, 0
        for name in self._decision.random.sample(list(by_action), len(by_action)):
            if tried >= _APPRAISED or useful >= enough:
                break
            valued = [(self.worth(option), option) for option in self._likeliest(by_action[name])]
            good = [pair for pair in valued if pair[0] > _SLIGHT * self.usual_blow]
            found += good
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
            *nsmallest(
                most, enemies, key=lambda other: (grid.apart(who, other), health(state, other))
            ),
            *nsmallest(_AIMS, friends, key=lambda other: health(state, other)),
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
        at_once, lasting = notebook.page(world).recall(
            msgpack.encode(command), lambda: _worth(notebook, world, command)
        )
        helps = option.target and state.who(option.target).team == who.team
        return at_once + lasting * (self._attention if helps and lasting > 0 else 1)

    def owed_to_zones(self, option: Command) -> float:
        """The part of its worth that it would not have on bare ground."""
        return self.worth(option) - self._on_bare_ground.worth(option)

    @cached_property
    def _on_bare_ground(self) -> "Appraiser":
        state, decision = replace(self._state, zones=()), self._decision
        return Appraiser(Decision(state, self._who, decision.random, decision.notebook))

    @cached_property
    def _attention(self) -> float:
        """How much of an enemy's time one friend gets, where friends are the more."""
        team = self._who.team
        friends = sum(other.team == team and other.fighting for other in self._state.at_a_glance())
        return min(len(self._decision.enemies) / max(friends, 1), 1)


def _worth(notebook: Notebook, world: Encounter, command: Command) -> tuple[float, float]:
    """What it gains at once, and what it leaves behind."""
    played = guarded(trials, world, command, perform, Story())
    return (
        sum(trial.likelihood * (gain(trial.scene) - _needless(trial.scene)) for trial in played),
        sum(trial.likelihood * _left_behind(notebook, trial.scene) for trial in played),
    )


def _left_behind(notebook: Notebook, scene: Scene) -> float:
    before, after = scene.start, scene.state
    worth, first = 0.0, next(iter(before.combatants.values()))
    pairs: dict[tuple[str, str], int] = {}
    for id, old in before.combatants.items():
        new = after.combatants[id]
        if not (old.fighting and new.fighting):
            continue
        refilled = any(new.pools[pool] > old.pools[pool] for pool in scene.rules.own_pools)
        if refilled or _lasting(before, old) != _lasting(after, new):
            ours, theirs = (
                (first, old) if old.team != first.team else (old, opponent_of(before, old))
            )
            if theirs and after.who(ours.id).fighting and after.who(theirs.id).fighting:
                pair = ours.id, theirs.id
                pairs[pair] = max(pairs.get(pair, 0), _turns(old, new))
    for ids, turns in pairs.items():
        then, now = (_at_blows(notebook, s, *map(s.who, ids)) for s in (before, after))
        engaged = grid.apart(*map(before.who, ids)) <= _ENGAGED
        worth += improvement(then, now, turns if engaged else turns / 2)
    return worth


def _needless(scene: Scene) -> float:
    """Of the healing of friends. A scratch can wait, and two who only heal never end a fight."""
    needless = 0.0
    for old in scene.start.combatants.values():
        pool, full = next(iter(old.full.items()))
        healed = scene.state.who(old.id).pools[pool] - old.pools[pool]
        if healed > 0 and sign_of(scene.start, old) > 0:
            needless += healed * old.pools[pool] / max(full, 1) ** 2
    return needless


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
