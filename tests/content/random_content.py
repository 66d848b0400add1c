"""Seeded content that uses every field and every step, and characters with a past."""

from itertools import count
from random import Random

from tests.random_fights import random_setup
from tussle import Fight
from tussle.statemachine import registry

STOCK = ["prone", "kneeling", "stunned", "unconscious", "paralyzed", "helpless", "burning"]
RESISTS = {
    "3d6": ["ht", "dx", "will", "judo"],
    "d20": ["pain", "save_vs_poison"],
    "opposed": ["brawn"],
}


def some(random, chance=0.4, **fields):
    return {name: value for name, value in fields.items() if random.random() < chance}


def a_time(random):
    return random.choice([{}, {"turns": random.randint(1, 3)}, {"rounds": random.randint(1, 2)}])


def random_step(rules, statuses, random):
    amount = random.choice([0, 1, 3, "1d4", "1d6-2", "1d2x3"])
    words = {
        field: random.choice(list(rules.vocabulary.get(field, [False])))
        for field in rules.damage_takes
    }
    injuries = [name for name, status in rules.statuses.items() if status.injury]
    step = random.choice(
        [
            {"damage": amount} | some(random, direct=True, **words),
            {"heal": amount} | some(random, pool="hp"),
            {"apply": random.choice(statuses)} | a_time(random),
            {"apply": random.choice(statuses)} | a_time(random),
            {"apply": random.choice(STOCK * 3 + injuries)} | a_time(random),
            {"clear": random.choice([*statuses, *STOCK, "grappled", "grappling"])},
            {"push": random.randint(1, 3)},
        ]
    )
    return step | some(random, 0.2, who="self", resist=random.choice(RESISTS[rules.name]))


def random_content(ruleset, random, version=None):
    rules, statuses = registry.find(ruleset, version), [f"s{n}" for n in range(4)]
    actions = [f"a{n}" for n in range(8)]

    def steps():
        return [random_step(rules, statuses, random) for _ in range(random.randint(1, 3))]

    def status():
        forbiddable = sorted({*rules.by_name, *rules.answers, *actions} - {"pass"})
        return a_time(random) | some(
            random,
            each_turn=steps(),
            modifiers={
                purpose: random.randint(-4, 4) for purpose in random.sample(list(rules.dice_for), 5)
            },
            forbids=random.sample(forbiddable, 4),
            again=random.choice(statuses),
            after=random.choice(statuses),
        )

    def action():
        if random.random() < 0.6:
            own = {
                "like": random.choice(list(rules.by_name)),
                random.choice(["then", "instead"]): steps(),
            }
        else:
            own = {"then": steps()} | some(random, 0.6, range=3, roll={"dice": "1d6", "needs": 3})
        if (
            "range" not in own
            and "target" not in rules.by_name.get(own.get("like"), rules.by_name["pass"]).needs
        ):
            own |= {
                how: [step for step in own[how] if "push" not in step]
                for how in own.keys() & {"then", "instead"}
            }
        needs = {"target" if "range" in own else "self": [random.choice([*statuses, "prone"])]}
        return own | some(
            random, 0.15, needs=needs, uses="flask", learned=True, cost=random.randint(0, 2)
        )

    return {
        "statuses": {name: status() for name in statuses},
        "actions": {name: action() for name in actions},
    }


def content_fight(ruleset, seed):
    """A fight of two to four, its setup, and the source of chance with which to play it."""
    random = Random(f"content/{ruleset}/{seed}")
    options = some(random, bounds=[[-2, -2], [5, 4]])
    setup = random_setup(ruleset, random, random.randint(2, 4), **options)
    if seed % 4 == 3:
        setup["ruleset_version"] = random.randrange(1, registry.find(ruleset).version)
    setup["content"] = random_content(ruleset, random, setup.get("ruleset_version"))
    for who in setup["combatants"]:
        carry = some(
            random, 0.6, supplies={"flask": 2}, conditions=[random.choice(["s0", "s1", "prone"])]
        )
        who.update(
            some(random, 0.7, carry=carry, knows=["a0", "a1", "a2", "a3"], meta={"seed": seed})
        )
    return (
        Fight(setup, id=f"{ruleset}-{seed}", seed=seed, clock=count(10**12).__next__),
        setup,
        random,
    )
