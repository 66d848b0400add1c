import random
import time
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from tests.random_fights import RULESETS, next_command
from tests.statemachine.drill import drill, gm
from tests.statemachine.situations import SEED, situations
from tussle import Fight, Refused, limits
from tussle.errors import Invalid, NotAllowed, StaleVersion
from tussle.events.commands import Command, Stamp
from tussle.events.validation import parse
from tussle.projections import snapshots
from tussle.projections.event_views import event_documents
from tussle.projections.views import state_document
from tussle.statemachine import registry
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.deciding.decide import decide
from tussle.statemachine.deciding.directives import DIRECTIVES
from tussle.statemachine.questions.narration import timeline
from tussle.statemachine.questions.options import legal_commands

pytestmark = pytest.mark.usefixtures("drills")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_deciding_changes_nothing_reads_no_clock_and_gives_the_same_facts_again(
    ruleset, monkeypatch
):
    picker, states = random.Random(0), situations(ruleset)[::4]
    global_random = random.getstate()
    for state in states:
        command, before = next_command(state, picker), snapshots.pack(state, b"")
        with monkeypatch.context() as patch:
            patch.delattr(time, "time_ns")
            patch.delattr(time, "time")
            facts = decide(state, command, SEED, Stamp(5))
        assert snapshots.pack(state, b"") == before
        registry.bind(loaded := snapshots.unpack(before)[0])
        assert decide(loaded, command, SEED, Stamp(5)) == facts
    assert random.getstate() == global_random


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"actor": "ana", "action": "Jab"}, 'Unknown action "Jab" in `action`. Did you mean "jab"'),
        ({"actor": "zed", "action": "pass"}, 'Unknown combatant "zed" in `actor`'),
        ({"actor": "ana", "action": "jab", "target": "zed"}, 'combatant "zed" in `target`'),
        ({"actor": "ana", "action": "jab", "targets": ["bo", "bo"]}, "none twice"),
        ({"actor": "ana", "action": "drop", "item": "axe"}, 'Unknown item "axe"'),
        ({"actor": "ana", "action": "release", "target": "bo", "part": "tail"}, "Unknown part"),
        ({"actor": "ana", "action": "jab"}, "needs `target`"),
        ({"actor": "ana", "action": "pass", "to": [1, 1]}, "does not take `to`"),
        ({"action": "pass"}, "needs `actor`"),
    ],
)
def test_a_badly_worded_command_is_invalid(command, cause):
    with pytest.raises(Invalid, match=cause):
        drill().send(command)


def test_a_command_may_insist_on_the_version_that_it_was_chosen_at():
    fight = drill()
    version = fight.state["version"]
    for wrong in (0, version - 1, version + 1):
        with pytest.raises(StaleVersion, match=f"at version {version}"):
            gm(fight, "end_round", expected_version=wrong)
    assert fight.act("ana", "pass", expected_version=version)[0]["seq"] == version + 1


def test_nobody_is_their_own_target():
    with pytest.raises(NotAllowed, match="their own jab"):
        drill().act("ana", "jab", target="ana")


def values(state):
    """For each field, values that mostly name something in this fight."""
    rules, everyone = registry.find(state.ruleset), list(state.combatants.values())
    ids = [who.id for who in everyone]
    items = [item.id for who in everyone for item in (*who.holding, *who.carrying)]
    items += [item.id for item, _ in state.ground]
    squares = [[x, y] for x in range(-2, 6) for y in range(-1, 3)] + [[limits.COORDINATE, 0]]
    words = ("using", "part", "attack", "declare", "pace", "type")
    return {
        **{field: sorted(rules.vocabulary.get(field, ["x"])) for field in words},
        **dict.fromkeys(("target", "into", "by"), ids),
        **dict.fromkeys(("item", "weapon"), items or ["x"]),
        **dict.fromkeys(("to", "then_to", "onto", "face"), squares),
        **dict.fromkeys(("lethal", "enabled", "direct"), (True, False)),
        **dict.fromkeys(("author", "reason", "nonce"), ("x", "\0", "\ud800")),
        "targets": [[id] for id in ids] + [ids[:2], ids[1:], ids[::-1], []],
        "skill": ["brawn", "judo", "staff", "x"],
        "params": [{"x": 1}, {}],
        "amount": [0, 1, 7, 40, limits.AMOUNT],
        "pool": ["hp", "fp", "sdc"],
        "pools": [{"hp": -limits.AMOUNT}, {"hp": limits.AMOUNT}, {"fp": 0}, {"sdc": -1}],
        "condition": rules.conditions,
        "clear": [
            [],
            rules.conditions[:9],
            *([name] for who in everyone for name in who.conditions()),
        ],
        **dict.fromkeys(("turns", "rounds"), (1, 2, limits.AMOUNT)),
        "sheet": [{}, *(who.sheet.fields for who in everyone)],
        "supplies": [{}, {"potion": 0}],
        "knows": [[], ["x"]],
        "level": ["dim", "plain"],
        "meta": [{}, {"x": [1.5, None]}, {"x": 2**70}, {"x": "\ud800"}],
        "combatant": [{"id": "new", "sheet": sheet} for sheet in ({}, everyone[0].sheet.fields)],
        "orders": [[], ["decline"], sorted(rules.answers)[:8], [{"action": "x"}]],
        **dict.fromkeys(("public", "void"), (True, False)),
        "cause": ["decision", "rounds"],
        "about": [0, 1, 2**53],
        "winner": ["t0", "x"],
        "situation": [[], ["behind"], ["unaware"], ["behind", "behind"]],
        "rolls": [
            {f"{id}.{purpose}": totals for id in ids}
            for purpose in rules.dice_for
            for totals in (3, 18, [1, 20], [], limits.AMOUNT)
        ],
        "prompt": [state.pending.id if state.pending else "p1"],
        "expected_version": [state.version],
    }


def plausible(state, picker, pool):
    """A command that has the fields of its action, with any values."""
    rules = registry.find(state.ruleset)
    if state.pending:
        fields = picker.sample(["target", "part", "using", "item", "weapon", "to", "attack"], 2)
        name, needs, takes = picker.choice([*sorted(rules.answers), "decline"]), (), fields
    else:
        action = picker.choice(list(rules.by_name.values()))
        name, needs, takes = action.name, action.needs, action.takes
    actor = state.pending.actor if state.pending else state.turn or picker.choice(pool["target"])
    fields = [*needs, *(field for field in takes if picker.random() < 0.3)]
    return {"actor": actor, "action": name} | {f: picker.choice(pool[f]) for f in fields}


def test_the_generated_commands_use_every_field():
    assert {"actor", "action", *values(situations("opposed")[0])} == set(Command.__struct_fields__)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_action_that_would_be_accepted_is_offered(ruleset):
    picker, accepted = random.Random(0), 0
    for state in situations(ruleset):
        offered = {(option.actor, option.action) for option in legal_commands(state)}
        pool = values(state)
        for _ in range(30):
            command = parse(Command, plausible(state, picker, pool))
            with suppress(Refused):
                decide(state, command, SEED, Stamp(0))
                # The options walk up only to those who are still fighting.
                fallen = command.to and command.target and not state.who(command.target).fighting
                assert fallen or (command.actor, command.action) in offered, command
                accepted += 1
    assert accepted > 1000


@st.composite
def commands(draw, state):
    """An option, an action or a directive, with a few fields set to anything."""
    pool, picker = values(state), draw(st.randoms(use_true_random=True))
    kind = draw(st.sampled_from(["option", "action", "directive"]))
    if kind == "directive":
        name = draw(st.sampled_from(list(DIRECTIVES)))
        directive = DIRECTIVES[name]
        takes = (*directive.takes, *registry.find(state.ruleset).damage_takes * (name == "damage"))
        fields = [*directive.needs, *["target"] * directive.personal]
        fields += [field for field in takes if draw(st.booleans())]
        command = {"action": name} | {f: draw(st.sampled_from(pool[f])) for f in fields}
    elif kind == "action":
        command = plausible(state, picker, pool)
    else:
        command = to_builtins(next_command(state, picker))
    pool["actor"] = pool["target"]
    anything = st.text(max_size=3) | st.integers() | st.none()
    for field in draw(st.lists(st.sampled_from(["rolls", "situation"] * 8 + [*pool]), max_size=2)):
        likely = st.sampled_from(pool[field])
        command[field] = draw(likely if draw(st.integers(0, 5)) else anything)
    return command


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_any_command_is_refused_or_leaves_a_fight_that_can_be_shown_and_played(ruleset, data):
    states = situations(ruleset)
    record = Continuation(states[data.draw(st.integers(0, len(states) - 1))], b"", SEED)
    for _ in range(8):
        before = record.state
        try:
            record.play(parse(Command, data.draw(commands(before))), 0)
        except Refused as refusal:
            assert refusal.detail and record.state is before  # noqa: PT017
        state = record.state
        if state.status == "active" and (state.pending or state.turn):
            assert legal_commands(state)
    for viewpoint in (None, frozenset()):
        assert state_document(state, viewpoint)["version"] == state.version
        assert len(timeline(event_documents(record.events, state, viewpoint), state)) == len(
            record.events
        )


@pytest.mark.parametrize(
    ("bo", "obstacles"),
    [({"team": "ana", "position": [2, 0]}, []), ({"position": [2, 0]}, [[1, 0]])],
    ids=["a friend", "an enemy behind an obstacle"],
)
def test_an_attack_that_needs_an_unusual_move_first_is_offered(bo, obstacles):
    sheet = {"level": 1, "attacks": 1, "hp": 10}
    combatants = [{"id": "ana", "sheet": sheet}, {"id": "bo", "sheet": sheet, **bo}]
    options = {"turns": "free", "obstacles": obstacles}
    fight = Fight({"ruleset": "d20", "combatants": combatants, "options": options})
    assert {"strike", "grab"} <= {option["command"]["action"] for option in fight.options("ana")}
