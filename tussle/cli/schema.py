"""`tussle schema`: prints a JSON Schema, for editors and for consumers of events."""

import json
from typing import Annotated, Literal

import typer

from tussle.scenarios.schemas import events_schema, scenario_schema, sheet_schema

_SCHEMAS = {"scenario": scenario_schema, "sheet": sheet_schema, "events": events_schema}


def schema(
    kind: Annotated[Literal["scenario", "sheet", "events"], typer.Argument()],
    as_json: Annotated[bool, typer.Option("--json", help="The output is always JSON.")] = True,
) -> None:
    """Print the JSON Schema of scenario files, sheet files or events."""
    typer.echo(json.dumps(_SCHEMAS[kind](), indent=1))
