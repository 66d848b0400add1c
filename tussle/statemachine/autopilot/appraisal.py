"""What a game's own action is worth: it is played in a picture, and what changes is weighed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from random import Random

from msgspec import msgpack

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.advantage import FEEBLEST, USUAL_TURNS, blow, improvement
from tussle.statemachine.autopilot.duels import duel_of, line_up, on_the_line
from tussle.statemachine.autopilot.gains import gain, sign_of
from tussle.statemachine.autopilot.picture import Roles, picture
from tussle.statemachine.autopilot.playbook import liking
from tussle.statemachine.autopilot.situations import Notebook, Situation
from tussle.statemachine.autopilot.trials import Story, guarded, trials
from tussle.statemachine.deciding.decide import perform
from tussle.statemachine.kernel import grid

_APPRAISED = 16
"""Options in one decision. Of a large library, the actions that come to mind are drawn by lot."""
_SLIGHT = 0.1
"""What is worth less than this part of a usual blow does no good."""
_AIMS = 2
"""For one action: so many enemies, and so many friends."""
_GRAINS = 4, 2
_MOST_TURNS = 4
"""However long something lasts, it counts for no more."""


class Appraiser:
    """For one decision of one combatant."""

    def __init__(self, state: Encounter, who: Combatant, notebook: Notebook) -> None:
        self._state, self._who, self._notebook = state, who, notebook

    @cached_property
    def usual_blow(self) -> float:
        """The harm that an ordinary action does, which is what any other must be set against."""
        if (enemy := opponent_of(self._state, self._who)) is None:
            return FEEBLEST
        return max(blow(_at_blows(self._notebook, self._state, self._who, enemy), 0), FEEBLEST)

    def sample(
        self, options: Sequence[Command], random: Random, enough: int
    ) -> list[tuple[float, Command]]:
        """Options that do some good, each with its worth, until `enough` actions have one."""
        by_action: dict[str, list[Command]] = {}
        for option in options:
            by_action.setdefault(option.action, []).append(option)
        found: list[tuple[float, Command]] = []
        tried = 0
        for variants in random.sample(list(by_action.values()), len(by_action)):
            for option in self._likeliest(variants):
                tried += 1
                if (worth := self.worth(option)) > _SLIGHT * self.usual_blow:
                    found.append((worth, option))
            if tried >= _APPRAISED or len({option.action for _, option in found}) >= enough:
                break
        return found

    def _likeliest(self, variants: list[Command]) -> Iterator[Command]:
        """The best way to aim it at the nearest enemies, and at the friends who are worst off."""
        state, who = self._state, self._who
        by_aim: dict[str, list[Command]] = {}
        for variant in variants:
            by_aim.setdefault(next(iter(variant.aimed_at), who.id), []).append(variant)
        aims = [state.who(id) for id in by_aim]
        enemies = (aim for aim in aims if aim.team != who.team and aim.fighting)
        friends = (aim for aim in aims if aim.team == who.team and not aim.looks_dead)
        for aim in (
            *nsmallest(_AIMS, enemies, key=lambda other: (grid.apart(who, other), health(other))),
            *nsmallest(_AIMS, friends, key=health),
        ):
            yield max(by_aim[aim.id], key=lambda variant: liking(state, who, variant))

    def worth(self, option: Command) -> float:
        state, who = self._state, self._who
        cast = {each.id: each for each in (who, *map(state.who, option.aimed_at))}
        if all(each.team == who.team for each in cast.values()) and (
            enemy := opponent_of(state, who)
        ):
            cast[enemy.id] = enemy
        world = picture(state, list(cast.values()), _GRAINS)
        command = Roles(*cast.values()).command(option)
        if len(cast) == 2 and not option.onto:
            command = on_the_line(option, *cast.values())
            line_up(world)
        return self._notebook.page(world).recall(
            msgpack.encode(command), lambda: _worth(self._notebook, world, command)
        )


def health(who: Combatant) -> float:
    return max(sum(who.pools.values()), 0) / max(sum(who.full.values()), 1)


def opponent_of(state: Encounter, who: Combatant) -> Combatant | None:
    enemies = (other for other in state.others(who) if other.team != who.team and other.fighting)
    return min(enemies, key=lambda enemy: grid.apart(who, enemy), default=None)


def _worth(notebook: Notebook, world: Encounter, command: Command) -> float:
    return sum(
        trial.likelihood * _weigh(notebook, world, trial.scene.state)
        for trial in guarded(trials, world, command, perform, Story())
    )


def _weigh(notebook: Notebook, before: Encounter, after: Encounter) -> float:
    worth, first = gain(before, after), next(iter(before.combatants.values()))
    pairs: dict[tuple[str, str], int] = {}
    for id, old in before.combatants.items():
        new = after.combatants[id]
        if not (old.fighting and new.fighting):
            continue
        if sign_of(before, old) > 0:
            worth -= _needless_healing(old, new)
        if _lasting(old) != _lasting(new):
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


def _lasting(who: Combatant) -> object:
    return who.states(), who.grips, who.held_by, who.holding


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
    return notebook.situation(duel_of(state, ours, theirs, farthest=1))
