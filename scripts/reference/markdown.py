"""Pieces of Markdown, and the docstrings that go into them."""

import inspect
from collections.abc import Iterable


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def code(names: Iterable[object], between: str = ", ") -> str:
    return between.join(f"`{name}`" for name in names)


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A column that is empty in every row is left out."""
    cells = [[one_line(str(cell)).replace("|", r"\|") for cell in row] for row in rows]
    columns = [
        (heading, "---", *column)
        for heading, column in zip(headings, zip(*cells, strict=True), strict=True)
        if any(column)
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def signature(name: str, function: object) -> str:
    """A call with its defaults, and without `self` or types."""
    assert callable(function)
    plain = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    shown = str(inspect.Signature(plain))
    for parameter in plain:
        if inspect.isfunction(parameter.default) or len(repr(parameter.default)) > 40:
            shown = shown.replace(repr(parameter.default), "...")
    return f"`{name}{shown}`"


def methods(kind: type, names: Iterable[str] | None = None) -> str:
    """A table of the public methods and properties of a class, or of those named."""
    rows = []
    for name in sorted(n for n in dir(kind) if n[0] != "_") if names is None else names:
        member = getattr(kind, name)
        call = signature(name, member) if callable(member) else f"`{name}`"
        rows.append((call, inspect.getdoc(member) or ""))
    return table(("Method", "Notes"), rows)
