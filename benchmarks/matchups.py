"""The autopilot's strongest level against fixed policies: `python -m benchmarks.matchups`.

In each matchup the first side plays by each policy in turn, and the other by the `plain` level.
A fight that is drawn or cut off counts as half a win.
"""

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, variance

from msgspec.structs import replace

from tussle.events.commands import Command, Setup
from tussle.events.validation import parse
from tussle.projections.state import Encounter
from tussle.scenarios.files import read_scenarios
from tussle.simulation.bout import awaited
from tussle.simulation.workers import cores
from tussle.statemachine import autopilot
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.kernel import grid
from tussle.statemachine.questions.options import legal_commands

Policy = Callable[[Encounter, Sequence[Command], Random], Command]

MATCHUPS = Path(__file__).with_name("matchups.yaml")
ALLOWANCE = 0.05
_COMMANDS = 600
_Z = 1.96


def preferring(*wanted: Callable[[Encounter, Command], object]) -> Policy:
    """Takes the first kind of option that is on offer, and leaves the rest to `plain`."""

    def policy(state: Encounter, options: Sequence[Command], random: Random) -> Command:
        team = state.who(options[0].actor).team
        for is_wanted in wanted if state.pending is None else ():
            fitting = [o for o in options if is_wanted(state, o) and _is_fair(state, team, o)]
            if fitting:
                return autopilot.choose(state, fitting, random)
        return autopilot.choose(state, options, random)

    return policy


def _is_fair(state: Encounter, team: str, option: Command) -> bool:
    target = state.combatants.get(option.target or "")
    return target is None or (target.team != team and target.fighting)


def named(*actions: str, part: str | None = None) -> Callable[[Encounter, Command], bool]:
    return lambda state, option: option.action in actions and part in (None, option.part)


def _backs_off(state: Encounter, option: Command) -> bool:
    """Whether it is the longest move away from an enemy who has come close."""
    who = state.who(option.actor)
    close = [o for o in grid.near(state, who, 1) if o.team != who.team and o.fighting]
    if not close or option.action != "move" or option.to is None:
        return False
    return grid.distance(option.to, close[0].position) > 2


def _flees_farthest(state: Encounter, options: Sequence[Command], random: Random) -> Command:
    if state.pending is None and (moves := [o for o in options if _backs_off(state, o)]):
        here = state.who(options[0].actor).position
        return max(moves, key=lambda move: grid.distance(move.to or here, here))
    return POLICIES["strike"](state, options, random)


POLICIES: dict[str, Policy] = {
    "plain": autopilot.choose,
    "strike": preferring(named("strike")),
    "choke": preferring(named("maintain"), named("choke"), named("grapple", part="neck")),
    "snap": preferring(named("neck_snap"), named("grapple", part="neck")),
    "shoot": _flees_farthest,
}


def score(setup: Setup, policy: Policy, seed: str, number: int) -> float:
    secret = sha256(f"{number}:{seed}".encode()).digest()
    random, first = Random(secret), setup.combatants[0]
    team = first.team or first.id
    listed = tuple(random.sample(setup.combatants, len(setup.combatants)))
    fight = Continuation.create("bout", replace(setup, combatants=listed), Seed(secret), 0)
    for _ in range(_COMMANDS):
        if (state := fight.state).status != "active":
            return 0.5 if state.winner is None else float(state.winner == team)
        if (actor := awaited(state)) is None:
            fight.play(Command("end_round"), 0)
        else:
            chooses = policy if state.who(actor).team == team else POLICIES["plain"]
            fight.play(chooses(state, legal_commands(state, actor), random), 0)
    return 0.5


def matchups() -> dict[str, Setup]:
    found = {}
    for scenario in read_scenarios(MATCHUPS):
        setup = parse(Setup, scenario.setup)
        found[scenario.title] = replace(setup, options=setup.options | {"end_when": "last_team"})
    return found


def rivals(setup: Setup) -> list[str]:
    """The label `policies` names those that the first side has the means for."""
    return ["plain", "strike", *setup.labels.get("policies", "").split()]


def _scores(title: str, seed: str, fights: int) -> dict[str, list[float]]:
    """By policy, with `sharp` first."""
    setup = matchups()[title]
    sharp = partial(autopilot.choose, level="sharp")
    policies = {"sharp": sharp} | {name: POLICIES[name] for name in rivals(setup)}
    return {
        name: [score(setup, policy, seed, number) for number in range(fights)]
        for name, policy in policies.items()
    }


def _margin(*samples: list[float]) -> float:
    """Half the 95% interval of one sample's mean, or of the difference between two."""
    return _Z * sqrt(sum(variance(scores) / len(scores) for scores in samples))


def _share(scores: list[float]) -> str:
    return f"{mean(scores):.1%} ±{100 * _margin(scores):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=1000, help="for each policy and matchup")
    parser.add_argument("--seed", default="1", help="use another while you tune the autopilot")
    parser.add_argument("--only", default="", help="play the matchups that have this in the title")
    parser.add_argument("--workers", type=int, default=cores(), help="processes to use")
    arguments = parser.parse_args()
    if not (titles := [title for title in matchups() if arguments.only in title]):
        parser.error(f'No matchup has "{arguments.only}" in its title.')
    fights, leads = max(arguments.fights, 2), []
    print(f"Wins in {fights} fights of seed {arguments.seed}, with 95% margins in points.")
    with ProcessPoolExecutor(max(arguments.workers, 1)) as pool:
        played = pool.map(partial(_scores, seed=arguments.seed, fights=fights), titles)
        for title, scores in zip(titles, played, strict=True):
            ours, *others = scores.values()
            best = max(others, key=mean)
            leads.append(mean(ours) - mean(best))
            shares = ", ".join(f"{name} {_share(each)}" for name, each in scores.items())
            lead = f"{100 * leads[-1]:+.1f} ±{100 * _margin(ours, best):.1f}"
            print(f"{title}: {shares}; lead {lead}", flush=True)
    average, least = 100 * mean(leads), 100 * min(leads)
    print(f"Lead over the best of the others, in points: mean {average:+.1f}, least {least:+.1f}.")
    raise SystemExit(min(leads) < -ALLOWANCE or mean(leads) <= 0)


if __name__ == "__main__":
    main()
