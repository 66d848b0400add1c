"""The docstrings under a class's attributes, which Python itself does not keep."""

import ast
import inspect
from contextlib import suppress
from functools import cache
from itertools import pairwise
from textwrap import dedent


@cache
def attribute_docs(kind: type) -> dict[str, str]:
    """Each on one line, by the attribute's name. A class whose source is missing has none."""
    docs: dict[str, str] = {}
    for ancestor in reversed(kind.__mro__):
        with suppress(OSError, TypeError, SyntaxError):
            docs |= _declared_in(ast.parse(dedent(inspect.getsource(ancestor))))
    return docs


def _declared_in(source: ast.Module) -> dict[str, str]:
    docs = {}
    for pair in pairwise(getattr(source.body[0], "body", ())):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docs[name] = " ".join(text.split())
    return docs
