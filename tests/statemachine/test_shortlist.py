"""A menu in a crowd lists the nearest targets, and every other can be asked for."""

from random import Random

import pytest
from msgspec import to_builtins

from tests.random_fights import RULESETS, random_setup
from tests.services import serving
from tests.setups import SHEET
from tussle import Fight, limits
from tussle.client import Client
from tussle.errors import Invalid
from tussle.statemachine.questions.options import legal_commands

MOST = limits.MENU_TARGETS


def queue(enemies, friends=0):
    """Ana can hex anyone. The enemy or friend with the number n is n squares away."""
    others = [(f"enemy-{n}", "them", [n, 0]) for n in range(enemies, 0, -1)]
    others += [(f"friend-{n}", "us", [0, n]) for n in range(friends, 0, -1)]
    return {
        "ruleset": "3d6",
        "options": {"turns": "free"},
        "content": {"actions": {"hex": {"range": 100, "then": [{"damage": 1}]}}},
        "combatants": [
            {"id": id, "team": team, "position": position, "sheet": SHEET}
            for id, team, position in [("ana", "us", [0, 0]), *others]
        ],
    }


def hexes(options):
    return [option for option in options if option["group"] == "hex"]


def targets(options):
    return {option["command"]["target"] for option in hexes(options)}


def test_a_menu_lists_the_nearest_enemies_and_as_many_teammates():
    options = Fight(queue(MOST + 1, MOST + 5)).options("ana")
    nearest = {f"{side}-{n}" for side in ("enemy", "friend") for n in range(1, MOST + 1)}
    assert targets(options) == nearest
    assert [option for option in options if option.get("more_targets")] == hexes(options)


def test_a_menu_that_has_every_target_says_nothing_of_more():
    options = Fight(queue(MOST, MOST)).options("ana")
    assert len(targets(options)) == 2 * MOST
    assert not any("more_targets" in option for option in options)


def test_someone_who_has_fallen_gives_up_their_place_in_the_menu():
    fight = Fight(queue(MOST + 1))
    fight.send({"action": "set_condition", "target": "enemy-1", "condition": "unconscious"})
    assert targets(fight.options("ana")) == {f"enemy-{n}" for n in range(2, MOST + 2)}


def test_a_target_that_was_left_out_can_be_asked_for_through_every_interface():
    setup, far = queue(MOST + 1), f"enemy-{MOST + 1}"
    with serving() as api, Client(api.url, "") as client:
        for fight in (Fight(setup), client.start_fight("queue", setup)):
            [option] = fight.options("ana", target=far, odds=True)
            assert option["command"] == {"action": "hex", "actor": "ana", "target": far}
            assert "more_targets" not in option
            with pytest.raises(Invalid, match="`target`"):
                fight.options("ana", target="nobody")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_short_menu_keeps_every_action_and_the_rest_is_found_by_target(ruleset, monkeypatch):
    monkeypatch.setattr(limits, "MENU_TARGETS", 2)
    fight = Fight(random_setup(ruleset, Random(1), 16, turns="free"), seed=1)
    legal = to_builtins(legal_commands(fight.record.state, "c0"))
    menu = fight.options("c0")
    assert len(menu) < len(legal)
    assert {option["group"] for option in menu} == {command["action"] for command in legal}
    for id in fight.state["combatants"]:
        menu += fight.options("c0", target=id)
    assert {(o["group"], o["command"].get("target")) for o in menu} == {
        (command["action"], command.get("target")) for command in legal
    }
