"""What `tussle simulate` and `tussle play` share."""

from typing import Annotated

import typer

from tussle import limits
from tussle.cli.output import number_option
from tussle.events.commands import AutopilotLevel

INTERRUPTED = 130

FILES_HELP = "A scenario file, or sheet files (.yaml, .json, .gcs). Put `vs` between two teams."
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--rules", metavar="KEY=VALUE", help="Set a house rule. Can be repeated."),
]
Level = Annotated[
    AutopilotLevel,
    typer.Option(help="How well the autopilot plays those who have no `autopilot_level`."),
]
Distance = Annotated[
    int | None, number_option(0, limits.START_DISTANCE, "Start the sides this many squares apart.")
]
