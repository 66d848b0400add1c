"""While two teams can fight, some player has an option, with no help from the game master."""

from random import Random

import pytest

from tests.random_fights import RULESETS, pick, random_setup
from tussle import Fight
from tussle.statemachine import registry
from tussle.statemachine.questions.options import legal_commands
from tussle.statemachine.toolkit.turns import inability

CONTENT = {
    "actions": {
        f"daze_both_{unit}": {
            "range": 9,
            "then": [{"apply": "paralyzed", unit: 1, "who": who} for who in ("target", "self")],
        }
        for unit in ("turns", "rounds")
    }
}
BORROWER = {
    "level": 6,
    "attacks": 1,
    "hp": 60,
    "advanced_attacks": ["snap_kick"],
    "actions": {"reverse_turning_kick": 1, "leap_attack": 1},
}


def teams_that_can_fight(state):
    rules = registry.bind(state)
    return {who.team for who in state.combatants.values() if inability(rules, who) is None}


@pytest.mark.parametrize("turns", ["ordered", "free"])
@pytest.mark.parametrize(
    ("ruleset", "sheet"), [*((name, None) for name in RULESETS), ("d20", BORROWER)]
)
def test_while_two_teams_can_fight_some_player_has_an_option(ruleset, sheet, turns):
    """With free turns the game master ends each round, and the next must then offer something."""
    for seed in range(8):
        random = Random(f"{ruleset}/{turns}/{seed}")
        setup = random_setup(ruleset, random, 2, turns=turns) | {"content": CONTENT}
        for who in setup["combatants"]:
            who["sheet"] = sheet or who["sheet"]
        fight, round_is_new = Fight(setup, seed=seed), True
        for _ in range(40):
            state = fight.record.state
            paid = [id for id, who in state.combatants.items() if who.actions_left]
            ready = paid if turns == "free" and not state.pending else [None]
            options = [option for id in ready for option in legal_commands(state, id)]
            if len(teams_that_can_fight(state)) > 1 and (round_is_new or turns == "ordered"):
                assert options
            fight.send(pick(random, options) if options else {"action": "end_round"})
            round_is_new = not options
