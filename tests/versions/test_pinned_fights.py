"""Each released version of a ruleset, and of the core, stores the events that its release stored.

Each file of digests was recorded with the release that it is named after. If a fight differs, the
code is wrong: put the new behaviour in a new version. `reach.yaml` lists what the fights of
version 1 must reach between them.
"""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import yaml

from tests.versions.playback import STEPS_PER_CHECKPOINT, play

HERE = Path(__file__).parent
DIGESTS = {
    name: checkpoints
    for path in sorted(HERE.glob("digests-*.json"))
    for name, checkpoints in json.loads(path.read_text()).items()
}
REACH = yaml.safe_load((HERE / "reach.yaml").read_text())
OURS = [name for name in DIGESTS if not name.startswith("brawl")]
BRAWLS = [name for name in DIGESTS if name.startswith("brawl")]

played = cache(play)


@pytest.fixture(scope="module")
def brawls(tmp_path_factory):
    """Played in a process that has the example ruleset installed, as release 0.1.0 shipped it."""
    site = tmp_path_factory.mktemp("site")
    info = site / "tussle_brawl-2.0.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: tussle-brawl\nVersion: 2.0.0\n")
    (info / "entry_points.txt").write_text(
        "[tussle.rulesets]\nbrawl = tests.versions.released_brawl:RULESET\n"
    )
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.versions.playback", *BRAWLS],
        cwd=HERE.parents[1],
        env=os.environ | {"PYTHONPATH": str(site)},
    )
    return json.loads(printed)


def check_checkpoints(name, checkpoints):
    agreed = 0
    for n, (now, then) in enumerate(zip(checkpoints, DIGESTS[name].split(), strict=False)):
        assert now == then, (
            f"{name} agrees up to event {agreed}, and differs by event {then.split(':')[0]}, "
            f"within {STEPS_PER_CHECKPOINT} steps of step {n * STEPS_PER_CHECKPOINT}."
        )
        agreed = int(then.split(":")[0])
    assert " ".join(checkpoints) == DIGESTS[name]


def missed(game, fights):
    wanted = {f"{kind}: {thing}" for kind, things in REACH[game].items() for thing in things}
    return wanted.difference(*(fight["reached"] for fight in fights))


@pytest.mark.parametrize("name", OURS)
def test_a_fight_stores_the_events_that_the_release_stored(name):
    check_checkpoints(name, played(name)["checkpoints"])


@pytest.mark.parametrize("name", BRAWLS)
def test_a_fight_under_another_package_s_rules_stores_the_same_events(name, brawls):
    check_checkpoints(name, brawls[name]["checkpoints"])


@pytest.mark.parametrize("game", ["3d6", "d20", "opposed"])
def test_the_fights_reach_all_of_a_ruleset(game):
    assert not missed(game, [played(name) for name in OURS if name.startswith(f"{game}/")])


def test_the_brawls_reach_all_of_their_ruleset(brawls):
    assert not missed("brawl", brawls.values())
