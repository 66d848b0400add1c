"""Whether a feature's cost grows faster than its job."""

from itertools import cycle
from random import Random
from statistics import median
from time import process_time
from uuid import uuid4

from benchmarks import workload
from benchmarks.recordings import record
from benchmarks.rows import Figure, row
from benchmarks.sizes import verified
from tests.services import KEY
from tussle.client import Client

_SHEET = workload.TOUGH | {"hp": 1000, "attacks": 2}


def sealed_text(times):
    """Sealed text: 3 labels, and 20 notes of 300 characters."""
    setup = workload.crowd(2) | {"labels": {f"label_{n}": "x" * 100 for n in range(3 * times)}}
    note = {"action": "note", "author": "Desk 2", "reason": "Seen it. " * (33 * times)}
    return record(setup, Random(times), 40 * times, cycle([None, note]))


def facing(times):
    """Facing: 8 combatants, and 8 commands for each."""
    setup = workload.crowd(8 * times, _SHEET, turns="ordered", facing=True)
    return record(setup, Random(times), 64 * times)


def simultaneous_turns(times):
    """Simultaneous turns: 8 combatants, and 6 choices for each."""
    setup = workload.crowd(8 * times, _SHEET, turns="simultaneous")
    return record(setup, Random(times), 48 * times)


def undo(times):
    """Undo: 8 combatants, and 20 actions that are taken back."""
    setup = workload.crowd(8 * times, _SHEET, turns="ordered", prompts="never")
    return record(setup, Random(times), 60 * times, cycle([None, None, {"action": "undo"}]))


def effects_in_a_crowd(times):
    """Effects: 8 combatants with thorns and an aura, who cast area spells and lay zones."""
    return _with_effects(8 * times, 3, times)


def many_effects(times):
    """Effects: 4 combatants, and a library of 3 such statuses, spells and zones."""
    return _with_effects(4, 3 * times, times)


def _with_effects(size, kinds, seed):
    status = {
        "when": {"was_hit": [{"damage": 1, "who": "other"}]},
        "each_turn": [{"damage": 1, "who": {"within": 1, "side": "enemies"}}],
        "against": {"attack": -1},
        "takes": {"frost": 2},
    }
    zone = {"rounds": 2, "when": {"enter": [{"damage": 1}]}}
    content = {
        "pools": {"mana": 1000},
        "statuses": {f"aura_{n}": status for n in range(kinds)},
        "zones": {f"ice_{n}": zone for n in range(kinds)},
        "actions": {
            f"blast_{n}": {
                "range": 2,
                "area": 1,
                "uses": {"mana": 1},
                "then": [{"damage": "1d6", "type": "frost"}, {"zone": f"ice_{n}"}],
            }
            for n in range(kinds)
        },
    }
    setup = workload.crowd(size, _SHEET, turns="ordered") | {"content": content}
    auras = [
        {"action": "set_condition", "target": f"c{n}", "condition": f"aura_{n % kinds}"}
        for n in range(size)
    ]
    return record(setup, Random(seed), size + max(4 * size, 60), auras)


FEATURES = (sealed_text, facing, simultaneous_turns, undo, effects_in_a_crowd, many_effects)


@row
async def features(bench):
    """A random fight with each feature is recorded at the size that is named, and at ten times
    that. It is played in `Fight` and through `Client`, read by a player as events and as a
    timeline, and exported and verified. Each cost is for one event, but a menu's is for one option
    with odds. The figure is the worst ratio of the large fight's cost to the usual one's.
    """
    with bench.now.worker() as worker, Client(worker.url, KEY) as client:
        for feature in FEATURES:
            large, usual = feature(10), feature(1)
            rounds = [
                (_costs(large, worker, client), _costs(usual, worker, client))
                for _ in range(bench.rounds)
            ]
            ratios = {
                way: round(median(ours[way] / theirs[way] for ours, theirs in rounds), 1)
                for way in rounds[0][0]
            }
            detail = ", ".join(f"{way} {value}" for way, value in ratios.items())
            yield Figure(feature.__doc__.rstrip("."), max(ratios.values()), detail, 2, 1)


def _costs(recording, worker, client):
    def cost(work, units=recording.events):
        before = process_time() + worker.cpu_seconds()
        work()
        return (process_time() + worker.cpu_seconds() - before) / units

    def play(fight):
        for command in (*recording.commands, {"action": "end"}):
            fight.send(command)

    id = uuid4().hex
    costs = {
        "Fight": cost(lambda: play(recording.begin())),
        "menu": _an_options_cost(recording),
        "Client": cost(lambda: play(client.start_fight(id, recording.setup))),
    }
    with Client(worker.url, worker.api.token("player", id, ["c0"])) as player:
        costs["events"] = cost(player.fight(id).events)
        costs["timeline"] = cost(player.fight(id).timeline)
    costs["verifying"] = cost(lambda: verified(client.export_bundle(id, sealed=True)))
    return costs


def _an_options_cost(recording):
    fight, seconds, options = recording.begin(), 0, 0
    every = max(len(recording.commands) // 20, 1) | 1
    for n, command in enumerate(recording.commands):
        if n % every == 0 and "actor" in command:
            before = process_time()
            options += len(fight.options(command["actor"], odds=True))
            seconds += process_time() - before
        fight.send(command)
    return seconds / options
