"""An open prompt keeps nobody from running the fight."""

import pytest

from tests.statemachine.drill import Clock, data, gm, of
from tests.statemachine.tables import KEYRING, SIGNED, asked, report_of, seat, sent, table
from tussle import limits
from tussle.audit.bundle import write_bundle
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid, NotAllowed, StaleVersion
from tussle.events.codec import chained
from tussle.events.commands import Command


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(
    "command",
    [
        {"actor": "cy", "action": "leave"},
        {"actor": "cy", "action": "surrender"},
        {"action": "end_round"},
        {"action": "damage", "target": "bo", "amount": 1},
        {"action": "heal", "target": "bo", "amount": 1},
        {"action": "set_condition", "target": "bo", "condition": "prone"},
        {"action": "join", "combatant": seat("di")},
        {"action": "amend", "target": "bo", "supplies": {"ale": 1}},
        {"action": "correct", "target": "bo", "pools": {"hp": 1}, **SIGNED},
    ],
    ids=lambda command: command["action"],
)
def test_a_command_waits_for_the_exchange_and_then_does_what_it_would_have(command, version):
    early, late = asked(version=version), asked(version=version)
    before = early.state
    assert [event["type"] for event in early.send(command)] == ["deferred"]
    assert early.state == before | {"version": before["version"] + 1}
    events = early.act("bo", "decline")
    assert sent(events)[1:] == [("deferred", command.get("actor"), command["action"])]
    late.act("bo", "decline")
    late.send(command)
    assert early.state == late.state | {"version": early.state["version"]}
    assert report_of(early.record).ok


def test_commands_run_in_the_order_in_which_they_came_and_may_build_on_each_other():
    fight = asked()
    gm(fight, "join", combatant=seat("di"))
    gm(fight, "damage", target="di", amount=3)
    fight.act("di", "standing_orders", orders=["dodge"])
    gm(fight, "heal", target="di", amount=1)
    fight.act("bo", "decline")
    assert (of(fight, "di")["hp"], of(fight, "di")["orders"]) == (8, [{"action": "dodge"}])


def test_a_command_is_checked_before_it_is_stored():
    fight = asked()
    with pytest.raises(Invalid, match="zed"):
        gm(fight, "damage", target="zed", amount=1)
    with pytest.raises(NotAllowed, match="not prone"):
        gm(fight, "clear_condition", target="bo", condition="prone")
    with pytest.raises(StaleVersion):
        gm(fight, "end_round", expected_version=1)
    fight.act("cy", "leave", expected_version=fight.state["version"])
    with pytest.raises(NotAllowed, match="has left"):
        fight.act("cy", "leave")
    assert ("deferred", "cy", "leave") in sent(fight.act("bo", "decline"))


def test_only_so_many_commands_wait(monkeypatch):
    monkeypatch.setattr(limits, "DEFERRED", 2)
    fight = asked()
    for _ in range(2):
        gm(fight, "damage", target="cy", amount=1)
    with pytest.raises(NotAllowed, match="2 commands are waiting"):
        gm(fight, "damage", target="cy", amount=1)


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("action", ["leave", "surrender"])
def test_whoever_is_asked_declines_and_then_goes(action, paused):
    fight = asked()
    if paused:
        gm(fight, "pause")
    events = gm(fight, action, target="bo")
    assert sent(events) == [("exit", "bo", "decline"), ("deferred", None, action)]
    assert (fight.state["pending"], fight.state["holds"], fight.state["turn"]) == (None, [], "cy")
    assert report_of(fight.record).ok


def test_a_player_cannot_leave_a_hold_by_leaving_as_it_closes():
    fight = asked(turns="free")
    fight.record.play(Command("leave", "bo"), 0, "token:bo", player=True)
    fight.tick()
    assert [each["reason"] for each in data(fight.events(), "dropped")] == ["leave_in_hold"]
    assert of(fight, "bo")["present"] and report_of(fight.record).ok


def test_a_waiting_end_round_does_not_give_up_the_next_round():
    fight = table(order=["cy", "bo", "ana"])
    fight.act("cy", "pass")
    fight.act("bo", "pass")
    fight.act("ana", "grapple", target="bo", rolls={"ana.attack": 10})
    gm(fight, "end_round")
    [dropped] = data(fight.act("bo", "decline"), "dropped")
    assert (dropped["reason"], fight.state["round"]) == ("round_over", 2)


def test_the_end_drops_what_waits_but_a_correction_still_counts():
    fight = asked()
    gm(fight, "damage", target="cy", amount=1)
    gm(fight, "correct", target="cy", pools={"hp": 4}, **SIGNED)
    [dropped] = data(gm(fight, "end"), "dropped")
    assert (dropped["command"]["action"], dropped["reason"]) == ("damage", "fight_over")
    result = fight.result()
    assert (result["revision"], result["combatants"]["cy"]["carry"]["pools"]["hp"]) == (2, 4)


def test_the_words_of_a_correction_stay_sealed_while_it_waits_and_when_it_is_dropped():
    fight = asked()
    gm(fight, "correct", target="cy", pools={"hp": 4}, **SIGNED)
    gm(fight, "set_condition", target="ana", condition="prone")
    gm(fight, "correct", target="bo", condition="kneeling", **SIGNED)
    fight.act("bo", "decline")
    bare = [chained(payload) for payload in fight.record.payloads]
    assert b"secret reason" not in b"".join(bare)
    assert verify_bundle(b"".join(write_bundle("fight", bare, KEYRING))).ok


def test_a_waiting_command_leaves_the_clock_of_the_prompt_alone():
    clock = Clock()
    fight = asked(prompt_seconds=5, clock=clock)
    clock.now += 3_000
    gm(fight, "damage", target="cy", amount=1)
    clock.now += 2_000
    assert fight.tick() and of(fight, "cy")["hp"] == 9


class TestTheClockOfFreeTurns:
    def late_attack(self, **options):
        self.clock = Clock()
        fight = table(turns="free", turn_seconds=10, clock=self.clock, **options)
        self.start = self.clock.now
        self.clock.now += 7_000
        fight.act("ana", "grapple", target="bo", rolls={"ana.attack": 10})
        return fight

    def test_a_prompt_has_its_own_time_and_the_round_keeps_its_deadline(self):
        fight = self.late_attack(prompt_seconds=5)
        assert fight.state["deadline"] == self.start + 12_000
        self.clock.now += 1_000
        fight.act("bo", "decline")
        assert fight.state["deadline"] == self.start + 10_000

    def test_a_round_whose_time_ran_out_meanwhile_ends_after_the_answer(self):
        fight = self.late_attack(prompt_seconds=5)
        self.clock.now += 4_000
        fight.act("bo", "decline")
        assert fight.tick() and fight.state["round"] == 2

    def test_a_pause_stops_both_clocks(self):
        fight = self.late_attack(prompt_seconds=5)
        gm(fight, "pause")
        self.clock.now += 60_000
        gm(fight, "resume")
        fight.act("bo", "decline")
        assert fight.state["deadline"] == self.start + 70_000

    def test_a_prompt_with_no_time_of_its_own_has_that_of_the_round(self):
        assert self.late_attack().state["deadline"] == self.start + 17_000

    def test_an_unasked_answer_leaves_the_clock_alone(self):
        fight = self.late_attack(prompts="never", prompt_seconds=5)
        assert data(fight.events(), "clock") == [{"deadline": self.start + 10_000}]
