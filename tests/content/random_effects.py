"""Seeded content with moments, tests, areas, pools, reactions, positions and zones."""

from itertools import count
from random import Random

from tests.content.random_content import RESISTS, STOCK, a_time, some
from tests.random_fights import random_setup
from tussle import Fight
from tussle.statemachine import registry

STATUSES = ["s0", "s1", "s2", "s3"]
HIDDEN = "unseen_trait"
POSITIONS = ["p0", "p1"]
ZONES = ["z0", "z1"]
SIDES = ["enemies", "allies", "any"]
MOMENTS = ["hit", "was_hit", "dealt", "hurt", "held", "down", "turn_end", "expires", "gained"]
PURPOSES = ["attack", "defense", "damage", "contest", "check", "initiative"]
NUMBERS = {
    "3d6": {"st": -30, "dx": 3, "move": -2, "attacks": 1, "skills": {"judo": 2}},
    "d20": {"level": -3, "spd": -20, "attacks": -1, "ps": 9, "bonuses": {"strike": 2}},
    "opposed": {"health": 5, "skills": {"brawn": 9, "reflex": -9}},
}
GRABS = {"3d6": "grapple", "d20": "grab", "opposed": "grapple"}


class Author:
    def __init__(self, rules, random):
        self.rules, self.random, self.pick = rules, random, random.choice
        self.types = ["frost", *list(rules.vocabulary.get("type", ()))[-3:]]
        self.amounts = ["dealt", "1d6"]

    def selector(self):
        return {"within": self.random.randint(0, 3), "side": self.pick(SIDES)}

    def test(self, depth=0):
        pick = self.pick
        plain = [
            {pick(["is", "not"]): pick([*STATUSES, HIDDEN, "prone", "grappled"])},
            {pick(["below", "above"]): pick([{"hp": "80%"}, {"mana": 3}, {"s0": 1}])},
            {"within": 1},
            {pick(["behind", "holding"]): pick([True, False, False])},
            {"meta": {"kind": "beast"}},
            {"side": pick(SIDES)},
            {"near": self.selector()},
            {pick(["moved", "dealt"]): 1},
            {"position": ["none", *POSITIONS], "as": pick(["holder", "held"])},
            {"action": ["strike", "a0"]},
            {"type": "frost"},
        ]
        if depth < 2 and self.random.random() < 0.3:
            inner = self.test(depth + 1)
            return pick([{pick(["self", "other", "not"]): inner}, {"any": [inner, pick(plain)]}])
        return pick(plain)

    def step(self, depth, more):
        pick, random = self.pick, self.random
        number = next(iter(NUMBERS[self.rules.name]))
        amount = pick([1, "1d4", {"of": pick(self.amounts)}, {"of": number, "times": 0.1}])
        resist = pick(RESISTS[self.rules.name])
        choices = [
            {"damage": amount} | some(random, type=pick(self.types)),
            {"damage": amount, "resist": resist, "half": True, "difficulty": 1},
            {pick(["damage", "heal"]): amount, "pool": pick(["mana", "hp"])},
            {"apply": pick([*STATUSES, HIDDEN])} | a_time(random),
            {"apply": pick(STATUSES * 6 + STOCK)} | a_time(random),
            {"clear": pick([*STATUSES, "grappled"])},
            {pick(["push", "pull"]): random.randint(1, 3)},
            {"position": pick([*POSITIONS * 3, "none"])},
            pick([{"reverse": True}, {"zone": pick(ZONES)}]),
            {"out": "ring_out"} if random.random() < 0.1 else {"heal": amount},
            *more,
        ]
        if depth < 2 and random.random() < 0.15:
            check = pick([{"save": resist}, {"roll": {"dice": "1d6", "needs": 3}}])
            choices = [check | {how: self.steps(depth + 1) for how in ("failed", "passed")}]
        who = pick(["self", "other", self.selector()])
        test = self.test() | (some(random, margin=2) if depth else {})
        return pick(choices) | some(random, 0.25, who=who, **{"if": test})

    def steps(self, depth=0, more=()):
        return [self.step(depth, more) for _ in range(self.random.randint(1, 3))]

    def rolls(self, *values):
        entry = {purpose: self.pick(values) for purpose in self.random.sample(PURPOSES, 3)}
        return self.pick([entry, [entry | {"if": self.test()}]])

    def status(self):
        self.amounts.append("stacks")
        status = self._status()
        self.amounts.pop()
        return status

    def _status(self):
        pick, random = self.pick, self.random
        return (
            a_time(random)
            | {"when": {moment: self.steps() for moment in random.sample(MOMENTS, 3)}}
            | pick([{}, {"stacks": 3}, {"absorbs": 4}])
            | some(
                random,
                0.3,
                each_turn=self.steps(),
                takes={pick([*self.types, "all"]): pick([0, 0.5, 2, -1])},
                deals={"all": 0.5},
                healed=0.5,
                immune=["prone", "s1"],
                modifiers=self.rolls(2, -2),
                against=self.rolls(2, "best", "worst"),
                twice=self.rolls("best", "worst"),
                sheet=NUMBERS[self.rules.name],
                forbids=[pick(["move", "strike", "r0", "a1"])],
                **{"while": pick(["hold", "s0", "alert"])},
            )
        )

    def aura(self):
        lasting = ("turns", "rounds", "while", "absorbs")
        gives = {field: value for field, value in self.status().items() if field not in lasting}
        return {"aura": self.selector() | {"gives": gives}}

    def price(self):
        uses = self.pick(["flask", {"mana": 1, "flask": 1}, {"hp": 2}, "mana"])
        return some(self.random, 0.3, uses=uses, cooldown=1, failed=self.steps(), needs=self.test())

    def action(self):
        pick, random = self.pick, self.random
        area = some(random, 0.35, area=random.randint(1, 2))
        area |= some(random, shape=pick(["cone", "line"])) if area else {}
        if random.random() < 0.4:
            own = {"like": pick([GRABS[self.rules.name], "strike", *self.rules.by_name])}
            own[pick(["then", "instead"])] = self.steps()
            area = (
                area or {"area": 1}
                if "target" not in self.rules.by_name[own["like"]].needs
                else area
            )
        else:
            own = {"range": 3, "then": self.steps(more=[{"teleport": pick([True, 2])}])}
            own |= some(random, roll={"dice": "1d6", "needs": 3})
        return own | area | self.price() | some(random, 0.3, side=pick(SIDES))

    def reaction(self):
        steps = self.steps(more=[{"avoid": True}] * 4 + [{"teleport": 2, "who": "self"}])
        more = some(self.random, cost=1, roll={"dice": "1d6", "needs": 3})
        return {"answers": self.pick(self.rules.reacts_to), "then": steps} | more | self.price()

    def zone(self):
        return some(
            self.random,
            0.5,
            when={self.pick(("enter", "enter", "turn_end")): self.steps()},
            each_turn=self.steps(),
            rounds=2,
            costs=2,
            stops=True,
            **{"while": "s0"},
        ) | some(self.random, 0.2, blocks=True)

    def content(self):
        sides = [some(self.random, 0.7, holder=self.status(), held=self.status()) for _ in range(2)]
        in_a_hold = {"range": 1, "needs": {"position": ["none", *POSITIONS]}}
        return {
            "pools": {"mana": 6},
            "statuses": {name: self.status() for name in STATUSES}
            | {"s3": self.status() | self.aura()}
            | {HIDDEN: self.status() | {"hidden": True, "takes": {"frost": 1}}},
            "actions": {f"a{n}": self.action() for n in range(5)}
            | {f"r{n}": self.reaction() for n in range(2)}
            | {
                "seize": {"like": GRABS[self.rules.name], "then": [{"position": "p0"}]},
                "advance": in_a_hold | {"then": [{"position": "p1"}]},
                "sweep": in_a_hold | {"then": [{"reverse": True}]},
            },
            "positions": {"p0": sides[0], "p1": sides[1] | {"from": ["p0"]}},
            "zones": {name: self.zone() for name in ZONES},
        }


def random_effects(ruleset, random, version=None):
    return Author(registry.find(ruleset, version), random).content()


def effects_fight(ruleset, seed):
    """A fight of two to four, its setup, and the source of chance with which to play it."""
    random = Random(f"effects/{ruleset}/{seed}")
    terrain = {"z0": [[-1, 1], [0, 2], [1, 2], [2, 2]], "z1": [[0, -1], [1, -1], [2, -1]]}
    setup = random_setup(ruleset, random, random.randint(2, 4), terrain=terrain)
    if seed % 5 == 4:
        setup["ruleset_version"] = 2
    setup["content"] = random_effects(ruleset, random, setup.get("ruleset_version"))
    for who in setup["combatants"]:
        carry = {"supplies": {"flask": 3}, "conditions": random.sample([*STATUSES, HIDDEN], 2)}
        who.update(some(random, 0.8, carry=carry, meta={"kind": "beast"}, full={"mana": 3}))
    fight = Fight(setup, id=f"{ruleset}-{seed}", seed=seed, clock=count(10**12).__next__)
    return fight, setup, random
