"""The Python names and command-line flags that programs may rely on, as plain data."""

import inspect
import pkgutil
import re

import typer

from tussle.cli import app


def python_names(names):
    """Those of the dotted names that exist, each with its parameters if it can be called."""
    found = {}
    for name in names:
        path, _, last = name.rpartition(".")
        try:
            owner = pkgutil.resolve_name(path)
        except (ImportError, AttributeError):
            continue
        kinds = getattr(owner, "__mro__", ())
        if hasattr(owner, last) or any(last in _attributes(kind) for kind in kinds):
            found[name] = _parameters(getattr(owner, last, None))
    return found


def python_breaks(then):
    now = python_names(then)
    return {name for name in then if name not in now or not still_callable(then[name], now[name])}


def _attributes(kind):
    """Those that only an instance has."""
    made = vars(kind).get("__init__")
    written = inspect.isfunction(made) and made.__code__.co_filename.endswith(".py")
    assigned = (
        re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(made)) if written else []
    )
    return [*inspect.get_annotations(kind), *assigned]


def _parameters(value):
    if not (inspect.isclass(value) or inspect.isfunction(value) or inspect.ismethod(value)):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        return None
    marks = {"KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return [
        marks.get(p.kind.name, "") + p.name + "?" * (p.default is not p.empty) for p in parameters
    ]


def still_callable(old, new):
    """Whether every call that fitted the old parameters fits the new ones."""
    if old is None:
        return True
    if new is None:
        return False

    def in_order(parameters):
        return [each.rstrip("?") for each in parameters if each[0] not in ":*"]

    def names(parameters, required=False):
        kept = (each for each in parameters if not (required and ("?" in each or "*" in each)))
        return {each.strip(":?") for each in kept}

    return (
        in_order(new)[: len(in_order(old))] == in_order(old)
        and names(old) <= names(new)
        and names(new, required=True) <= names(old, required=True)
    )


def command_line(command=None, path="tussle"):
    """Each command, with its flags."""
    command = command or typer.main.get_command(app)
    flags = [flag for each in command.params for flag in (*each.opts, *each.secondary_opts)]
    found = {path: sorted(flag for flag in flags if flag.startswith("-"))}
    for name, inner in getattr(command, "commands", {}).items():
        found |= command_line(inner, f"{path} {name}")
    return found


def command_line_breaks(then):
    now = command_line()
    gone = then.keys() - now.keys()
    return gone | {
        f"{command} {flag}"
        for command in then.keys() - gone
        for flag in then[command]
        if flag not in now[command]
    }
