"""The Python names and command-line flags that programs may rely on, as plain data."""

import inspect
import re
from importlib import import_module

import typer

from scripts.generate_docs import PUBLIC
from tussle.cli import app


def python_names():
    """Each public name, with its parameters if it can be called."""
    names = {}
    for module in map(import_module, PUBLIC):
        for name in getattr(module, "__all__", None) or _defined_in(module):
            value = getattr(module, name)
            names[f"{module.__name__}.{name}"] = _parameters(value)
            for member in _members(value):
                names[f"{module.__name__}.{name}.{member}"] = _parameters(
                    getattr(value, member, None)
                )
    return names


def _defined_in(module):
    source = f"\n{inspect.getsource(module)}"
    starts = ("\ndef {}(", "\nclass {}(", "\nclass {}:", "\n{} = ", "\n{}: ")
    public = (name for name in vars(module) if not name.startswith("_") and len(name) > 1)
    return [name for name in public if any(start.format(name) in source for start in starts)]


def _members(value):
    ours = [c for c in getattr(value, "__mro__", ()) if c.__module__.startswith("tussle")]
    names = {name for kind in ours for name in (*vars(kind), *_attributes(kind))}
    return sorted(name for name in names if not name.startswith("_"))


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
