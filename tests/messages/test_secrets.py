"""Options, checks and reasons tell a player nothing of another team but what everyone is shown."""

from contextlib import suppress
from importlib import import_module
from random import Random

import pytest
from msgspec import convert

from tests.messages.sayings import KINDS, as_in_version_1, attempts, new_fight, states
from tests.random_fights import PACKAGES, RULESETS, pick
from tussle import Fight
from tussle.errors import Refused
from tussle.events.commands import Command
from tussle.projections.state import Written
from tussle.projections.views import state_document
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.questions import checks
from tussle.statemachine.questions.appearance import appearances
from tussle.statemachine.questions.options import legal_commands, option_documents

SEEDS = 3
OTHER_WEAPON = {"3d6": {"skill": 5, "parry": None, "type": "cutting"}, "d20": {}, "opposed": {}}


def disguised(state, team, random):
    """The same fight, in which the other teams keep only their appearance."""
    twin, seen = state.copy(), appearances(state)
    sheets = import_module(f"tests.rulesets.{PACKAGES[state.ruleset]}.random_sheets")
    handled = {
        item for who in state.combatants.values() if who.team == team for item in who.holding
    }
    for who in twin.combatants.values():
        if who.team == team:
            continue
        sheet = sheets.random_sheet(random)
        sheet = as_in_version_1(sheet) if state.ruleset_version == 1 else sheet
        shown = {each["id"]: each for each in seen[who.id].get("weapons", ())}
        weapons = []
        for weapon in who.sheet.fields["weapons"]:
            id = weapon["id"]
            # Whoever has a weapon in hand learns how it is used.
            ours = any((item.id, item.owner) == (id, who.id) for item in handled)
            other = {"id": id} | OTHER_WEAPON[state.ruleset] | shown.get(id, {})
            weapons.append((weapon if ours else other) | {"damage": "3d4"})
        who.sheet = Written(sheet | seen[who.id] | {"weapons": weapons})
        who.status_details, who.carrying, who.supplies, who.knows = {}, (), {}, ()
        who.marks = who.marks if who.looks_dead else {}
    return twin


def all_that_is_said(state, who, commands, *, odds):
    viewpoint = frozenset({who.team})
    verdicts = [checks.check(state, convert(each, Command), viewpoint) for each in commands]
    return (
        option_documents(state, who.id, odds=odds, viewpoint=viewpoint),
        list(checks.unavailable(state, who.id)),
        verdicts if odds else [each | {"odds": None} for each in verdicts],
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_enemys_hidden_sheet_changes_no_option_check_or_reason(ruleset, kind):
    compared = 0
    for seed in range(SEEDS):
        fight, _, random = new_fight(ruleset, kind, seed)
        for n, state in enumerate(states(fight, random)):
            if n % 8 == 0 and state.pending is None:
                who = state.combatants[state.turn or state.order[0]]
                twin = disguised(state, who.team, Random(n))
                tried = [c for c in attempts(state, random, 12) if c["actor"] == who.id]
                said, also = (all_that_is_said(s, who, tried, odds=True) for s in (state, twin))
                assert said == also, (seed, n)
                compared += bool(said[0])
    assert compared > 5


@pytest.mark.parametrize("ruleset", ["3d6", "d20"])
def test_an_attackers_hidden_sheet_changes_no_answer(ruleset):
    compared = 0
    for seed in range(SEEDS):
        fight, _, random = new_fight(ruleset, "version 2", seed)
        for n, state in enumerate(states(fight, random)):
            attacks = [] if state.pending or n % 2 else legal_commands(state, state.turn)
            if not (attacks := [each for each in attacks if each.target and not each.attack]):
                continue
            attack = pick(random, attacks)
            who = state.combatants[attack.target]
            if who.team == state.combatants[attack.actor].team:
                continue
            both = [
                Continuation(each, b"", fight.record.chance)
                for each in (state, disguised(state, who.team, Random(n)))
            ]
            with suppress(Refused):  # The other sheet may not allow that attack.
                for each in both:
                    each.play(attack, state.at)
                asked = [each.state for each in both if each.state.pending]
                if [each.pending.actor for each in asked] == [who.id] * 2 and _alike(asked):
                    tried = list(attempts(asked[0], random, 6))
                    said, also = (all_that_is_said(s, who, tried, odds=False) for s in asked)
                    assert said == also, (seed, n)
                    compared += 1
    assert compared > 3


def test_a_weapon_that_cannot_be_taken_is_seen_to_be_secured():
    sheet = {"level": 1, "attacks": 2, "hp": 9, "actions": {"disarm": 1}}
    claw = {"id": "claw", "damage": "1d4", "secured": True}
    pair = [{"id": "ana", "sheet": sheet}, {"id": "bo", "sheet": sheet | {"weapons": [claw]}}]
    state = Fight({"ruleset": "d20", "combatants": pair, "options": {"turns": "free"}}).record.state
    disarm = [{"actor": "ana", "action": "disarm", "target": "bo"}]
    said, also = (
        all_that_is_said(each, state.who("ana"), disarm, odds=True)
        for each in (state, disguised(state, "ana", Random(0)))
    )
    assert said == also and said[2][0]["reason"] == "item_secured"


def _alike(asked):
    first, second = (state_document(each, frozenset())["pending"] for each in asked)
    return first == second
