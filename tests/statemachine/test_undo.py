import pytest
from msgspec.structs import replace

from tests.random_fights import RULESETS
from tests.statemachine.drill import Clock, data, gm, of
from tests.statemachine.tables import SIGNED, RandomTable, asked, report_of, seat, sent, table
from tussle import Fight, limits
from tussle.audit.fork import fork, redecide
from tussle.errors import Ended, Invalid, NotAllowed
from tussle.events.codec import decode
from tussle.events.commands import Command
from tussle.projections import snapshots
from tussle.projections.event_views import event_documents
from tussle.projections.fold import fold
from tussle.projections.views import state_document
from tussle.statemachine import registry
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.questions.narration import timeline


def timeless(state):
    return {name: value for name, value in state.items() if name not in ("version", "at")}


def hurt(fight, amount=1):
    return gm(fight, "damage", target="cy", amount=amount)


def test_it_is_one_fact_that_names_the_events_of_the_action_and_its_answer():
    fight = table()
    before = fight.state
    fight.act("ana", "grapple", target="bo", rolls={"ana.attack": 10})
    fight.act("bo", "decline")
    span = {"first": before["version"] + 1, "last": fight.state["version"]}
    assert [(event["type"], event["data"]) for event in gm(fight, "undo")][1:] == [("undone", span)]
    assert timeless(fight.state) == timeless(before)
    assert [edit.seq for edit in report_of(fight.record).edits] == [span["last"] + 1]


def test_it_closes_an_open_prompt_and_starts_the_clock_again():
    clock = Clock()
    fight = asked(turn_seconds=30, prompt_seconds=5, clock=clock)
    clock.now += 4_000
    gm(fight, "undo")
    assert (fight.state["pending"], fight.state["deadline"]) == (None, clock.now + 30_000)


def test_it_takes_back_what_followed_by_itself():
    clock = Clock()
    fight = table(turn_seconds=30, clock=clock)
    fight.act("bo", "autopilot")
    fight.act("ana", "standing_orders", orders=["decline"])
    fight.act("cy", "standing_orders", orders=["decline"])
    before = fight.state
    fight.act("ana", "pass")
    clock.now += 30_000
    assert fight.tick() and fight.state["round"] == 2
    gm(fight, "undo")
    assert timeless(fight.state) == timeless(before) | {"deadline": clock.now + 30_000}


def test_it_can_be_repeated_up_to_its_limit():
    fight = table()
    for _ in range(limits.UNDO + 1):
        hurt(fight)
    for left in reversed(range(1, limits.UNDO + 1)):
        gm(fight, "undo")
        assert of(fight, "cy")["hp"] == 10 - left
    with pytest.raises(NotAllowed, match="nothing to undo"):
        gm(fight, "undo")


def test_a_note_a_pause_and_standing_orders_stay():
    fight = table()
    hurt(fight)
    fight.act("bo", "standing_orders", orders=["dodge"])
    gm(fight, "note", **SIGNED)
    gm(fight, "pause")
    gm(fight, "undo")
    assert (of(fight, "cy")["hp"], fight.state["status"]) == (10, "paused")
    assert of(fight, "bo")["orders"] == [{"action": "dodge"}]
    undone = {line["type"] for line in fight.timeline() if line.get("undone")}
    assert "damage" in undone and "note" not in undone


def test_the_same_action_again_rolls_fresh_dice():
    fight, faces = table("opposed", ana={"skills": {"brawn": "9d100"}}), []
    for _ in range(2):
        faces.append(data(fight.act("ana", "strike", target="bo"), "roll")[0]["faces"])
        gm(fight, "undo")
    assert faces[0] != faces[1]


def test_it_passes_neither_a_leave_nor_the_end():
    fight = table()
    hurt(fight)
    fight.act("bo", "leave")
    hurt(fight)
    gm(fight, "undo")
    with pytest.raises(NotAllowed):
        gm(fight, "undo")
    hurt(fight)
    gm(fight, "end")
    with pytest.raises(Ended):
        gm(fight, "undo")


def test_a_command_that_still_waits_is_withdrawn_and_the_prompt_stays():
    fight = asked()
    [waiting] = hurt(fight)
    assert data(gm(fight, "undo"), "undone") == [{"first": waiting["seq"], "last": waiting["seq"]}]
    assert sent(fight.act("bo", "decline")) == [("gm", "bo", "decline")]


def test_a_leave_that_still_waits_is_not_withdrawn():
    fight = asked()
    fight.act("cy", "leave")
    with pytest.raises(NotAllowed):
        gm(fight, "undo")


def test_a_command_that_waited_is_undone_before_the_exchange_that_it_waited_for():
    fight = asked()
    hurt(fight)
    fight.act("bo", "decline")
    gm(fight, "undo")
    assert (of(fight, "cy")["hp"], len(fight.state["holds"])) == (10, 1)
    gm(fight, "undo")
    assert (of(fight, "cy")["hp"], fight.state["holds"]) == (10, [])


def test_the_events_of_someone_whose_joining_was_undone_can_still_be_told_to_a_player():
    fight = table(turns="free")
    gm(fight, "join", combatant=seat("di"))
    fight.act("di", "strike", target="bo", rolls={"di.attack": 10})
    gm(fight, "undo")
    assert data(gm(fight, "undo"), "undone")[0]["unjoined"] == ["di"]
    state = fight.record.state
    shown = event_documents(fight.record.events, state, frozenset({"bo"}))
    assert "di" not in fight.state["combatants"]
    assert any(line["text"].startswith("Di:") for line in timeline(shown, state))


def test_it_takes_back_a_beat_with_any_new_choices_and_everyone_chooses_again():
    fight = table("opposed", turns="simultaneous")
    before = fight.state
    fight.act("ana", "move", to=[-1, 0])
    fight.act("bo", "pass")
    gm(fight, "end_beat")
    fight.act("cy", "pass")
    gm(fight, "undo")
    assert timeless(fight.state) == timeless(before)


def test_a_fight_of_an_earlier_release_may_have_an_action_of_that_name():
    content = {"actions": {"undo": {"then": [{"damage": 2, "direct": True}]}}}
    setup = {"ruleset": "3d6", "ruleset_version": 2, "combatants": [seat("ana")]}
    fight = Fight(setup | {"content": content})
    fight.act("ana", "undo")
    assert of(fight, "ana")["hp"] == 8
    gm(fight, "undo")
    assert of(fight, "ana")["hp"] == 10 and report_of(fight.record).ok
    with pytest.raises(Invalid, match="has no `actor`"):
        table().act("ana", "undo")


def test_a_fork_can_undo_what_it_copied_and_keeps_its_stopped_clock():
    fight = table(turn_seconds=30)
    hurt(fight)
    record = fight.record
    copy = fork(
        record.events, record.head, len(record.events), "if", Seed(b"s" * 32), 0, stop_clock=True
    )
    copy.play(Command("undo"), 0)
    state = state_document(copy.state)
    assert (state["id"], state["combatants"]["cy"]["hp"], state["deadline"]) == ("if", 10, None)
    assert report_of(copy).ok


@pytest.mark.parametrize("crowd", [0, 60])
def test_what_it_needs_adds_little_to_a_snapshot(crowd):
    fight = table(turns="free")
    for n in range(crowd):
        gm(fight, "join", combatant=seat(f"c{n}"))
    for id in ("ana", "bo", "cy"):
        fight.act(id, "move", to=[0, 2])
    state = fight.record.state
    assert len(state.saved) == limits.UNDO
    assert (
        len(snapshots.pack(state, b"")) - len(snapshots.pack(replace(state, saved=()), b"")) < 500
    )


def what_counts(state):
    """All but the version, the clock, and the record of what was undone."""
    clock = {"deadline": None, "left_ms": None, "then_ms": None, "at": 0, "unattended": 0}
    record = {"version": 0, "quiet_since": 0, "saved": (), "undone": (), "unjoined": {}}
    return replace(state, **clock, **record, attended_at=0)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_after_an_undo_the_state_equals_the_earlier_one(ruleset):
    undone = 0
    for seed in range(9):
        game, earlier = RandomTable(ruleset, seed), []
        for _ in range(40):
            before = game.state
            if earlier and game.random.random() < 0.3:
                if game.random.random() < 0.5:
                    state, head = snapshots.unpack(snapshots.pack(before, game.fight.record.head))
                    game.fight.record = Continuation(state, head, game.fight.record.chance)
                rules = registry.bind(game.fight.record.state)
                game.fight.send(Command("undo"))
                assert what_counts(game.state) == what_counts(earlier.pop())
                assert game.state.binding.rules is rules
                undone += 1
            elif step(game):
                earlier = [*earlier, before][-limits.UNDO :]
    assert undone > 50


def step(game):
    """One edit, or one action or beat with all its answers. False if it is refused."""
    if game.send(game.edit() if game.random.random() < 0.3 else game.move()) is None:
        return False
    while game.state.pending or game.state.choices:
        game.send(game.move())
    return True


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_restless_fight_verifies_and_reads_the_same_from_a_snapshot(ruleset):
    kinds = set()
    for seed in range(9):
        game = RandomTable(ruleset, seed)
        record = game.fight.record
        for n, state in enumerate(game.play(70)):
            assert state.pending or not state.deferred
            assert state.status != "active" or state.waiting_for or not state.choices
            if not n % 5:
                assert snapshots.unpack(snapshots.pack(state, b"")) == (state, b"")
        gm(game.fight, "end")
        assert fold(map(decode, record.payloads)) == record.state
        assert report_of(record).failure is None
        assert redecide(record.events, {})["seq"] is None
        shown = event_documents(record.events, record.state, frozenset({"t0"}))
        kinds |= {line["type"] for line in timeline(shown, record.state)}
    assert {"chosen", "dropped", "undone", "awaited", "left", "joined"} <= kinds
