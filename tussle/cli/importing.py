"""`tussle import`: turns another program's character files into combatants."""

import json
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer
import yaml

from tussle.cli.files import check_writable, save
from tussle.cli.output import complain
from tussle.errors import Refused
from tussle.printable import printable
from tussle.scenarios.characters import Character, import_character


def import_characters(
    files: Annotated[list[Path], typer.Argument(help="GURPS Character Sheet (.gcs) files.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON for each file.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
) -> None:
    """Turn character files into combatants, and list what each one left out."""
    characters = []
    for file in files:
        try:
            characters.append(import_character(file))
        except Refused as error:
            complain(error.detail)
    complete = len(characters) == len(files)

    if as_json or (output is not None and output.suffix.lower() == ".json"):
        text = "".join(map(_as_json, characters))
    else:
        # A terminal's code page would replace letters, and the output may be saved as a file.
        escaped = output is None and not sys.stdout.encoding.lower().startswith("utf")
        text = "---\n".join(_as_yaml(character, escaped) for character in characters)
    if output is None:
        typer.echo(text, nl=False)
    elif complete:
        check_writable(output, files, "a character")
        save(output, [text.encode()])
    if not complete:
        raise typer.Exit(2)


def _as_json(character: Character) -> str:
    return json.dumps(character.combatant | {"left_out": character.left_out}) + "\n"


def _as_yaml(character: Character, escaped: bool) -> str:
    written = json.dumps(character.combatant, ensure_ascii=False)
    text = yaml.safe_dump(
        character.combatant,
        sort_keys=False,
        default_flow_style=None,
        allow_unicode=printable(written) == written and not escaped,
        width=100,
    )
    notes = [
        textwrap.fill(printable(note), 100, initial_indent="# - ", subsequent_indent="#   ")
        for note in character.left_out
    ]
    return "\n".join([f"{text}# Left out:", *notes, ""]) if notes else text
