"""Seeded choices that stay the same in every Python, which promises that only of `random()`."""

from random import Random


class Picker:
    def __init__(self, seed):
        self._next = Random(seed).random

    def chance(self, share):
        return self._next() < share

    def between(self, least, most):
        return least + int(self._next() * (most - least + 1))

    def one(self, *things):
        return things[self.between(0, len(things) - 1)]

    def some(self, things, least, most):
        shuffled = sorted(things, key=lambda _: self._next())
        return shuffled[: self.between(least, most)]

    def weighted(self, weights):
        left = self._next() * sum(weights.values())
        for thing, weight in weights.items():
            left -= weight
            if left < 0:
                return thing
        raise ValueError("There is nothing to pick from.")

    def fields(self, share, **fields):
        """Each of these fields with that chance, so that the rest keep their defaults."""
        return {name: value for name, value in fields.items() if self.chance(share)}
