"""The `tussle` command, with the settings of the service."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from typer.main import get_command

from scripts.reference.markdown import code, table
from tussle.cli import app

INTRODUCTION = """\
# The command line

This page has what `tussle COMMAND --help` prints. Where an option has a variable of the
environment, the option overrides it. [Operations](operations.md#settings) has the other settings of
a service."""


def _commands(group: Any, name: str) -> Iterator[tuple[str, Any]]:
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def _row(parameter: Any) -> tuple[str, ...]:
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name).upper() + "..." * (parameter.nargs != 1)
        names = [name if parameter.required else f"[{name}]"]
    else:
        words = (*parameter.opts, *parameter.secondary_opts)
        names = [f"{word} {parameter.metavar or ''}".strip() for word in words]
    about = parameter.help or ""
    if get_origin(kind := parameter.type_descriptor.annotation) is Literal:
        about += f" It is one of {code(get_args(kind))}."
    has_default = not isinstance(parameter.default, bool | None)
    default = f"`{parameter.default}`" if has_default else ""
    return code(names), f"`{parameter.envvar}`" if parameter.envvar else "", default, about


def command_line() -> Iterator[str]:
    commands = dict(_commands(get_command(app), "tussle"))
    yield INTRODUCTION
    yield str(app.info.epilog)
    yield table(
        ("Command", "What it does"),
        (
            (f"[`{name}`](#{name.replace(' ', '-')})", command.help.split("\n")[0])
            for name, command in commands.items()
        ),
    )
    for name, command in commands.items():
        yield f"## `{name}`"
        yield command.help
        yield table(("Argument", "Variable", "Default", "Meaning"), map(_row, command.params))
