"""Content as the rest of Tussle sees it: over HTTP, in copies, and in the schemas."""

import json
import re

import pytest
from jsonschema_rs import Draft202012Validator

from tests.content.arena import each_ruleset
from tests.content.random_effects import effects_fight
from tests.content.stage import SAVES, STRIKES, spell, staged, trait
from tests.services import KEY, RemoteFight, checked, serving
from tussle.api.app import openapi_document
from tussle.scenarios.schemas import scenario_schema


@pytest.fixture(scope="module")
def api():
    with serving(api_key=KEY) as api:
        yield api


def strike(fight, ruleset):
    rolls = STRIKES[ruleset][0]
    reply = fight.send({"actor": "ana", "action": "strike", "target": "bo", "rolls": rolls})
    while prompt := reply["state"]["pending"]:
        reply = fight.send({"actor": prompt["actor"], "action": "decline"})


def read_everything(fight):
    """All that a token can get, but for the content and its descriptions, which are public."""
    path, found = fight.path, []
    tails = [
        tail.replace("{id}", fight.id)
        for tail, operations in openapi_document()["paths"].items()
        if "get" in operations and re.fullmatch(r".*/\{id\}[^{]*", tail)
    ]
    tails += [f"{path}?at={n}&appearance=true" for n in range(1, fight.state["version"], 9)]
    for tail in (*tails, f"{path}/options?odds=true&unavailable=true"):
        reply = fight.api.get(tail, headers=fight.headers)
        if reply.is_success:
            found.append((tail, re.sub(r'"lurking":\s*(\{"turns"|"Lasts)', "", reply.text)))
    return found


@each_ruleset
def test_no_route_tells_another_team_of_a_hidden_status(api, ruleset):
    lurking = {
        "turns": 5,
        "hidden": True,
        "absorbs": 50,
        "takes": {"all": 2},
        "immune": ["prone"],
        "modifiers": {"check": 1},
        "begins": "stalks",
        "each_turn": [{"heal": "1d4", "resist": SAVES[ruleset][0]}],
        "when": {"was_hit": [{"damage": 1}]},
    }
    content = {"statuses": {"lurking": lurking}} | spell({"apply": "prone"})
    fight = api.fight(f"hidden-{ruleset}", staged(ruleset, content, bo={"has": ["lurking"]}))
    others = fight.seen_by("player", "ana"), fight.seen_by("spectator")
    strike(fight, ruleset)
    fight.send({"action": "end_round"})
    fight.send({"actor": "ana", "action": "cast", "target": "bo"})
    fight.send({"action": "clear_condition", "target": "bo", "condition": "lurking"})
    fight.send({"action": "undo"})
    fight.send({"action": "set_condition", "target": "bo", "condition": "lurking", "turns": 9})
    for commands in [], [{"action": "leave", "target": "bo"}, {"action": "end"}]:
        list(map(fight.send, commands))
        for found in map(read_everything, others):
            assert len(found) > 5
            assert [tail for tail, text in found if re.search("lurking|Bo stalks", text)] == []
    assert "Bo stalks" in str(read_everything(fight.seen_by("player", "bo")))


@each_ruleset
def test_a_fork_goes_on_with_every_effect_and_a_redecision_finds_a_patch(api, ruleset):
    content = trait(stacks=3, each_turn=[{"damage": {"of": "stacks"}}]) | {
        "pools": {"mana": 5},
        "zones": {"fire": {"each_turn": [{"damage": 4}]}},
    }
    steps = {"apply": "trait"}, {"apply": "trait"}, {"zone": "fire"}
    content |= spell(*steps, uses={"mana": 2}, cooldown=3)
    fight = api.fight(f"patched-{ruleset}", staged(ruleset, content))
    fight.send({"actor": "ana", "action": "cast", "target": "bo"})
    copy = RemoteFight(
        api, checked(fight.post({"id": f"copy-{ruleset}"}, tail="/forks"))["state"]["id"]
    )
    for each in fight, copy:
        everyone = each.send({"action": "end_round"})["state"]["combatants"]
        assert (everyone["ana"]["pools"]["mana"], everyone["bo"]["hp"]) == (3, 40 - 2 - 4)
        assert "cast" not in {option["action"] for option in each.options(actor="ana")}
    fight.send({"action": "end"})

    def redecided(content):
        return checked(fight.post({"content": content}, tail="/redecisions"))

    assert redecided(content)["seq"] is None
    patched = redecided(content | {"zones": {"fire": {"each_turn": [{"damage": 1}]}}})
    assert "Bo loses 1 HP" in json.dumps(patched["redecided"]["lines"])
    assert "mana" in redecided(content | spell(*steps, uses={"mana": 6}))["refused"]

    carries = {
        id: {"carry": each["carry"]} for id, each in fight.read("/result")["combatants"].items()
    }
    rematch = api.fight(f"rematch-{ruleset}", staged(ruleset, content, **carries))
    everyone = rematch.send({"action": "end_round"})["state"]["combatants"]
    assert (everyone["ana"]["pools"]["mana"], everyone["bo"]["hp"]) == (3, 40 - 2 - 4 - 2)


@each_ruleset
def test_the_schemas_take_all_content_and_no_misspelt_field(ruleset):
    components = openapi_document()["components"]
    of_a_body = Draft202012Validator(
        {"$ref": "#/components/schemas/Content", "components": components}
    )
    of_a_file = Draft202012Validator(scenario_schema())
    content = effects_fight(ruleset, 0)[1]["content"]
    misspelt = trait(when={"hit": [{"damage": 1, "if": {"not": {"whithin": 1}}}]})
    for each, fits in (content, True), (misspelt, False):
        assert of_a_body.is_valid(each) == fits
        assert of_a_file.is_valid(staged(ruleset, each)) == fits
    steps = [{"action": "strike", "answers": {"bo": ["r0"]}}, {"action": "damage", "type": "frost"}]
    assert of_a_file.is_valid(staged(ruleset, content) | {"steps": steps})
    without = {field: value for field, value in staged(ruleset, {}).items() if value}
    assert of_a_file.is_valid(without) and not of_a_file.is_valid(without | {"steps": steps[:1]})
