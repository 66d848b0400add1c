"""The retention policy belongs to the store, and not to whichever process sweeps."""

import pytest

from tests.redis_servers import eventually
from tests.services import KEY, ServiceProcess, checked
from tests.setups import duel
from tussle.embedded import Embedded, Policy
from tussle.events.store import Store
from tussle.service.upkeep.retention_policy import WholePolicy, completed

DAY = 24 * 3600


def age_the_feed(client, days):
    """Rewrites each entry's time, as if it had been appended so long ago."""
    for key in client.keys("*:feed*"):
        entries = client.xrange(key)
        client.delete(key)
        for id, fields in entries:
            client.xadd(key, fields | {b"t": int(fields[b"t"]) - days * DAY * 1000}, id)


@pytest.mark.parametrize("policy", [{}, {"retention": Policy(end_idle_after=90 * DAY)}])
async def test_a_process_that_names_no_feed_age_keeps_the_one_in_the_store(own_redis, policy):
    env = {"TUSSLE_API_KEY": KEY}
    with ServiceProcess("--redis", own_redis.url, "--feed-age", "30d", env=env) as service:
        events = len(service.api.fight("alley", duel()).events())
    async with Embedded(own_redis.url, **policy) as tussle:
        age_the_feed(own_redis.client, 29)
        assert (await tussle.sweep())["trimmed"] == 0
        age_the_feed(own_redis.client, 2)
        assert (await tussle.sweep())["trimmed"] == events


async def test_each_part_stays_until_it_is_named_again_and_one_sweep_changes_none(own_redis):
    async with Embedded(own_redis.url, retention=Policy(feed_age=None, archive_after=60)) as tussle:
        await tussle.sweep(feed_age=0)
    env = {"TUSSLE_API_KEY": KEY}
    args = ("--redis", own_redis.url, "--archive-after", "1h", "--sweep-every", "0.1s")
    with ServiceProcess(*args, env=env) as service:
        checked(service.api.post("/v1/sweeps", json={"end_idle_after": 5}))
        store = await Store.open(own_redis.url)
        assert await completed(store, Policy()) == WholePolicy(archive_after=3600, feed_age=None)
        await store.close()
        own_redis.client.delete("tussle:retention")
        assert eventually(lambda: own_redis.client.hget("tussle:retention", "archive_after"))
