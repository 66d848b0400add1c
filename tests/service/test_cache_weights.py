"""A worker's cache counts a fight's content, and only once where fights share it."""

import pytest

from tests.service.test_referee import Process
from tests.setups import duel

pytestmark = pytest.mark.parametrize("backend", ["redis"])


def with_a_library(edition):
    """Its text has about 5 KiB, so it weighs about 60, and a duel weighs 2."""
    spell = {"description": f"Edition {edition}. ".ljust(160, "x"), "range": 1}
    actions = {f"spell_{n}": spell | {"then": [{"damage": 1}]} for n in range(24)}
    return duel() | {"content": {"actions": actions}}


async def cached_after(store, setups):
    process = Process(store, cached_combatants=150)
    for n, setup in enumerate(setups):
        await process.create(setup, id=f"fight-{n}")
    return len(process.service.encounters)


async def test_fights_with_libraries_of_their_own_push_each_other_out(store):
    assert await cached_after(store, map(with_a_library, range(10))) == 2


async def test_a_library_that_fights_share_is_counted_once(store):
    assert await cached_after(store, [with_a_library(1)] * 10) == 10


async def test_a_library_stops_counting_with_its_last_fight(store):
    assert await cached_after(store, [*[with_a_library(1)] * 2, *[duel()] * 80]) == 75
