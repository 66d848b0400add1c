"""Programs written against a release keep working, and what it stored still opens."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released import interface, keyspace
from tests.released.routes import breaks
from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import DECLINE, GRAPPLE, PASS
from tussle import Fight
from tussle.api.app import openapi_document
from tussle.audit.bundle import BundleReader
from tussle.audit.receipts import receipt_in
from tussle.audit.verify import verify_bundle
from tussle.events.codec import decode
from tussle.projections.fold import fold
from tussle.projections.views import state_document
from tussle.scenarios.files import read_scenarios
from tussle.scenarios.runner import play

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))

INTERFACES = [release for release in RELEASES if (release / "python.json").exists()]

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
each_interface = pytest.mark.parametrize("release", INTERFACES, ids=lambda path: path.name)


def read(path):
    return json.loads(path.read_text())


def unlisted(found, release):
    """The breaks that were not made on purpose."""
    lines = (release / "breaks.txt").read_text().splitlines()
    return sorted(set(found) - {line.partition("#")[0].strip() for line in lines})


def within(old, new):
    """Whether `new` is `old`, but for fields that were added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def test_there_is_a_release_to_check():
    assert RELEASES
    assert INTERFACES


@each_interface
def test_every_python_name_is_still_there_and_takes_the_same_calls(release):
    assert unlisted(interface.python_breaks(read(release / "python.json")), release) == []


def test_a_name_that_is_gone_or_takes_other_calls_is_noticed():
    broken = {"tussle.gone.name": None, "tussle.Fight.gone": None, "tussle.Fight": ["other"]}
    kept = {"tussle.rules.Scene.state": None, "tussle.Fight.send": ["self", "command"]}
    assert interface.python_breaks(broken | kept) == broken.keys()


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (["a", "b?", "c?", ":k?"], True),
        (["a?", "b?", "k?"], True),
        (["b?", "a", ":k?"], False),
        (["a", "b", ":k?"], False),
        (["a", ":b?", ":k?"], False),
        (["a", "b?"], False),
        (["a", "b?", ":k?", ":c"], False),
    ],
)
def test_a_signature_may_only_grow(new, fits):
    assert interface.still_callable(["a", "b?", ":k?"], new) == fits


@each_interface
def test_every_command_keeps_its_flags(release):
    then = read(release / "command-line.json")
    assert unlisted(interface.command_line_breaks(then), release) == []


def test_a_command_or_a_flag_that_is_gone_is_noticed():
    then = {"tussle gone": [], "tussle run": ["--json", "--gone"]}
    assert interface.command_line_breaks(then) == {"tussle gone", "tussle run --gone"}


@each_interface
def test_every_route_takes_what_it_took_and_gives_what_it_gave(release):
    now = json.loads(json.dumps(openapi_document()))
    assert unlisted(breaks(read(release / "openapi.json"), now), release) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda schemas, paths: paths.pop("/v1/feed"),
        lambda schemas, paths: paths["/v1/feed"]["get"]["parameters"].pop(),
        lambda schemas, paths: schemas["Command"]["properties"].pop("nonce"),
        lambda schemas, paths: schemas["Command"]["required"].append("actor"),
        lambda schemas, paths: schemas["Command"]["properties"]["action"].update(maxLength=8),
        lambda schemas, paths: schemas["GroupRequest"]["properties"]["visibility"].update(
            description="Default: 1."
        ),
        lambda schemas, paths: schemas["ContentStep"]["properties"]["damage"]["anyOf"].pop(0),
        lambda schemas, paths: schemas["StateDocument"]["required"].remove("holds"),
    ],
)
def test_a_break_in_a_route_is_noticed(change):
    then, now = (json.loads(json.dumps(openapi_document())) for _ in range(2))
    change(now["components"]["schemas"], now["paths"])
    assert list(breaks(then, now))


@each_release
def test_every_bundle_verifies_with_its_receipt_and_folds_to_the_same_state(release):
    bundles = sorted(release.glob("bundles/*.bundle.json"))
    assert bundles
    for bundle in bundles:
        reply = read(bundle.with_name(bundle.name.replace(".bundle", ".reply")))
        report = verify_bundle(bundle.read_bytes(), [receipt_in(reply)])
        assert report.ok, (bundle.name, report.failure)
        with bundle.open("rb") as file:
            state = fold(map(decode, BundleReader(file).payloads()))
        assert within(reply["state"], state_document(state))


@each_release
def test_a_store_goes_on_where_the_release_left_it(release, own_redis):
    keyspace.load(own_redis.client, read(release / "store/redis.json"))
    remembered = read(release / "store/remembered.json")
    reply = remembered["reply"]
    with serving(own_redis.url, api_key=KEY) as api:
        fight, moderator = (
            RemoteFight(api, "waiting"),
            RemoteFight(api, "waiting", remembered["token"]),
        )
        assert within(reply["state"], moderator.state)
        assert within(reply, fight.send(GRAPPLE, key="retry"))
        feed = checked(api.get("/v1/feed", params={"cursor": remembered["cursor"]}))
        assert within(reply["events"], feed["events"])
        assert checked(api.post("/v1/groups/billing/reads", json={"consumer": "a"}))["deliveries"]
        assert [each["code"] for each in moderator.read("/refusals")["refusals"]] == ["not_allowed"]
        [found] = checked(api.get("/v1/encounters?label=match:17"))["encounters"]
        assert (found["id"], found["status"]) == ("over", "ended")

        assert fight.send(DECLINE)["state"]["holds"]
        fight.send({"action": "end"})
        assert verify_bundle(fight.get("/bundle").content, [receipt_in(reply)]).ok


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)
def test_an_archive_and_a_webhook_outlive_the_release(release, own_redis, tmp_path):
    keyspace.load(own_redis.client, read(release / "store/redis.json"))
    archive = shutil.copytree(release / "store/archive", tmp_path / "archive")
    with serving(own_redis.url, api_key=KEY, archive=archive) as api:
        fight = RemoteFight(api, "archived")
        assert fight.read("/result")["cause"] == "game_master"
        assert [each["code"] for each in fight.read("/refusals")["refusals"]] == ["not_allowed"]
        assert checked(fight.post(None, tail="/restorations"))["changed"]
        assert fight.state["status"] == "ended"
        assert checked(api.get("/v1/webhooks/loot"))["types"] == ["surrendered"]


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda path: path.name)
def test_sealed_text_and_a_stored_choice_outlive_the_release(release, own_redis, tmp_path):
    keyspace.load(own_redis.client, read(release / "store/redis.json"))
    archive = shutil.copytree(release / "store/archive", tmp_path / "archive")
    with serving(own_redis.url, api_key=KEY, archive=archive) as api:
        archived, crowd = RemoteFight(api, "archived"), RemoteFight(api, "crowd")
        checked(archived.post(None, tail="/restorations"))
        assert archived.events()[0]["data"]["labels"] == {"match": "16"}
        assert crowd.state["waiting_for"] == ["bo"]
        events = crowd.send(PASS | {"actor": "bo"})["events"]
        played = [each["data"]["command"] for each in events if each["type"] == "command"]
        assert [each["action"] for each in played if each["actor"] == "ana"] == ["grapple"]


@each_release
def test_every_scenario_file_still_passes(release):
    scenarios = [each for file in release.glob("scenarios/*") for each in read_scenarios(file)]
    assert scenarios
    for scenario in scenarios:
        assert play(scenario, lambda setup: Fight(setup, seed=0)) == [], scenario.title
