"""Files that hold one character: a sheet, a combatant, or another program's character file."""

from pathlib import Path
from typing import Any, NamedTuple

from tussle import limits
from tussle.errors import Invalid, Refused
from tussle.events.commands import CombatantSetup
from tussle.events.validation import parse
from tussle.scenarios.nodes import Fields, Node, Scalar
from tussle.scenarios.parsing import read_documents
from tussle.scenarios.reader import LENIENT, STRICT, fields_of
from tussle.scenarios.spelling import word
from tussle.scenarios.vocabulary import Cast, named_ruleset
from tussle.statemachine import registry
from tussle.statemachine.ruleset import Ruleset


class Character(NamedTuple):
    """`combatant` is `{id, sheet, ...}`, ready for an encounter under `ruleset`."""

    ruleset: str
    combatant: dict[str, Any]
    left_out: list[str]


def read_sheet(path: Path | str, ruleset: str | None = None) -> Character:
    """Reads a sheet, a combatant, or another program's character file.

    Unless `ruleset` or the file names one, it is the ruleset whose sheet has the most of the
    file's fields. A combatant with no id is named after the file.
    """
    path = Path(path)
    if _importing_ruleset(path, ruleset):
        character = import_character(path, ruleset)
        if ruleset is not None and ruleset != character.ruleset:
            raise Invalid(f"{path}: this is a {character.ruleset} character, not {ruleset}.")
        return character

    node = _only_document(path, "sheet")
    known = (*fields_of(CombatantSetup), "ruleset", "left_out")
    if "sheet" in LENIENT.fields(node, known, "a sheet"):
        given = STRICT.fields(node, known, "a combatant")
        given.pop("left_out", None)
        named = given.pop("ruleset", None)
    else:
        named = LENIENT.fields(node, ["ruleset"], "a sheet").get("ruleset")
        pairs = {key: pair for key, pair in node.pairs.items() if pair[1] is not named}
        given = {"sheet": Fields(node.place, pairs)}
    if named is not None:
        rules = named_ruleset(named)
        if ruleset is not None and ruleset != rules.name:
            raise Invalid(f"{named.place}: this is a {rules.name} character, not {ruleset}.")
    else:
        rules = _best_fit(given["sheet"]) if ruleset is None else registry.find(ruleset)
    given.setdefault("id", Scalar(node.place, _id_from(path), quoted=True))
    return Character(rules.name, Cast(rules).reader.record(given, node.place, CombatantSetup), [])


def _importing_ruleset(path: Path, wanted: str | None) -> Ruleset | None:
    """Of the rulesets with an importer for this suffix: the one wanted, or else one of ours."""
    able = [rules for rules in registry.installed() if path.suffix.lower() in rules.importers]
    return max(able, key=lambda r: (r.name == wanted, r.name in registry.SHIPPED), default=None)


def import_character(path: Path, ruleset: str | None = None) -> Character:
    rules = _importing_ruleset(path, ruleset)
    if rules is None:
        suffixes = dict.fromkeys(each for rules in registry.installed() for each in rules.importers)
        raise Invalid(f"{path}: only files that end in {', '.join(suffixes)} can be imported.")
    document = _only_document(path, "character").plain()
    try:
        name, sheet, left_out = rules.importers[path.suffix.lower()](document)
        parse(rules.sheet, sheet, "sheet")
    except Refused as error:
        raise type(error)(f"{path}: {error.detail}") from None
    name = name[: limits.NAME_LENGTH] or path.stem[: limits.NAME_LENGTH]
    return Character(rules.name, {"id": _id_from(path), "name": name, "sheet": sheet}, left_out)


def _only_document(path: Path, what: str) -> Fields:
    documents = read_documents(path)
    if len(documents) > 1:
        raise Invalid(f"{documents[1].place}: a second document. Keep one {what} in a file.")
    if not documents or not isinstance(documents[0], Fields):
        raise Invalid(f"{path}: holds no {what}.")
    return documents[0]


def _id_from(path: Path) -> str:
    letters = "".join(each if each.isalnum() else " " for each in word(path.stem))
    return "_".join(letters.split())[: limits.ID_LENGTH] or "combatant"


def _best_fit(sheet: Node) -> Ruleset:
    """Ours win a tie, so that installing an extension changes the meaning of no file."""

    def fit(rules: Ruleset) -> tuple[int, bool]:
        known = fields_of(rules.sheet)
        fields = sum(name in known for name in LENIENT.fields(sheet, known, "a sheet"))
        return fields, rules.name in registry.SHIPPED

    best, *others = sorted(registry.installed(), key=fit, reverse=True)
    if others and fit(others[0]) == fit(best):
        raise Invalid(
            f"{sheet.place}: the fields do not show which ruleset this sheet is for."
            f" Add `ruleset`, with one of: {', '.join(registry.names())}."
        )
    return best
