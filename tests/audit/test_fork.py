import msgspec
import pytest

from tests import setups
from tests.audit.forgeries import (
    SHEET,
    START,
    TRIP,
    at_a_prompt,
    changed,
    duel,
    forged_fault,
    of_kind,
    signed,
)
from tests.random_fights import RULESETS, random_fight
from tussle import Fight
from tussle.audit.fork import fork, redecide
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid, NotAllowed, NotFound
from tussle.events import facts
from tussle.events.codec import event_hash
from tussle.events.commands import Command
from tussle.projections.fold import fold
from tussle.projections.views import state_document
from tussle.statemachine.basics.seed import Seed

FRESH, FRESHER = Seed(b"f" * 32), Seed(b"g" * 32)
LATER = START + 10**9


def test_a_fork_copies_whole_commands_under_the_same_numbers():
    fight = duel()
    trip = fight.act("ana", "trip", **TRIP)
    fight.act("bo", "pass")
    record, end = fight.record, trip[-1]["seq"]
    for at in range(trip[0]["seq"], end + 1):
        copy = fork(record.events, record.head, at, "copy", FRESH, LATER)
        assert [(e.seq, e.at, e.fact) for e in copy.events[1:]] == [
            (e.seq, e.at, e.fact) for e in record.events[1:end]
        ]
    assert copy.state.forked_from == facts.Origin(
        "duel", end, event_hash(record.payloads[end - 1]).hex()
    )
    assert (copy.state.id, copy.state.seed_hash) == ("copy", FRESH.commitment)
    assert not {e.salt for e in copy.events if e.salt} & {e.salt for e in record.events}


def test_a_fork_of_a_finished_fight_stops_before_its_end_and_never_holds_its_seed():
    fight = duel()
    last = fight.act("ana", "trip", **TRIP)[-1]["seq"]
    seed = fight.send({"action": "end"})[-1]["data"]["seed"]
    at = fight.send({"action": "note", "author": "Moderator", "reason": "Fair."})[-1]["seq"]
    copy = fork(fight.record.events, fight.record.head, at, "copy", FRESH, LATER)
    assert (copy.state.version, copy.state.status) == (last, "active")
    assert seed.encode() not in b"".join(copy.payloads)


def test_a_fork_needs_a_version_that_exists_and_an_id():
    record = duel().record
    events = record.events
    for at in (0, len(events) + 1):
        with pytest.raises(NotFound, match="Choose one from 1"):
            fork(events, record.head, at, "copy", FRESH, LATER)
    with pytest.raises(Invalid, match="id must have"):
        fork(events, record.head, 1, "", FRESH, LATER)


@pytest.mark.parametrize("ruleset", ["3d6", "d20"])
def test_a_fork_at_a_prompt_takes_another_answer_and_gives_the_full_time_again(ruleset):
    record = at_a_prompt(ruleset, prompt_seconds=30)
    prompt, at = record.state.pending, record.state.version
    assert record.play_default(record.state.deadline)
    copy = fork(record.events, record.head, at, "copy", FRESH, LATER)
    assert (copy.state.pending, copy.state.deadline) == (prompt, LATER + 30_000)
    copy.play(Command(prompt.options[0].action, prompt.actor, prompt=prompt.id), LATER + 1)
    copy.play(Command("end"), LATER + 2)
    assert verify_bundle(signed(copy)).failure is None


def test_a_paused_fork_keeps_its_stopped_clock():
    record = duel(turn_seconds=9).record
    record.play(Command("pause"), START + 2000)
    copy = fork(record.events, record.head, record.state.version, "copy", FRESH, LATER)
    assert (copy.state.version, copy.state.left_ms) == (record.state.version, 7000)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_forks_and_forks_of_forks_verify_at_any_version(ruleset):
    record = random_fight(ruleset, 2, 20, size=3, prompt_seconds=5, turn_seconds=9).record
    for at in range(1, len(record.events), 9):
        copy = fork(record.events, record.head, at, "copy", FRESH, LATER)
        was = state_document(fold(record.events[: copy.state.forked_from.version]))
        assert state_document(copy.state)["combatants"] == was["combatants"]
        copy.play_default(LATER + 9000)
        again = fork(copy.events, copy.head, len(copy.events), "again", FRESHER, LATER + 10_000)
        again.play(Command("end"), LATER + 10_000)
        assert verify_bundle(signed(copy)).failure is None
        assert verify_bundle(signed(again)).failure is None


def test_inherited_dice_are_reported_as_inherited_and_a_forks_own_are_proved():
    fight = duel(turns="free")
    fight.act("ana", "trip", **TRIP)
    copy = fork(
        fight.record.events, fight.record.head, fight.record.state.version, "copy", FRESH, LATER
    )
    copy.play(Command("trip", "bo", target="ana", skill="staff", rolls={"bo.contest": 1}), LATER)
    copy.play(Command("end"), LATER)
    report = verify_bundle(signed(copy))
    assert (report.ok, report.dice_inherited, report.dice_proved) == (True, 2, 1)
    assert "copied 2 dice from another fight" in report.summary
    own = of_kind(copy.events, facts.Rolled)[-1]
    assert forged_fault(copy, changed(copy.events, own.seq, faces=(0,))) == (own.seq, "dice")


def test_a_whole_finished_fight_cannot_be_passed_off_as_inherited():
    fight = duel()
    end = fight.send({"action": "end"})[0]["seq"]
    forged = changed(fight.record.events, 1, forked_from=facts.Origin("other", 999, "00"))
    forged = changed(forged, of_kind(forged, facts.Resulted)[0].seq, fork=True)
    assert forged_fault(fight.record, forged) == (end, "rules")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_same_house_rules_make_no_difference(ruleset):
    record = random_fight(ruleset, 4, 30, turn_seconds=9).record
    events = record.events
    assert redecide(events, {})["seq"] is None
    copy = fork(events, record.head, len(events) // 2, "copy", FRESH, LATER)
    copy.play(Command("end"), LATER)
    assert redecide(copy.events, {})["seq"] is None


def test_other_house_rules_differ_first_at_the_roll_that_they_change():
    fight = duel()
    fight.act("ana", "pass")
    rolls = {"bo.contest": 10, "ana.contest": 1}
    strike = fight.act("bo", "strike", target="ana", skill="staff", rolls=rolls)
    fight.send({"action": "end"})
    (damage,) = [event for event in strike if event["data"].get("purpose") == "damage"]
    difference = redecide(fight.record.events, {"unarmed_damage": "1d4+10"})
    assert difference["seq"] == damage["seq"] == difference["redecided"]["lines"][0]["seq"]
    sent = msgspec.json.decode(msgspec.json.encode(difference))
    assert sent["recorded"]["events"][0] == damage
    instead = sent["redecided"]["events"][0]["data"]
    assert instead["faces"] == damage["data"]["faces"]
    assert instead["total"] == damage["data"]["total"] + 10


def test_a_command_that_other_house_rules_refuse_is_the_difference():
    fight = duel()
    seq = fight.act("ana", "move", to=[-5, 0])[0]["seq"]
    fight.send({"action": "end"})
    difference = redecide(fight.record.events, {"move_squares": 2})
    assert (difference["seq"], difference["redecided"]["events"]) == (seq, [])
    assert difference["refused"]


def test_deciding_again_needs_a_finished_fight_and_real_house_rules():
    fight = duel()
    with pytest.raises(NotAllowed, match="has ended"):
        redecide(fight.record.events, {})
    fight.send({"action": "end"})
    with pytest.raises(Invalid, match='Did you mean "move_squares"'):
        redecide(fight.record.events, {"move_square": 2})
    with pytest.raises(Invalid, match="move_squares"):
        redecide(fight.record.events, {"move_squares": "far"})


def test_a_fork_with_its_clock_stopped_never_times_out_and_its_own_forks_verify():
    record = duel(turn_seconds=9).record
    copy = fork(
        record.events, record.head, record.state.version, "copy", FRESH, LATER, stop_clock=True
    )
    assert copy.state.deadline is None
    copy.play(Command("pass", "ana"), LATER)
    assert (copy.state.turn, copy.state.deadline) == ("bo", None)
    again = fork(copy.events, copy.head, len(copy.events), "again", FRESHER, LATER)
    assert verify_bundle(signed(copy)).ok and verify_bundle(signed(again)).ok


def test_deciding_again_can_go_past_other_dice_that_change_no_outcome():
    fight = duel()
    fight.act("ana", "pass")
    rolls = {"bo.contest": 10, "ana.contest": 1, "bo.damage": 3}
    fight.act("bo", "strike", target="ana", skill="staff", rolls=rolls)
    moved = fight.act("ana", "move", to=[-5, 0])[0]["seq"]
    fight.send({"action": "end"})
    events, rules = fight.record.events, {"unarmed_damage": "1d6", "move_squares": 2}
    assert redecide(events, rules)["seq"] < moved
    difference = redecide(events, rules, outcomes_only=True)
    assert (difference["seq"], difference["passed"]) == (moved, 1)


def test_deciding_again_goes_past_bookkeeping_to_the_parry_that_would_have_failed():
    fight = Fight(setups.duel())
    # Bo's parry is 9. A penalty of 4 for each earlier one leaves 5, and then 1.
    for defence in 8, 5, 6:
        rolls = {"ana.attack": 10, "bo.defense": defence}
        fight.send(setups.GRAPPLE | {"rolls": rolls, "expected_version": fight.state["version"]})
        answered = fight.act("bo", "parry")
    fight.send({"action": "end"})
    [third] = [event["seq"] for event in answered if event["type"] == "roll"]
    events = fight.record.events
    difference = redecide(events, {"repeat_parry_penalty": 4}, outcomes_only=True)
    assert difference["seq"] == third
    assert "failure" in difference["redecided"]["lines"][0]["text"]
    assert redecide(events, {"repeat_parry_penalty": 1}, outcomes_only=True)["seq"] is None


def test_a_weaker_potion_changes_a_fight_at_the_drink():
    def potion(strength):
        return {"actions": {"drink": {"uses": "potion", "then": [{"heal": strength}]}}}

    ana = {"id": "ana", "sheet": SHEET, "carry": {"pools": {"hp": 9}, "supplies": {"potion": 1}}}
    fight = Fight({"ruleset": "opposed", "combatants": [ana], "content": potion(6)})
    [healed] = [event for event in fight.act("ana", "drink") if event["type"] == "restored"]
    fight.send({"action": "end"})
    events = fight.record.events
    weaker = redecide(events, {}, content=potion(2))
    assert (
        weaker["summary"] == f"With this content the fight first differs at event {healed['seq']}."
    )
    assert weaker["redecided"]["events"][0]["data"]["left"] == {"hp": 11}
    assert redecide(events, {}, content=potion(6))["seq"] is None
    assert redecide(events, {}, content={})["refused"]
    with pytest.raises(Invalid, match="heal"):
        redecide(events, {}, content=potion("plenty"))
