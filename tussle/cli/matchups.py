"""What `tussle simulate` and `tussle play` share."""

from typing import Annotated

import typer

from tussle import limits

INTERRUPTED = 130

FILES_HELP = "A scenario file, or sheet files (.yaml, .json, .gcs). Put `vs` between two teams."
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--rules", metavar="KEY=VALUE", help="Set a house rule. Can be repeated."),
]
Distance = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=0,
        max=limits.START_DISTANCE,
        help="Start the sides this many squares apart.",
    ),
]
