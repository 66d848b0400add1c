"""The Python modules and classes that other programs use."""

import ast
from collections.abc import Iterator
from inspect import cleandoc, getdoc, getsource

from scripts.reference.markdown import code, methods, one_line, signature, table
from tussle import Fight, rules
from tussle.api.routes import ROUTES
from tussle.client import Client, RemoteFight
from tussle.embedded import Embedded
from tussle.schemas.docstrings import attribute_docs

PUBLIC = {
    "tussle": "[`Fight`](#fight), which plays in your process, and `Refused`",
    "tussle.errors": "[One exception for each error code](errors.md)",
    "tussle.limits": "[The limits on input](limits.md)",
    "tussle.messages": "[Refusals and the timeline in another language](translating.md)",
    "tussle.client": "[The client of a service](#client)",
    "tussle.client.documents": "The types of the client's results",
    "tussle.projections.documents": "The types of states, options, events and results",
    "tussle.embedded": "[The service inside your asyncio program](#embedded)",
    "tussle.subscribers": "[Reading Redis directly](consumers.md#read-redis-directly)",
    "tussle.audit": "[Verifying a bundle](bundles.md)",
    "tussle.events.commands": "[Setups](setup.md) and [commands](commands.md) as records",
    "tussle.events.facts": "[Events](events.md) as records",
    "tussle.rules": "[Writing a ruleset](ruleset-api.md)",
    "tussle.rulesets.three_d6": "Extending `3d6`",
    "tussle.rulesets.d20": "Extending `d20`",
    "tussle.rulesets.opposed": "Extending `opposed`",
}

PYTHON = """\
# Python

What this manual shows of these modules keeps working in later releases, unless
[the changelog](../CHANGELOG.md) gives an upgrade step. Anything else may change or move."""

CLIENT = """\
`AsyncClient` has the same methods, to await. Use either in a `with` or an `async with`, or call
`close`. Results are plain dictionaries. Where a reply holds only one value, such as `{events}`, the
method returns that value. Downloads are held in memory.

There is one method for each [route](routes.md), and these build on them:"""

EMBEDDED = """\
The arguments mean the same as the options of [`tussle serve`](cli.md#tussle-serve). Without
`replicas`, it takes the number with which the store was last started. `retention` is a
`tussle.embedded.Policy`, whose ages are in seconds, with None for never. `api_key` is for the
mounted API: your own calls need none."""

RULESET_API = """\
# The records and methods of `tussle.rules`

[Writing a ruleset](writing-a-ruleset.md) shows how these fit together."""


def _introduce(kind: type) -> Iterator[str]:
    yield f"## `{kind.__name__}`"
    yield signature(kind.__name__, kind)
    yield getdoc(kind) or ""
    yield one_line(kind.__init__.__doc__)


def python() -> Iterator[str]:
    yield PYTHON
    yield table(("Module", "For"), ((f"`{module}`", use) for module, use in PUBLIC.items()))
    yield from _introduce(Fight)
    yield methods(Fight)
    yield from _introduce(Client)
    yield CLIENT
    routed = {route.handler.__name__ for route in ROUTES}
    yield methods(Client, (name for name in dir(Client) if name[0] != "_" and name not in routed))
    yield "## `RemoteFight`"
    yield f"{getdoc(RemoteFight)} Its `receipt` is the latest one that it was given."
    yield methods(RemoteFight)
    yield from _introduce(Embedded)
    yield EMBEDDED


def _members(kind: type, until: str | None = None) -> Iterator[str]:
    """The attributes and methods that a class declares, in its own order."""
    [declared] = ast.parse(getsource(kind)).body
    assert isinstance(declared, ast.ClassDef)
    docs, attributes, functions = attribute_docs(kind), [], []
    for node in declared.body:
        match node:
            case ast.FunctionDef(name) if name == until:
                break
            case ast.FunctionDef(name) if name[0] != "_":
                functions.append(name)
            case ast.AnnAssign(ast.Name(name), annotation, value):
                default = f"`{ast.unparse(value)}`" if value else "Required"
                default = default.replace("field(default_factory=dict)", "{}")
                kind_of = ast.unparse(annotation).replace("'", "")
                attributes.append((f"`{name}`", f"`{kind_of}`", default, docs.get(name, "")))
    yield f"## `{kind.__name__}`"
    yield cleandoc(kind.__doc__ or "")
    if attributes:
        yield table(("Attribute", "Type", "Default", "Notes"), attributes)
    if kind in (rules.Scene, rules.Ruleset):
        yield methods(kind, functions)


def _moments() -> Iterator[str]:
    yield "## Moments"
    yield "These are in `tussle.rules.moments`. Each has `who`, to whom it happens."
    kinds = (*rules.moments.Before.__subclasses__(), *rules.moments.After.__subclasses__())
    rows = (
        (f"`{kind.__name__}`", code(kind.__struct_fields__[1:]), kind.__doc__ or "")
        for kind in kinds
        if kind.__module__ == rules.moments.__name__
    )
    yield table(("Moment", "Other fields", "When"), rows)


def ruleset_api() -> Iterator[str]:
    yield RULESET_API
    for kind in (rules.Action, rules.Status, rules.Modifier, rules.Roll, rules.Listener):
        yield from _members(kind)
    yield from _moments()
    for kind in (rules.Check, rules.Scene):
        yield from _members(kind)
    yield from _members(rules.Ruleset, until="overlaid")
