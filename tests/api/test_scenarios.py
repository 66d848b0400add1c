"""Every scenario file passes over HTTP, against a real Redis."""

from pathlib import Path
from uuid import uuid4

import pytest

from tests.redis_servers import RedisServer
from tests.services import KEY, serving
from tussle.client import Client
from tussle.scenarios.files import locate_scenarios
from tussle.scenarios.runner import play
from tussle.statemachine.basics.seed import SEED_BYTES, Seed

FOLDER = Path(__file__).parents[1] / "scenarios"
FILES = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".yaml", ".json"))


@pytest.fixture(scope="module")
def client():
    with (
        RedisServer() as redis,
        serving(redis.url, api_key=KEY) as api,
        Client(api.url, KEY, retry_seconds=0) as client,
    ):
        yield client


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(FOLDER)))
def test_the_file_passes_over_http(client, file, monkeypatch):
    monkeypatch.setattr("tussle.service.playing.referee.new_seed", lambda: Seed(bytes(SEED_BYTES)))
    scenarios = locate_scenarios(file)
    failures = [
        f"{each.places[failure.step]}: {failure.message}"
        for each in scenarios
        for failure in play(each.scenario, lambda setup: client.start_fight(uuid4().hex, setup))
    ]
    assert scenarios and failures == []
