"""The result's route, and a fight's policy on leaving and on secrets."""

import pytest

from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import DECLINE, GRAPPLE, SHEET, duel

END = {"action": "end"}
LEAVE = {"action": "leave", "actor": "bo"}
DEFAULTS = {"leave": "unhindered", "secrets": "always"}

pytestmark = pytest.mark.parametrize("backend", ["redis"])


def test_every_reader_and_every_consumer_gets_the_result_once_there_is_one(api):
    fight = api.fight("alley", duel(labels={"match": "4711"}))
    assert (fight.get("/result").status_code, fight.get("/result").json()["code"]) == (
        409,
        "not_allowed",
    )
    *_, event, _ = fight.send(END)["events"]
    readers = [fight.seen_by("player", "bo"), fight.seen_by("spectator"), fight.seen_by("gm")]
    readers += [RemoteFight(api, "alley", api.token(role)) for role in ("moderator", "consumer")]
    results = [reader.read("/result") for reader in readers]
    assert results == [event["data"] | {"labels": {}}] * 2 + [event["data"]] * 3
    assert event["data"]["labels"] == {"match": "4711"}


def test_the_result_outlives_archiving(redis_url, tmp_path):
    with serving(redis_url, api_key=KEY, archive=tmp_path) as api:
        fight = api.fight("alley", duel())
        fight.send(END)
        fight.send({"action": "correct", "author": "desk", "reason": "Lag", "winner": "bo"})
        result, consumer = fight.read("/result"), RemoteFight(api, "alley", api.token("consumer"))
        checked(api.post("/v1/sweeps", json={"archive_after": 0, "feed_age": 0}))
        assert fight.get().status_code == 410
        assert consumer.read("/result") == result and result["revision"] == 2


@pytest.mark.parametrize(
    ("leave", "turns", "before", "allowed"),
    [
        ("always", "free", [GRAPPLE, DECLINE], True),
        ("never", "free", [], False),
        ("unhindered", "free", [], True),
        ("unhindered", "free", [GRAPPLE, DECLINE], False),
        (
            "unhindered",
            "free",
            [{"action": "set_condition", "target": "bo", "condition": "unconscious"}],
            False,
        ),
        ("unhindered", "ordered", [], False),
        ("unhindered", "ordered", [{"action": "pass", "actor": "ana"}], True),
    ],
)
def test_a_player_leaves_only_as_the_fight_allows_and_the_game_master_always_can(
    api, leave, turns, before, allowed
):
    fight = api.fight("alley", duel(leave=leave) | {"options": {"leave": leave, "turns": turns}})
    for command in before:
        fight.send(command)
    reply = fight.seen_by("player", "bo").post(LEAVE)
    assert reply.is_success == allowed
    if not allowed:
        assert reply.json()["code"] == "not_allowed"
        fight.send(LEAVE)


def test_by_default_a_player_cannot_take_a_weapon_and_leave_out_of_turn(api):
    knife = {"id": "knife", "skill": "knife", "damage": "1d6"}
    sheets = {"ana": {"weapons": [knife], "skills": {"knife": 12}}, "bo": {}}
    combatants = [{"id": id, "sheet": SHEET | {"attacks": 1} | s} for id, s in sheets.items()]
    options = {"order": ["ana", "bo"]}
    fight = api.fight("alley", {"ruleset": "3d6", "combatants": combatants, "options": options})
    assert fight.events()[0]["data"]["terms"] == options | DEFAULTS
    bo = fight.seen_by("player", "bo")
    fight.send({"actor": "ana", "action": "drop", "item": "knife"})
    fight.send({"actor": "ana", "action": "pass"})
    bo.send({"actor": "bo", "action": "pick_up", "item": "knife"})
    assert bo.state["combatants"]["bo"]["holding"] == ["knife"]
    assert bo.post(LEAVE).json()["reason"] == "leave_out_of_turn"


def test_by_default_a_player_cannot_leave_while_unconscious(api):
    fight = api.fight("alley", duel())
    fight.send({"action": "set_condition", "target": "bo", "condition": "unconscious"})
    assert fight.seen_by("player", "bo").post(LEAVE).json()["reason"] == "leave_unable"


@pytest.mark.parametrize(("options", "kept"), [({"secrets": "until_end"}, False), ({}, True)])
def test_secrets_outlast_the_fight_unless_it_was_set_up_otherwise(api, options, kept):
    setup = duel(ana={"iq": 17}, **options)
    setup["combatants"][0]["carry"] = {"supplies": {"elixir": 1}}
    fight = api.fight("alley", setup)
    fight.send(END)
    for outsider in (fight.seen_by("player", "bo"), fight.seen_by("spectator")):
        shown = str(
            [
                outsider.events(),
                outsider.state,
                outsider.read("/result"),
                outsider.read("/timeline"),
            ]
        )
        assert [word in shown for word in ("'iq'", "elixir", "'seed'")] == [not kept] * 3
        assert [outsider.get(tail).status_code for tail in ("/bundle", "/page")] == [
            403 if kept else 200
        ] * 2
    assert fight.get("/bundle").is_success
