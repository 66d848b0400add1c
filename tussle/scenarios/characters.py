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
from tussle.statemachine.kernel.ruleset import Ruleset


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
    node = _only_document(path, "sheet")
    if importer := _importer(path, node, ruleset):
        character = _imported(path, node, *importer)
        if ruleset is not None and ruleset != character.ruleset:
            raise Invalid(f"{path}: this is a {character.ruleset} character, not {ruleset}.")
        return character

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


def _importer(path: Path, node: Fields, wanted: str | None) -> tuple[Ruleset, str] | None:
    """By the file's name, or else by what it holds: that of the ruleset wanted, or one of ours."""
    suffixes, document = [suffix.lower() for suffix in path.suffixes[::-1]], node.plain()
    found = [
        (rules, key)
        for rules in registry.installed()
        for key in (*suffixes, rules.recognises(document) or "")
        if key in rules.importers
    ]
    return max(
        found, key=lambda f: (f[0].name == wanted, f[0].name in registry.SHIPPED), default=None
    )


def import_character(path: Path, ruleset: str | None = None) -> Character:
    known = dict.fromkeys(each for rules in registry.installed() for each in rules.importers)
    hint = f"{path}: only files that end in {', '.join(known)}, or hold the same, can be imported."
    try:
        node = _only_document(path, "character")
    except Invalid as error:
        if known.keys().isdisjoint(suffix.lower() for suffix in path.suffixes):
            raise Invalid(f"{hint} {error.detail}") from None
        raise
    if (importer := _importer(path, node, ruleset)) is None:
        raise Invalid(hint)
    return _imported(path, node, *importer)


def _imported(path: Path, node: Fields, rules: Ruleset, key: str) -> Character:
    try:
        name, sheet, left_out, carry = rules.importers[key](node.plain())
        parse(rules.sheet, sheet, "sheet")
    except Refused as error:
        raise type(error)(f"{path}: {error.detail}") from None
    path = path.with_suffix("") if Path(path.stem).suffix.lower() == key else path
    name = name[: limits.NAME_LENGTH] or path.stem[: limits.NAME_LENGTH]
    combatant = {"id": _id_from(path), "name": name, "sheet": sheet}
    return Character(rules.name, combatant | ({"carry": carry} if carry else {}), left_out)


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
