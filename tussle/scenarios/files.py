"""Scenario files, as people write them. Every error names its file and place."""

from pathlib import Path
from typing import Any, NamedTuple

from tussle.errors import Invalid
from tussle.events.commands import CombatantSetup, Command, Options, Setup
from tussle.events.validation import parse
from tussle.scenarios.nodes import Fields, Items, Node, Place, Scalar, is_null
from tussle.scenarios.parsing import read_documents
from tussle.scenarios.reader import LENIENT, STRICT, Reader, fields_of
from tussle.scenarios.scenario import STEP_FIELDS, Scenario, Step
from tussle.scenarios.vocabulary import ERROR_CODES, Cast, named_ruleset, read_content_in
from tussle.statemachine import registry
from tussle.statemachine.kernel.ruleset import Ruleset

_SCENARIO_FIELDS = (*fields_of(Setup), "title", "steps", "refused")


class Located(NamedTuple):
    """`places[0]` is where the scenario starts, and `places[n]` is where its step n does."""

    scenario: Scenario
    places: list[Place]


def read_scenarios(path: Path | str) -> list[Scenario]:
    return [located.scenario for located in locate_scenarios(path)]


def locate_scenarios(path: Path | str) -> list[Located]:
    nodes = [
        node
        for document in read_documents(Path(path))
        for node in (document.items if isinstance(document, Items) else [document])
    ]
    if not nodes:
        raise Invalid(f"{path}: holds no scenario.")
    return [_scenario(node) for node in nodes]


def read_content_file(path: Path, rules: Ruleset) -> dict[str, Any]:
    """A file with what a setup has under `content`, with or without that key around it."""
    documents = read_documents(path)
    if len(documents) != 1 or not isinstance(node := documents[0], Fields):
        raise Invalid(f"{path}: must hold one mapping, with `statuses` and `actions`.")
    block = node.pairs["content"][1] if list(node.pairs) == ["content"] else node
    content: dict[str, Any] = read_content_in(rules, block, lenient=False)[0]
    return content


def _scenario(node: Node) -> Located:
    given = LENIENT.fields(node, _SCENARIO_FIELDS, "a scenario")
    refused = _error_code(given.pop("refused", None))
    if refused is None:
        STRICT.fields(node, _SCENARIO_FIELDS, "a scenario")
    title, steps = given.pop("title", None), _listed(given.pop("steps", None))
    if title is not None and not isinstance(title, Scalar):
        raise Invalid(f"{title.place}: `title` must be text. Put it in quotes.")
    if refused and steps:
        raise Invalid(f"{steps[0].place}: a scenario that expects to be refused has no steps.")

    try:
        if "ruleset" not in given:
            raise Invalid(
                f"{node.place}: a scenario needs `ruleset`: {', '.join(registry.names())}."
            )
        rules = named_ruleset(given["ruleset"])
    except Invalid:
        if refused is None:
            raise
        setup, played = {name: value.plain() for name, value in given.items()}, []
    else:
        lenient, content = refused is not None, {}
        if "content" in given and not is_null(written := given.pop("content")):
            content["content"], rules = read_content_in(rules, written, lenient=lenient)
        cast = Cast(rules)
        setup = _setup(given, node.place, rules, cast, lenient=lenient) | content
        played = [_step(step, cast) for step in steps]
    name = "Untitled" if title is None or is_null(title) or not title.text else title.text
    places = [node.place, *(step.place for step in steps)]
    return Located(Scenario(name, setup, tuple(played), refused), places)


def _setup(
    given: dict[str, Node], place: Place, rules: Ruleset, cast: Cast, *, lenient: bool
) -> dict[str, Any]:
    reader = cast.reader.forgiving(lenient)
    # Combatants come first, wherever the file has them, since other fields name them.
    combatants = [
        reader.struct(node, CombatantSetup, "a combatant")
        for node in _listed(given.get("combatants"))
    ]
    for combatant in combatants:
        cast.admit(combatant)
    return reader.reading(
        ruleset=lambda reader, node: rules.name,
        combatants=lambda reader, node: combatants,
        options=lambda reader, node: _options(reader, node, rules),
    ).record(given, place, Setup)


def _options(reader: Reader, node: Node, rules: Ruleset) -> Any:
    if reader.lenient and not isinstance(node, Fields):
        return node.plain()
    shared = fields_of(Options)
    given = reader.fields(node, (*shared, *fields_of(rules.house_rules)), "`options`")
    house_rules = {name: given.pop(name) for name in list(given) if name not in shared}
    own_words = Reader(lenient=reader.lenient)
    return reader.record(given, node.place, Options) | own_words.record(
        house_rules, node.place, rules.house_rules
    )


def _step(node: Node, cast: Cast) -> Step:
    known = (*fields_of(Command), *STEP_FIELDS)
    refused = _error_code(LENIENT.fields(node, known, "a step").get("refused"))
    reader = cast.reader.forgiving(refused == Invalid.code)
    given = reader.fields(node, known, "a step")
    own = {name: given.pop(name) for name in STEP_FIELDS if name in given}
    command = reader.record(given, node.place, Command)
    if refused is None:
        cast.admit(command.get("combatant"))
        cast.admit({"id": command.get("target"), "sheet": command.get("sheet")})
    step = cast.reader.reading(
        command=lambda reader, node: command, refused=lambda reader, node: refused
    ).record(own | {"command": node}, node.place, Step)
    return parse(Step, step)


def _error_code(node: Node | None) -> str | None:
    if node is None or is_null(node):
        return None
    text = node.text if isinstance(node, Scalar) else ""
    if (code := ERROR_CODES.find(text)) is None:
        raise Invalid(f"{node.place}: {ERROR_CODES.complaint(text)}")
    return code


def _listed(node: Node | None) -> list[Node]:
    if node is None or is_null(node):
        return []
    return node.items if isinstance(node, Items) else [node]
