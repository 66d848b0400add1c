"""What random fights may never reach, checked by reading the rules' source."""

import ast
import re
from functools import cache, reduce
from importlib import import_module
from pathlib import Path

import pytest

import tussle
from tests.random_fights import PACKAGES
from tussle.messages import Phrase
from tussle.statemachine import registry
from tussle.statemachine.deciding.catalogue import templates

ROOT = Path(tussle.__file__).parent
RULES = ("statemachine", *(f"rulesets/{package}" for package in PACKAGES.values()))
TIMING = ("NotAllowed", "OutOfTurn", "AwaitingAnswer", "StaleVersion", "Ended")
PLACE_OF_THE_WORD = {
    **dict.fromkeys(("against", "Check"), 0),
    **dict.fromkeys(("free", "finish"), 1),
    **dict.fromkeys(("change", "change_if_possible", "apply", "clear", "hurt", "move"), 2),
    **dict.fromkeys(("drop", "stow", "let_go", "tear_loose", "Moved"), 2),
    **dict.fromkeys(("roll", "wound", "relocate", "take", "fire", "black_out", "afflict"), 3),
    "hold": 4,
}


@cache
def nodes_in(folder):
    """Each with the name of its module. The importer of character files is no rule."""
    return [
        (".".join(("tussle", *path.relative_to(ROOT).with_suffix("").parts)), node)
        for path in sorted((ROOT / folder).rglob("*.py"))
        if "gcs" not in path.parts
        for node in ast.walk(ast.parse(path.read_text()))
    ]


def calls_in(folder):
    return [(module, node) for module, node in nodes_in(folder) if isinstance(node, ast.Call)]


def is_sentence(node):
    """Or an expression that may give one."""
    if isinstance(node, ast.IfExp):
        return is_sentence(node.body) or is_sentence(node.orelse)
    if isinstance(node, ast.BoolOp):
        return any(map(is_sentence, node.values))
    written = isinstance(node, ast.JoinedStr | ast.Constant)
    return written and bool(re.search(r" .*\.['\"]$", ast.unparse(node)))


@pytest.mark.parametrize("folder", RULES)
def test_no_rule_refuses_with_a_bare_sentence(folder):
    given = [
        (module, node.value if isinstance(node, ast.Return) else node.body)
        for module, node in nodes_in(folder)
        if isinstance(node, ast.Return | ast.Lambda)
    ]
    given += [(m, call.args[0]) for m, call in calls_in(folder) if ast.unparse(call.func) in TIMING]
    assert not [(module, ast.unparse(node)) for module, node in given if is_sentence(node)]


@pytest.mark.parametrize("folder", [*RULES, "projections", "service"])
def test_every_phrase_is_given_all_its_parameters(folder):
    for module, call in calls_in(folder):
        first, *rest = ast.unparse(call.func).removesuffix(".sentence").split(".")
        if not (rest or [first])[-1].isupper():
            continue
        start = vars(import_module(module.removesuffix(".__init__"))).get(first)
        phrase = reduce(lambda value, name: getattr(value, name, None), rest, start)
        named = {keyword.arg for keyword in call.keywords}
        if isinstance(phrase, Phrase) and None not in named:
            assert phrase.kinds.keys() - {"advice"} <= named, (module, phrase.key)


@pytest.mark.parametrize("ruleset", PACKAGES)
def test_every_cause_and_rule_that_is_written_out_has_a_key(ruleset):
    written = set()
    for _, call in calls_in("statemachine") + calls_in(f"rulesets/{PACKAGES[ruleset]}"):
        place = PLACE_OF_THE_WORD.get(ast.unparse(call.func).rpartition(".")[2], len(call.args))
        for argument in call.args[place : place + 1]:
            choices = (argument.body, argument.orelse) if isinstance(argument, ast.IfExp) else ()
            written |= {
                each.value for each in (argument, *choices) if isinstance(each, ast.Constant)
            }
    english = templates(registry.find(ruleset))
    assert len(written) > 15
    assert {word for word in written if f"word.{word}" not in english} == set()
