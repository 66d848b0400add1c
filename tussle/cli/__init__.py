"""The `tussle` command.

A command imports the service and the HTTP stack only when it runs, so that the others start fast.
"""

import sys
import traceback
from importlib.metadata import version
from typing import Annotated

import typer

from tussle.cli.archive import archive, forget, restore
from tussle.cli.check import check
from tussle.cli.credentials import keys, token
from tussle.cli.diagram import diagram
from tussle.cli.export import export
from tussle.cli.importing import import_characters
from tussle.cli.output import complain, say, showing_warnings, spell_what_cannot_be_encoded
from tussle.cli.play import play
from tussle.cli.rebuild import rebuild
from tussle.cli.replay import replay
from tussle.cli.run import run
from tussle.cli.schema import schema
from tussle.cli.serve import serve
from tussle.cli.simulate import simulate
from tussle.cli.tail import tail
from tussle.cli.verify import verify
from tussle.errors import Refused

app = typer.Typer(
    name="tussle",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    epilog="Exit status: 0 success, 1 a check failed, 2 bad input or usage.",
)

_POSIX_ONLY = ("fcntl", "resource", "uvloop")

SERVICE, EVENTS, DISPUTES = "Run a service", "Follow its events", "Settle a dispute"
DESIGN = "Try out fights, with no server"

for panel, commands in {
    SERVICE: (serve, archive, restore, forget, check, rebuild),
    EVENTS: (tail, export),
    DISPUTES: (verify, replay),
    DESIGN: (play, simulate, run, diagram, schema),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.command("import", rich_help_panel=DESIGN)(import_characters)
app.add_typer(token, name="token", rich_help_panel=SERVICE)
app.add_typer(keys, name="keys", rich_help_panel=SERVICE)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"tussle {version('tussle')}")
        raise typer.Exit


@app.callback()
def _tussle(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """Tussle referees close combat for other programs."""
    context.with_resource(showing_warnings())


def main() -> None:
    spell_what_cannot_be_encoded()
    try:
        app(prog_name="tussle")
    except Refused as refusal:
        complain(refusal.detail)
        sys.exit(2)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name in _POSIX_ONLY:
            complain("This command needs Linux or macOS. On Windows, run it in WSL or in Docker.")
            sys.exit(2)
        # A ruleset's own exception may quote a name.
        for line in traceback.format_exc().rstrip("\n").split("\n"):
            complain(line, "")
        sys.exit(1)
