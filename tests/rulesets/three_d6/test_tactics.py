from random import Random

import pytest

from tests.rulesets.three_d6.duel import PSYCHIC, Duel
from tussle import Fight
from tussle.statemachine.autopilot import choose
from tussle.statemachine.questions.options import legal_commands


@pytest.mark.parametrize(("bo", "best"), [({}, "retreat_dodge"), ({"block": 14}, "retreat_block")])
def test_the_autopilot_takes_its_best_defence(bo, best):
    state = Duel(bo=bo).begin("ana", "strike", "bo").record.state
    assert {choose(state, legal_commands(state), Random(n)).action for n in range(20)} == {best}


@pytest.mark.parametrize("kit", [{}, PSYCHIC, {"weapons": [{"id": "axe", "damage": "2d"}]}])
@pytest.mark.parametrize("seed", range(5))
def test_the_autopilot_finishes_a_fight(kit, seed):
    sheet = {"st": 12, "dx": 12, "ht": 11} | kit
    combatants = [
        {"id": id, "position": [x, 0], "autopilot": True, "sheet": sheet}
        for id, x in (("ana", 0), ("bo", 14))
    ]
    setup = {"ruleset": "3d6", "combatants": combatants, "options": {"end_when": "last_team"}}
    assert Fight(setup, seed=seed).state["status"] == "ended"


def test_the_autopilot_does_not_walk_up_to_someone_it_can_reach_from_afar():
    state = Duel(PSYCHIC, at=(8, 0)).record.state
    chosen = [choose(state, legal_commands(state, "ana"), Random(n)) for n in range(20)]
    assert {command.using for command in chosen} == {"telekinesis"}


@pytest.mark.parametrize(
    "worse", [{"damage": "6d", "skill": 14, "wounds": False}, {"damage": "2d", "skill": 6}]
)
def test_the_autopilot_strikes_with_what_is_likely_to_wound(worse):
    weapons = [{"id": "flail"} | worse, {"id": "axe", "damage": "2d", "skill": 14}]
    state = Duel({"weapons": weapons}).record.state
    chosen = [choose(state, legal_commands(state, "ana"), Random(n)) for n in range(40)]
    assert {command.weapon for command in chosen if command.action == "strike"} == {"axe"}
