"""Deadlines, expiry and retention follow Redis's clock, whatever a host's own says."""

import time

import pytest

from tests.services import KEY, RemoteFight, serving
from tests.setups import duel
from tussle.events import wall_clock
from tussle.events.store.transport import clock

pytestmark = pytest.mark.parametrize("backend", ["redis", "cluster"])


@pytest.mark.parametrize("seconds_ahead", [45, -45])
def test_a_host_with_a_wrong_clock_keeps_the_same_time(redis_url, monkeypatch, seconds_ahead):
    with serving(redis_url, api_key=KEY) as api:
        fight = api.fight("alley", duel(turns="ordered", turn_seconds=30))
        token = api.token("spectator", "alley", expires_in=30)
        version = fight.state["version"]

    for module in (clock, wall_clock):
        monkeypatch.setattr(module, "time_ns", lambda: time.time_ns() + seconds_ahead * 10**9)
    with serving(redis_url, api_key=KEY) as api:
        assert RemoteFight(api, "alley", token).events(after=version, wait=0.3) == []
        assert api.post("/v1/sweeps", json={"feed_age": 30}).json()["trimmed"] == 0
        began = time.time()
        [noted, *_] = RemoteFight(api, "alley").send({"action": "pause"})["events"]
        issued = api.post("/v1/tokens", json={"role": "moderator", "expires_in": 60}).json()
        for at in (noted["at"], issued["expires_at"] - 60_000):
            assert began - 5 < at / 1000 < time.time() + 5
        timed = api.fight("short", duel(turns="ordered", turn_seconds=0.05))
        assert timed.events(after=timed.state["version"], wait=20)
