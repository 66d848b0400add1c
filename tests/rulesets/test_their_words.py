"""The keys of another package's rules."""

import pytest

from tussle import Fight
from tussle.errors import NotAllowed
from tussle.messages import render
from tussle.statemachine import registry
from tussle.statemachine.deciding.catalogue import templates


def duel(ruleset, sheet):
    combatants = [{"id": id, "sheet": sheet} for id in ("ana", "bo")]
    return Fight({"ruleset": ruleset, "combatants": combatants, "options": {"turns": "free"}})


def test_an_extension_adds_its_keys_to_those_of_its_ruleset_and_to_no_other(install):
    install("extension")
    verdict = duel("fangs", {"st": 10, "dx": 10, "ht": 10}).check(
        {"actor": "ana", "action": "bite", "target": "bo"}
    )
    english, stock = templates(registry.find("fangs")), templates(registry.find("3d6", 3))
    assert verdict["reason"] == "no_fangs"
    assert render("no_fangs", verdict["params"], english) == "ana has no fangs."
    assert english.items() > stock.items()
    assert english.keys() - stock.keys() == {
        *("no_fangs", "word.bite", "action.bite", "word.venom"),
        *("word.envenomed", "begins.envenomed", "ends.envenomed"),
    }


def test_rules_written_for_release_0_1_0_are_told_with_keys(install):
    install(brawl="tests.versions.released_brawl:RULESET")
    fight, english = duel("brawl", {"grit": 9}), templates(registry.find("brawl"))
    fight.act("ana", "punch", target="bo", rolls={"ana.attack": 6})
    with pytest.raises(NotAllowed) as raised:
        fight.act("bo", "duck", part="head")
    assert raised.value.reason == "not_an_answer"
    fight.act("bo", "decline", rolls={"ana.damage": 1})
    for line in fight.timeline():
        assert render(line["key"], line["params"], english) == line["text"]


def test_an_objection_that_gives_a_plain_sentence_has_the_code_as_its_key(install):
    install("extension", grumpy="tests.rulesets.extensions:GRUMPY")
    fight = duel("grumpy", {"health": 5})
    with pytest.raises(NotAllowed, match=r"^ana is not \{in\} the mood\.$") as raised:
        fight.act("ana", "pass")
    [why] = [each for each in fight.unavailable("ana") if each["action"] == "pass"]
    assert why["reason"] == raised.value.reason == "not_allowed"
    assert render(why["reason"], why["params"], templates(registry.find("grumpy"))) == why["detail"]
