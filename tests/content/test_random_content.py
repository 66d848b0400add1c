"""What stays true in any fight, whatever its content."""

from contextlib import suppress
from functools import cache

from tests.content.arena import each_ruleset
from tests.content.random_content import content_fight
from tests.random_fights import random_setup, steps
from tests.statemachine.test_random_fights import check_holds, check_options
from tussle import Fight
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid
from tussle.events.codec import decode
from tussle.events.facts import RoundStarted
from tussle.projections import snapshots
from tussle.projections.event_views import event_documents
from tussle.projections.fold import fold
from tussle.statemachine.kernel.overlay import rules_of

FIGHTS = 25


def change_someone(fight, setup, random):
    """Another sheet, by amendment or by leaving and coming back."""
    id = random.choice(setup["combatants"])["id"]
    sheet = random_setup(setup["ruleset"], random, 2)["combatants"][0]["sheet"]
    if random.random() < 0.5 or setup.get("ruleset_version") == 1:  # Nobody comes back in that.
        with suppress(Invalid):  # It may have other pools.
            fight.send({"action": "amend", "target": id, "sheet": sheet})
    else:
        fight.send({"action": "leave", "target": id})
        again = {"id": id, "sheet": sheet, "position": [0, 0], "carry": {}}
        fight.send({"action": "join", "combatant": again})


@cache
def played(ruleset, seed):
    fight, setup, random = content_fight(ruleset, seed)
    for n, state in enumerate(steps(fight, random, 50, meddling=0.08)):
        check_holds(state)
        if n % 5 == 0:
            check_options(state, fight.record.chance, random)
        if state.pending is None and random.random() < 0.04:
            change_someone(fight, setup, random)
    fight.send({"action": "end"})
    return fight, setup


@each_ruleset
def test_every_option_is_accepted_nothing_stalls_and_the_fold_is_the_live_state(ruleset):
    causes = set()
    for seed in range(FIGHTS):
        fight, _ = played(ruleset, seed)
        record = fight.record
        assert fold(map(decode, record.payloads)) == record.state
        assert snapshots.unpack(snapshots.pack(record.state, b"")) == (record.state, b"")
        assert len(fight.timeline()) == record.state.version
        causes |= {
            (e["type"], e["data"].get("cause", "")[:2].rstrip("0123456789")) for e in fight.events()
        }
    steps_run = {(kind, source) for kind in ("damage", "restored", "transition") for source in "as"}
    assert steps_run | {("moved", "a"), ("supplied", "a")} <= causes


@each_ruleset
def test_the_bundle_verifies_with_no_code_from_the_game(ruleset):
    keyring = Keyring.generate()
    for seed in range(FIGHTS):
        record = played(ruleset, seed)[0].record
        report = verify_bundle(b"".join(write_bundle(record.state.id, record.payloads, keyring)))
        assert report.ok, (seed, report.failure)


@each_ruleset
def test_an_outsider_learns_of_no_supply_no_time_left_and_nothing_that_is_known(ruleset):
    for seed in range(FIGHTS):
        record = played(ruleset, seed)[0].record
        created, *others = event_documents(record.events, record.state, frozenset())
        shown = str([created["data"]["combatants"], others])
        assert not [
            word for word in ("flask", "'knows'", "'unit'", "'turns'", "'sheet'") if word in shown
        ]


@each_ruleset
def test_each_survivors_carry_starts_a_new_fight_as_the_old_one_ended(ruleset):
    compared = 0
    for seed in range(FIGHTS):
        fight, setup = played(ruleset, seed)
        setup = {field: value for field, value in setup.items() if field != "ruleset_version"}
        if fight.record.state.ruleset_version == 1:  # Its injuries and times are marks.
            continue
        old, result = fight.record.state, fight.result()["combatants"]
        combatants = [
            {"id": id, "sheet": who.sheet.fields, "carry": result[id]["carry"]}
            for id, who in old.combatants.items()
        ]
        again = Fight(setup | {"combatants": combatants, "options": {"turns": "free"}}, seed=seed)
        events = again.record.events
        opening = events[
            : next(n for n, e in enumerate(events) if isinstance(e.fact, RoundStarted))
        ]
        assert "roll" not in [event["type"] for event in again.events()[: len(opening)]]
        new = fold(opening)
        for id, was in old.combatants.items():
            # The game master can wake someone whose wounds knock them out again at once.
            if not (was.conscious and rules_of(old).fate(old, was)) and was.awareness != "dead":
                now, compared = new.combatants[id], compared + 1
                assert (now.pools, now.injuries, now.supplies) == (
                    was.pools,
                    was.injuries,
                    was.supplies,
                )
                assert sorted(now.states()) == sorted(was.states()), (seed, id)
                assert times(now) == times(was), (seed, id)
    assert compared > 2 * FIGHTS


def times(who):
    return {name: (d.unit, d.left) for name, d in who.status_details.items() if d.unit}
