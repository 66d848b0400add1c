"""What stays true in any fight, whatever its moments, areas, positions and zones."""

from functools import cache

from tests.content.arena import each_ruleset
from tests.content.random_effects import HIDDEN, POSITIONS, effects_fight
from tests.content.test_random_content import change_someone
from tests.random_fights import pick, steps
from tests.statemachine.test_random_fights import check_holds, check_options
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.events.codec import decode
from tussle.projections import snapshots
from tussle.projections.event_views import event_documents
from tussle.projections.fold import fold
from tussle.projections.views import state_document
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.questions.appearance import descriptions
from tussle.statemachine.questions.narration import timeline
from tussle.statemachine.questions.odds import odds_of
from tussle.statemachine.questions.options import legal_commands

FIGHTS = 8
OUTSIDER = frozenset()


def check_effects(state):
    for who in state.combatants.values():
        assert 0 <= who.pools["mana"] <= who.full["mana"]
        if who.has("near_s3") and who.present:
            bearer = state.who(who.status_details["near_s3"].by)
            assert bearer.has("s3") and bearer.present and not bearer.looks_dead
            assert grid.apart(who, bearer) <= state.content["statuses"]["s3"]["aura"]["within"]
        for name in POSITIONS:
            assert not who.has(f"holding_{name}") or name in {h.position for h in who.grips}
            assert not who.has(f"held_in_{name}") or name in {h.position for h in who.held_by}


@cache
def played(ruleset, seed):
    fight, setup, random = effects_fight(ruleset, seed)
    for n, state in enumerate(steps(fight, random, 50, meddling=0.05)):
        check_holds(state)
        check_effects(state)
        if n % 5 == 0:
            check_options(state, fight.record.chance, random)
            if options := legal_commands(state):
                odds = odds_of(rules_of(state), state, pick(random, options), OUTSIDER)
                assert odds is None or 0 <= odds["chance"] <= 1
        if state.pending is None and random.random() < 0.03:
            change_someone(fight, setup, random)
    fight.send({"action": "end"})
    return fight


@each_ruleset
def test_every_option_is_accepted_nothing_stalls_and_the_fold_is_the_live_state(ruleset):
    unseen = {"spent", "zone", "adjusted", "take_p0", "reverse", "reveal", "prompt"}
    for seed in range(4 * FIGHTS):
        if seed >= FIGHTS and not unseen:
            break
        record = (fight := played(ruleset, seed)).record
        assert fold(map(decode, record.payloads)) == record.state
        assert snapshots.unpack(snapshots.pack(record.state, b"")) == (record.state, b"")
        assert len(fight.timeline()) == record.state.version
        assert descriptions(record.state)[HIDDEN]
        unseen -= {event["data"].get("trigger", event["type"]) for event in fight.events()}
    assert not unseen


@each_ruleset
def test_the_bundle_verifies_with_no_code_from_the_game(ruleset):
    keyring = Keyring.generate()
    for seed in range(FIGHTS):
        record = played(ruleset, seed).record
        report = verify_bundle(b"".join(write_bundle(record.state.id, record.payloads, keyring)))
        assert report.ok, (seed, report.failure)


def before_anything_is_revealed(record):
    events = record.events
    shown = (
        event
        for event in events
        if getattr(event.fact, "trigger", "") == "reveal"
        or getattr(event.fact, "remark", "") == "was_secretly"
    )
    last = next(shown, None)
    return events if last is None else events[: last.seq - 1]


@each_ruleset
def test_an_outsider_learns_of_no_hidden_status_before_one_is_revealed(ruleset):
    borne = 0
    for seed in range(FIGHTS):
        events = before_anything_is_revealed(played(ruleset, seed).record)
        now = fold(events)
        created, *others = event_documents(events, now, OUTSIDER)
        borne += HIDDEN in str(event_documents(events, now)[1:])
        shown = [created["data"]["combatants"], *others, *timeline(others, now)]
        assert not [each for each in (*shown, state_document(now, OUTSIDER)) if HIDDEN in str(each)]
    assert borne > FIGHTS // 2
