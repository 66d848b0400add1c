"""States from the middle of seeded random fights."""

from functools import cache

from tests.random_fights import new_fight, steps
from tussle.statemachine.basics.seed import Seed

SEED = Seed(b"situations")


@cache
def situations(ruleset):
    found = []
    for seed in range(24):
        fight, random = new_fight(ruleset, seed, size=2 + seed % 3)
        found += steps(fight, random, 50, meddling=0.08)
    return found
