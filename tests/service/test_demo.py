"""`--demo` says truthfully why it could not play its example."""

import shutil

import pytest

from tests.setups import duel
from tussle.events.commands import Setup
from tussle.events.validation import parse
from tussle.service import demo
from tussle.service.process.settings import Policy, Settings
from tussle.service.service import Service


@pytest.fixture
async def service(tmp_path):
    async with Service.open(Settings(archive=tmp_path / "archive"), background=False) as service:
        yield service


async def test_someone_elses_fight_with_the_demos_id_is_left_alone(service):
    theirs, _ = await service.referee.create("demo", parse(Setup, duel()))
    [said] = await demo.play(service)
    assert "taken by another fight" in said
    assert (await service.encounters.current("demo")).state.version == theirs.state.version


async def test_an_archived_demo_whose_file_is_gone_is_not_called_another_fight(service, tmp_path):
    await demo.play(service)
    await service.retention.sweep(Policy(archive_after=0, feed_age=0))
    shutil.rmtree(tmp_path / "archive")
    [said] = await demo.play(service)
    assert "cannot be restored" in said
