"""`tussle schema`: prints a JSON Schema, for editors and for consumers of events."""

from typing import Annotated, Literal

import typer

from tussle.cli.output import AlwaysJson, print_json
from tussle.scenarios.schemas import scenario_schema, sheet_schema
from tussle.schemas.typed import events_schema

_SCHEMAS = {"scenario": scenario_schema, "sheet": sheet_schema, "events": events_schema}


def schema(
    kind: Annotated[
        Literal["scenario", "sheet", "events"], typer.Argument(help="What the schema describes.")
    ],
    _: AlwaysJson = True,
) -> None:
    """Print the JSON Schema of scenario files, sheet files or events."""
    print_json(_SCHEMAS[kind](), indent=1)
