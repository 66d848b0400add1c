"""Whatever a fight says has a key in its ruleset's catalogue, and can be said in another tongue."""

import re
from string import Formatter

import pytest

from tests.messages.sayings import FIGHTS, KINDS, messages_in, names_in, told
from tests.random_fights import RULESETS
from tussle.statemachine import registry
from tussle.statemachine.deciding.catalogue import declared, templates

every_fight = pytest.mark.parametrize(
    ("ruleset", "kind"), [(ruleset, kind) for ruleset in RULESETS for kind in KINDS]
)
WITH_NO_TEMPLATE = ("not_allowed", "invalid", "invalid_field")


def say(key, params, language):
    """What a game does, written from the manual and not with `render`."""

    def text(value):
        if isinstance(value, list):
            return ", ".join(map(text, value))
        return (
            say(value["key"], value["params"], language) if isinstance(value, dict) else str(value)
        )

    return re.sub(r"\{(\w+)\}", lambda found: text(params[found[1]]), language[key])


def fights(ruleset, kind):
    return [told(ruleset, kind, seed) for seed in range(FIGHTS)]


@every_fight
def test_the_template_of_every_refusal_and_line_gives_its_text(ruleset, kind):
    english = templates(registry.find(ruleset))
    for fight in fights(ruleset, kind):
        for key, params, text in fight.refusals + fight.lines:
            assert key not in WITH_NO_TEMPLATE, text
            assert say(key, params, english) == text
    assert len({each.key for fight in fights(ruleset, kind) for each in fight.refusals}) > 8


@every_fight
def test_only_the_games_own_names_have_no_key(ruleset, kind):
    english = templates(registry.find(ruleset))
    for fight in fights(ruleset, kind):
        said = [
            each
            for key, params, _ in fight.refusals + fight.lines
            for each in messages_in(key, params)
        ]
        unkeyed = {params["id"] for key, params in said if key == "own.name"}
        for name in (name for event in fight.fight.events() for name in names_in(event)):
            if f"word.{name}" not in english and f"ending.{name.split('_')[-1]}" not in english:
                unkeyed.add(name)
        assert unkeyed <= fight.own_names


@every_fight
def test_every_option_has_the_keys_of_its_name_and_description(ruleset, kind):
    rules = registry.find(ruleset, 1 if kind == "version 1" else None)
    english = templates(rules)
    for fight in fights(ruleset, kind):
        for option, is_answer in fight.options:
            if (name := option["command"]["action"]) in (*rules.by_name, *rules.answers, "decline"):
                assert f"word.{name}" in english
                family = "answer" if is_answer else "action"
                assert english[f"{family}.{name}"] == option["description"]


def in_runes(template):
    """A made-up language: the same placeholders in the opposite order, and no Latin letter."""
    names = [name for _, name, _, _ in Formatter().parse(template) if name]
    return "ᚠ " + " ᚢ ".join(f"{{{name}}}" for name in reversed(names))


@every_fight
def test_a_fight_is_told_in_another_language_with_no_english_left(ruleset, kind):
    runic = {key: in_runes(text) for key, text in templates(registry.find(ruleset)).items()}
    for fight in fights(ruleset, kind):
        # What is left in Latin letters was typed by the game, or is the notation of dice.
        typed = {*fight.own_names, ruleset, "desk", "A slip", "caught_arrow"}
        allowed = {"d", "p", *re.findall("[A-Za-z]+", " ".join(typed))}
        for key, params, _ in fight.lines + fight.refusals:
            if key not in ("unknown_name", "conflicting_fields", "no_such_attack"):
                assert set(re.findall("[A-Za-z]+", say(key, params, runic))) <= allowed, key


def test_a_key_has_one_template_in_all_rulesets():
    seen = {}
    for ruleset in RULESETS:
        for phrase in declared(registry.find(ruleset)):
            own = phrase.key.startswith(("action.", "answer.", "remark."))
            key = (ruleset, phrase.key) if own else phrase.key
            assert seen.setdefault(key, phrase.template) == phrase.template, key
