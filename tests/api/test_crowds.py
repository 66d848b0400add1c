"""The largest fights, and callers who send too much, leave room for everybody else."""

import asyncio

import pytest

from tests.setups import PASS, SHEET, duel
from tussle import Fight, limits
from tussle.events import validation
from tussle.service.process import slow_lane
from tussle.service.reading import options
from tussle.statemachine.kernel import grid

on_redis = pytest.mark.parametrize("backend", ["redis"])


def crowd(size, ruleset="3d6", sheet=SHEET, **more):
    combatants = [{"id": f"c{n}", "team": f"t{n % 2}", "sheet": sheet} for n in range(size)]
    order = [who["id"] for who in combatants]
    return {"ruleset": ruleset, "combatants": combatants, "options": {"order": order} | more}


@pytest.mark.parametrize("tokens", [True, False], ids=["own tokens", "one key"])
def test_one_player_cannot_push_out_the_kept_refusals_of_another(api, tokens):
    fight = api.fight("alley", duel())
    ana, bo = (fight.seen_by("player", id) if tokens else fight for id in ("ana", "bo"))
    ana.post({"actor": "ana", "action": "dodge"})
    for n in range(203):
        bo.post({"actor": "ana" if tokens else "bo", "action": "dodge", "nonce": str(n)})
    kept = [each["command"].get("nonce") for each in fight.read("/refusals")["refusals"]]
    assert kept == [None, *map(str, range(4, 203))]


@on_redis
@pytest.mark.parametrize(("limit", "odds"), [("LISTED_OPTIONS", "false"), ("LISTED_ODDS", "true")])
def test_too_many_options_must_be_asked_for_by_actor(api, monkeypatch, limit, odds):
    monkeypatch.setattr(limits, limit, 5)
    fight = api.fight("alley", duel())
    refusal = fight.get("/options", odds=odds).json()
    assert refusal["code"] == "too_large" and "`actor`" in refusal["detail"]
    assert len(fight.options(actor="ana", odds=odds)) > 5


async def test_other_work_goes_on_while_options_are_listed(monkeypatch):
    monkeypatch.setattr(slow_lane, "SLICE_SECONDS", -1)
    fight = Fight(duel())
    listing = asyncio.create_task(
        options.listed(fight.record.state, [None], odds=True, viewpoint=None)
    )
    turns = 0
    while not listing.done():
        turns += 1
        await asyncio.sleep(0)
    assert turns >= len(listing.result()) == len(fight.options())


@on_redis
def test_a_million_turns_to_skip_stop_at_the_limit_and_the_fight_goes_on(api, monkeypatch):
    monkeypatch.setattr(limits, "SKIPPED_TURNS", 50)
    fight = api.fight("alley", crowd(3, "d20", {"level": 1, "attacks": 1000, "hp": 20}))
    for id in ("c2", "c1", "c0"):
        reply = fight.send({"action": "set_condition", "target": id, "condition": "paralyzed"})
    assert sum(event["data"].get("skipped", False) for event in reply["events"]) == 50
    assert reply["state"]["turn"] is None
    fight.send({"action": "clear_condition", "target": "c1", "condition": "paralyzed"})
    assert fight.send({"action": "end_round"})["state"]["turn"] == "c1"
    assert fight.read("/verification")["ok"]


@on_redis
def test_nothing_is_stored_that_a_bundle_could_not_hold(api, monkeypatch):
    monkeypatch.setattr(limits, "BUNDLE_EVENT_BYTES", 3000)
    monkeypatch.setattr(limits, "BUNDLE_COMMAND_BYTES", 4000)
    assert api.put("/v1/encounters/big", json=crowd(50)).json()["code"] == "too_large"
    fight = api.fight("alley", duel())
    note = {"action": "note", "author": "Desk 2"}
    assert fight.post(note | {"reason": "x" * 2500}).json()["code"] == "too_large"
    fight.send(note | {"reason": "x" * 1600})
    assert fight.read("/verification")["ok"]


@on_redis
def test_a_fork_copies_no_more_than_its_limit(api, monkeypatch):
    monkeypatch.setattr(limits, "FORK_EVENTS", 2)
    fight = api.fight("alley", duel())
    fight.send(PASS)
    assert fight.post({"id": "copy"}, tail="/forks").json()["code"] == "too_large"
    assert fight.post({"id": "copy", "at": 2}, tail="/forks").status_code == 201


def test_a_horde_on_autopilot_does_not_stop_before_the_players_turn(monkeypatch):
    monkeypatch.setattr(limits, "UNATTENDED_COMMANDS", 150)
    setup = crowd(200, "opposed", {"health": 10})
    for who in setup["combatants"]:
        who |= {"team": "all", "autopilot": who["id"] != "c199"}
    assert Fight(setup, seed=1).state["turn"] == "c199"


def test_a_long_name_is_not_compared_with_a_crowd_of_long_names():
    known = [f"{n:0128}" for n in range(1000)]
    assert "Choose from" in validation.unknown("actor", "0" * 127, known).detail
    assert 'mean "c7"' in validation.unknown("actor", "C7", [f"c{n}" for n in range(1000)]).detail


@pytest.mark.parametrize("door", [True, False])
def test_a_way_into_a_small_room_is_found_or_given_up_early(monkeypatch, door):
    ring = [[x, y] for x in range(-8, 9) for y in range(-8, 9) if max(abs(x), abs(y)) == 8]
    walls = [square for square in ring if not (door and square == [-8, 0])]
    state = Fight(duel(obstacles=walls)).record.state
    visited, pop = [], grid.heappop
    monkeypatch.setattr(grid, "heappop", lambda heap: visited.append(1) or pop(heap))
    assert bool(grid.detour(state, (40, 0), (0, 0))) == door
    assert door or len(visited) < 1000
