"""Small fights under the real rulesets, and random ones in which the table is never still."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tests.random_fights import intervention, pick, random_setup
from tests.statemachine.drill import Clock
from tussle import Fight, Refused
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.events.commands import CombatantSetup, Command, Order
from tussle.statemachine import registry
from tussle.statemachine.questions.options import legal_commands

SHEETS = {
    "3d6": {"st": 10, "dx": 12, "ht": 10},
    "d20": {"level": 1, "attacks": 2, "hp": 30},
    "opposed": {"health": 10},
}
SIGNED = {"author": "desk", "reason": "A secret reason"}
KEYRING = Keyring.generate()


def seat(id, ruleset="3d6", **sheet):
    return {"id": id, "name": id.title(), "sheet": SHEETS[ruleset] | sheet}


def table(ruleset="3d6", *, ana=None, bo=None, cy=None, clock=None, version=None, **options):
    """Ana, Bo and Cy in that order, each a team. Bo and Cy stand beside Ana."""
    sheets = {"ana": ana, "bo": bo, "cy": cy}
    setup = {
        "ruleset": ruleset,
        "ruleset_version": version,
        "combatants": [seat(id, ruleset, **sheet or {}) for id, sheet in sheets.items()],
        "options": {"order": list(sheets)} | options,
    }
    return Fight(setup, seed=1, clock=clock or Clock())


def asked(**options):
    """A fight in which Bo must answer Ana's grapple."""
    fight = table(**options)
    fight.act("ana", "grapple", target="bo", rolls={"ana.attack": 10})
    return fight


def sent(events):
    """Each command that was played, as its sender, its actor and its action."""
    played = (event["data"] for event in events if event["type"] == "command")
    return [(d["sender"], d["command"].get("actor"), d["command"]["action"]) for d in played]


def report_of(record):
    return verify_bundle(b"".join(write_bundle(record.state.id, record.payloads, KEYRING)))


class RandomTable:
    def __init__(self, ruleset, seed, **options):
        self.random = random = Random(f"{ruleset}/{seed}")
        options = {
            "turns": ("ordered", "free", "simultaneous")[seed % 3],
            "turn_seconds": random.choice([None, 30]),
            "prompt_seconds": random.choice([None, 10]),
            "prompts": random.choice([None, None, "never"]),
        } | options
        self.clock = Clock()
        setup = random_setup(ruleset, random, random.randint(3, 5), **options)
        self.fight = Fight(setup, seed=seed, clock=self.clock)

    @property
    def state(self):
        return self.fight.record.state

    def move(self):
        """What someone who is waited for may send."""
        state = self.state
        ids = list(state.waiting_for or state.order)
        self.random.shuffle(ids)
        options = next(filter(None, (legal_commands(state, id) for id in ids)), None)
        return pick(self.random, options) if options else Command("end_round")

    def edit(self):
        state, random = self.state, self.random
        who = random.choice(list(state.combatants.values()))
        id = who.id if not who.present else f"n{state.version}"
        joiner = CombatantSetup(id, who.sheet.fields, team=who.team, position=who.position)
        if random.random() < 0.3 or not any(each.present for each in state.combatants.values()):
            return Command("join", combatant=joiner)
        return intervention(state, random)

    def anything(self):
        state, random = self.state, self.random
        id = random.choice(list(state.combatants))
        orders = (Order(random.choice([*registry.bind(state).answers, "decline"])),)
        rare = [
            *(Command(action, id) for action in ("leave", "leave", "surrender")),
            *map(Command, ("undo", "undo", "undo", "end_round", "end_beat", "pause")),
            Command("standing_orders", id, orders=orders),
            Command("note", **SIGNED),
            *(self.edit() for _ in range(6)),
        ]
        if state.status == "paused" and random.random() < 0.5:
            return Command("resume")
        return random.choice(rare) if random.random() < 0.3 else self.move()

    def send(self, command):
        """The events, or None if it is refused."""
        with suppress(Refused):
            return self.fight.send(replace(command, nonce=str(self.random.random())))
        return None

    def play(self, commands):
        for _ in range(commands):
            self.clock.now += self.random.choice([1, 1, 1, 1, 1, 1, 500, 12_000])
            self.fight.tick()
            self.send(self.anything())
            yield self.state
