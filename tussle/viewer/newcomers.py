"""What the first screen starts a fight from: an example, or characters that someone brings."""

import re
from contextlib import suppress
from functools import cache
from importlib.resources import as_file, files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

from tussle.errors import Invalid, Refused
from tussle.scenarios.characters import Character, read_sheet
from tussle.scenarios.files import read_scenarios


class Example(TypedDict):
    title: str
    setup: dict[str, Any]


@cache
def examples() -> list[Example]:
    """An evenly matched duel for each ruleset that comes with Tussle, then fights with content."""
    listed = []
    for name in "duels", "wrestling", "boss":
        with as_file(files(__package__).joinpath("examples", f"{name}.yaml")) as path:
            listed += [Example(title=each.title, setup=each.setup) for each in read_scenarios(path)]
    return listed


def read_character(content: bytes, file_name: str | None, ruleset: str | None) -> Character:
    """Reads what `tussle play` would read from a file. Pasted text has no `file_name`."""
    if file_name is not None:
        return _read_as(content, file_name, ruleset)
    try:
        return _read_as(content, "Fighter", ruleset)
    except Invalid:
        with suppress(Refused):
            return _read_as(content, "Fighter.gcs", ruleset)
        raise


def _read_as(content: bytes, file_name: str, ruleset: str | None) -> Character:
    """The reader takes a combatant's id from the name of its file, and the format from its end."""
    name = "".join(each if each.isalnum() or each in " -." else "_" for each in file_name[-50:])
    with TemporaryDirectory() as folder:
        path = Path(folder, name.lstrip(". ") or "Fighter")
        path.write_bytes(content)
        try:
            return read_sheet(path, ruleset)
        except Refused as error:
            place = rf"{re.escape(str(path))}(?::(\d+):\d+)?: "
            detail = re.sub(place, lambda at: f"Line {at[1]}: " if at[1] else "", error.detail)
            raise type(error)(detail.replace(str(path), path.name)) from None
