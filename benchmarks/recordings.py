"""Random fights, recorded so that they can be played again. Any release can run this."""

from dataclasses import dataclass, field
from random import Random

import msgspec

from tussle import Fight

COMMANDS = 100


@dataclass
class Recording:
    setup: dict
    commands: list[dict] = field(default_factory=list)
    sizes: list[list[int]] = field(default_factory=list)
    """For the opening and then for each command, the size in bytes of each event's data."""

    def begin(self):
        return Fight(self.setup, seed="bench")

    def played(self):
        fight = self.begin()
        for command in self.commands:
            fight.send(command)
        return fight

    @property
    def events(self):
        return sum(map(len, self.sizes))


def record(setup, random, commands=COMMANDS, script=()):
    """Where the `script` has None or has ended, an option is picked at random."""
    script = iter(script)
    recording = Recording(setup)
    fight = recording.begin()
    events = fight.events()
    while True:
        recording.sizes.append([len(msgspec.json.encode(event["data"])) for event in events])
        state = fight.state
        if state["status"] == "ended" or len(recording.commands) == commands:
            return recording
        # A client would add a nonce of its own, and that changes the dice.
        command = next(script, None) or _at_random(fight, state, random)
        command = command | {"nonce": str(len(recording.commands))}
        recording.commands.append(command)
        events = fight.send(command)


def record_all(setups):
    return [record(setup, Random(n)) for n, setup in enumerate(setups)]


def _at_random(fight, state, random):
    """An action is picked first, so that those with many variants do not crowd out the rest."""
    if state["pending"] or state["turn"]:
        actors = [None]
    else:
        ready = [id for id, who in state["combatants"].items() if who["actions_left"]]
        actors = state.get("waiting_for") or random.sample(ready, len(ready))
    if options := next(filter(None, map(fight.options, actors)), None):
        group = random.choice(list(dict.fromkeys(option["group"] for option in options)))
        return random.choice([option for option in options if option["group"] == group])["command"]
    return {"action": "end_round"}
