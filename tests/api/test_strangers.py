"""Strangers with their own tokens, and what the readers of a fight make of an undo."""

import pytest

from examples.leaderboard import Leaderboard
from tests.redis_servers import eventually
from tests.service.test_every_result import archive_all
from tests.services import KEY, Api, RemoteFight, ServiceProcess, checked, serving
from tests.setups import GRAPPLE, PASS, SHEET, duel
from tussle import limits
from tussle.errors import Forbidden, NotAllowed
from tussle.subscribers import connect

pytestmark = pytest.mark.parametrize("backend", ["redis"])

UNDO = {"action": "undo"}
SIGNED = {"author": "desk", "reason": "A slip"}
STRIKE = {"actor": "ana", "action": "strike", "target": "bo"}
JOIN = {"action": "join", "combatant": {"id": "cy", "sheet": SHEET}}


def orders(*answers):
    return {"actor": "ana", "action": "standing_orders", "orders": answers}


def damage(amount):
    return {"action": "damage", "target": "bo", "amount": amount, "by": "ana"}


def test_what_others_read_is_the_same_whatever_was_chosen(api):
    def seen(id, choice):
        fight = api.fight(id, duel(turns="simultaneous", order=["ana", "bo"]))
        version = fight.state["version"]
        own = fight.seen_by("player", "ana").send(choice)
        assert own["state"]["combatants"]["ana"]["choice"] == choice
        rival, spectator = fight.seen_by("player", "bo"), fight.seen_by("spectator")
        replies = [rival.get("/options", odds=True, unavailable=True)]
        replies.append(rival.post(PASS | {"actor": "bo"}, tail="/checks"))
        for other in (rival, spectator):
            replies += [other.get(), other.get(at=version + 1)]
            replies += [other.get(tail, after=version) for tail in ("/events", "/timeline")]
        assert all(reply.is_success and "strike" not in reply.text for reply in replies[1:])
        return [len(reply.content) for reply in replies]

    assert seen("a", PASS) == seen("b", STRIKE | {"part": "left_arm", "nonce": "x" * 99})


def test_the_game_master_removes_a_player_who_never_answers(api):
    fight = api.fight("f", duel())
    fight.send(GRAPPLE)
    fight.seen_by("moderator").send(
        {"action": "correct", "target": "ana", "pools": {"hp": 4}} | SIGNED
    )
    state = fight.send({"action": "leave", "target": "bo"})["state"]
    everyone = state["combatants"]
    assert (state["pending"], everyone["bo"]["present"], everyone["ana"]["hp"]) == (None, False, 4)
    assert "A slip" not in fight.seen_by("spectator").get("/events").text


def test_a_players_leave_is_dropped_if_the_exchange_holds_them(api):
    fight = api.fight("f", duel())
    fight.send(GRAPPLE)
    reply = fight.seen_by("player", "bo").send({"actor": "bo", "action": "leave"})
    assert reply["events"][-1]["data"]["reason"] == "leave_in_hold"
    assert fight.read("/verification")["ok"]


def test_with_simultaneous_turns_a_player_may_leave_with_no_action_left(api):
    fight = api.fight("f", duel({"attacks": 1}, turns="simultaneous"))
    fight.send(PASS)
    fight.send(PASS | {"actor": "bo"})
    events = fight.seen_by("player", "ana").send({"actor": "ana", "action": "leave"})["events"]
    assert events[1]["data"]["carry"] == {"pools": {"hp": 10, "fp": 10}}


@pytest.mark.parametrize("action", ["leave", "surrender", "standing_orders", "autopilot"])
def test_a_player_sends_only_what_the_fight_allows(api, action):
    command = orders("dodge") if action == "standing_orders" else {"actor": "ana", "action": action}
    others = [each for each in ("leave", "surrender") if each != action]
    strict, lenient = api.fight("a", duel(players_may=others)), api.fight("b", duel())
    with pytest.raises(Forbidden, match="Only the game master"):
        strict.seen_by("player", "ana").send(command)
    strict.send({"action": "pause"})  # Or the autopilot would play a hundred actions.
    assert strict.send(command)["events"]
    if action == "autopilot":
        lenient.send({"action": "pause"})
    assert lenient.seen_by("player", "ana").send(command)["events"]


def test_only_the_game_master_chooses_the_sharp_autopilot(api):
    fight = api.fight("f", duel())
    sharp = {"actor": "ana", "action": "autopilot", "level": "sharp", "enabled": False}
    with pytest.raises(Forbidden, match="sharp"):
        fight.seen_by("player", "ana").send(sharp)
    assert fight.send(sharp)["state"]["combatants"]["ana"]["autopilot_level"] == "sharp"


def test_the_same_orders_again_add_nothing_and_no_orders_make_a_rival_stale(api):
    fight = api.fight("f", duel())
    ana, version = fight.seen_by("player", "ana"), fight.state["version"]
    first, again = ana.send(orders("dodge")), ana.send(orders("dodge"))
    assert again == first | {"events": []}
    fight.seen_by("player", "bo").send(PASS | {"actor": "bo", "expected_version": version})


def test_a_job_that_is_run_again_does_not_bring_back_orders_that_changed_nothing(api):
    fight = api.fight("f", duel())
    first = fight.send(orders(), key="1")
    fight.send(orders("dodge"), key="2")
    assert fight.send(orders(), key="1") == first
    assert fight.state["combatants"]["ana"]["orders"] == [{"action": "dodge"}]


def test_a_player_changes_their_mind_only_so_often_between_two_actions(api):
    fight = api.fight("f", duel(turns="simultaneous"))
    ana = fight.seen_by("player", "ana")
    for n in range(limits.CHANGES):
        ana.send(orders(("dodge", "parry")[n % 2]))
    with pytest.raises(NotAllowed, match="changes of mind"):
        ana.send(orders())
    ana.send(PASS)
    with pytest.raises(NotAllowed, match="changes of mind"):
        ana.send(STRIKE)
    fight.send(PASS | {"actor": "bo"})
    assert ana.send(orders())["events"]


def test_a_minimal_reply_has_no_state(api):
    headers = {"Prefer": "respond-async, return=minimal"}
    created = checked(api.put("/v1/encounters/f", json=duel(), headers=headers))
    played = checked(api.post("/v1/encounters/f/commands", json=PASS, headers=headers))
    assert (set(created), set(played)) == ({"receipt"}, {"events", "receipt"})


def test_a_beat_too_long_for_one_append_is_finished_before_the_next_command(api):
    ids = [f"c{n}" for n in range(80)]
    crowd = [{"id": id, "sheet": {"health": 10}} for id in ids]
    setup = {"ruleset": "opposed", "combatants": crowd, "options": {"turns": "simultaneous"}}
    fight = api.fight("f", setup)
    for id in [*ids, "c0"]:
        state = fight.send({"actor": id, "action": "pass"})["state"]
    assert (state["round"], len(state["waiting_for"])) == (2, 79)


def test_a_stored_choice_survives_a_kill_and_is_played_once(backend, own_redis):
    args, env = ("--redis", own_redis.url), {"TUSSLE_API_KEY": KEY}
    choice = STRIKE | {"nonce": "once"}
    with ServiceProcess(*args, env=env) as service, Api(service.url, KEY) as api:
        first = api.fight("f", duel(turns="simultaneous")).send(choice)
        service.kill()
    own_redis.kill()
    own_redis.start()
    with ServiceProcess(*args, env=env) as service, Api(service.url, KEY) as api:
        fight = RemoteFight(api, "f")
        fight.send(PASS | {"actor": "bo"})
        assert fight.send(choice)["events"] == first["events"]
        played = [e["data"] for e in fight.events() if e["type"] == "command"]
        assert [each["sender"] for each in played if each["command"] == choice] == ["choice"]
        assert fight.state["waiting_for"] == fight.state["order"]


class TestAfterAnUndo:
    def test_a_players_token_goes_on_and_cannot_undo(self, api):
        fight = api.fight("f", duel())
        ana = fight.seen_by("player", "ana")
        ana.send(PASS)
        for other in (ana, fight.seen_by("moderator")):
            with pytest.raises(Forbidden):
                other.send(UNDO)
        fight.seen_by("gm").send(UNDO)
        assert ana.send(PASS)["state"]["combatants"]["ana"]["actions_left"] == 99

    def test_events_belong_to_the_round_that_it_went_back_to(self, api):
        fight = api.fight("f", duel())
        replies = [fight.send(each)["events"] for each in ({"action": "end_round"}, UNDO, PASS)]
        rounds = [[event["round"] for event in events] for events in replies]
        assert rounds == [[1, 2], [2, 1], [1, 1]]
        assert fight.events()[-6:] == [event for events in replies for event in events]

    def test_a_filter_for_what_can_be_undone_also_gives_the_undo(self, api):
        for kind in ("damage", "left"):
            checked(api.put(f"/v1/groups/{kind}", json={"types": [kind]}))
        fight = api.fight("f", duel())
        fight.send(damage(1))
        fight.send(UNDO)
        for kind, expected in (("damage", ["damage", "undone"]), ("left", [])):
            read = checked(api.post(f"/v1/groups/{kind}/reads", json={"consumer": "c"}))
            assert [e["type"] for each in read["deliveries"] for e in each["events"]] == expected
            feed = checked(api.get("/v1/feed", params={"type": kind}))
            assert [event["type"] for event in feed["events"]] == expected

    def test_the_search_forgets_a_join_and_follows_a_void(self, api):
        fight = api.fight("f", duel())
        for command in (JOIN, {"action": "pause"}, UNDO, {"action": "end", "winner": "ana"}):
            fight.send(command)
        fight.send({"action": "correct", "void": True} | SIGNED)

        def found(name):
            return checked(api.get("/v1/encounters", params={"combatant": name}))["encounters"]

        eventually(lambda: [each["notes"] for each in found("ana")] == [1])
        assert (found("cy"), found("ana")[0]["winner"]) == ([], None)

    def test_the_dice_statistics_leave_out_its_rolls(self, api):
        fight = api.fight("f", duel(prompts="never"))
        rolls = sum(event["type"] == "roll" for event in fight.send(STRIKE)["events"])
        fight.send(UNDO)
        luck = fight.read("/dice")
        assert (luck["rolls"], luck["undone"]) == (0, rolls)

    @pytest.mark.anyio
    async def test_a_projection_that_knows_nothing_of_it_is_right(self, api, redis_url):
        fight = api.fight("f", duel(bo={"hp": 500}))
        steps = [(damage(1), 1), (damage(2), 3), (UNDO, 1), (damage(4), 5), (damage(8), 13)]
        steps += [(UNDO, 5), (UNDO, 1), (damage(16), 17)]
        async with connect(redis_url, prefix="tussle") as subscriber:
            live = subscriber.read_model(Leaderboard())
            for command, total in steps:
                fight.send(command)
                await live.catch_up()
                assert await live.top("damage") == [("ana", total)]
            rebuilt = subscriber.read_model(type("New", (Leaderboard,), {"version": 99})())
            await rebuilt.catch_up()
            assert await rebuilt.top("damage") == [("ana", 17)]

    @pytest.mark.anyio
    async def test_an_archived_fight_still_leaves_out_what_was_undone(self, redis_url, tmp_path):
        with serving(redis_url, api_key=KEY, archive=tmp_path) as api:
            fight = api.fight("f", duel())
            for command in (damage(1), damage(2), UNDO, {"action": "end"}):
                fight.send(command)
            assert archive_all(api) == 1
            assert fight.read("/result")["combatants"]["bo"]["carry"]["pools"]["hp"] == 9
            async with connect(redis_url) as subscriber:
                board = subscriber.read_model(Leaderboard())
                await board.catch_up()
                assert await board.top("damage") == [("ana", 1)]
