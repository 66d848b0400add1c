"""`tussle diagram`: draws the state machines that a scenario's content declares."""

from pathlib import Path
from typing import Annotated

import typer

from tussle.cli.output import JsonFlag, print_json, say
from tussle.errors import Invalid
from tussle.fight import Fight
from tussle.scenarios.files import read_scenarios
from tussle.statemachine import registry


def diagram(
    file: Annotated[Path, typer.Argument(help="A scenario file. Its first scenario is drawn.")],
    json: JsonFlag = False,
) -> None:
    """Draw a game's positions and linked statuses as Mermaid diagrams, in Markdown."""
    rules = registry.bind(Fight(read_scenarios(file)[0].setup).record.state)
    stock = {table.name for table in (rules.without_content or rules).machines}
    linked = [t for t in rules.machines if t.name not in stock and len(t.states[1:]) > 1]
    drawn = {table.name: table.diagram() for table in filter(None, (rules.positions, *linked))}
    if not drawn:
        raise Invalid(f"{file} has no `positions`, and no statuses that `again` or `after` link.")
    if json:
        print_json(drawn)
        return
    for text in drawn.values():
        for line in ("```mermaid", *text.split("\n"), "```"):
            say(line)
