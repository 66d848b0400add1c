"""docs/api.md says what the routes, the errors and the client are."""

import inspect
import re
from pathlib import Path
from typing import get_args

from tussle.api.routes import ROUTES
from tussle.client import Client
from tussle.errors import BY_CODE
from tussle.protocol.tokens import Role

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


def rows(first_heading):
    """The cells of the tables whose first column has this heading."""
    tables = re.findall(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    lines = "".join(tables).replace("`", "").splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_every_route_is_listed_with_its_method_its_roles_and_its_fields():
    def described(route):
        roles = {"anyone"} if route.roles is None else route.roles - {"master"} or {"master only"}
        kind = route.query or route.body
        fields = ", ".join(kind.__struct_fields__) if kind else ""
        if kind and kind.__name__ in ("Setup", "Command"):
            fields = f"A {kind.__name__.lower()}"
        return route.handler.__name__, roles, fields

    listed = {row[0]: (row[1], set(row[2].split(", ")), row[3]) for row in rows("Route")}
    assert listed == {f"{route.method} {route.path}": described(route) for route in ROUTES}


def test_every_role_and_error_code_is_listed():
    assert {row[0] for row in rows("Role")} == set(get_args(Role))
    errors = {(str(error.status), code, error.__name__) for code, error in BY_CODE.items()}
    assert {tuple(row[:3]) for row in rows("Status")} == errors


def test_the_clients_arguments_and_methods_are_listed():
    taken = inspect.signature(Client).parameters
    assert [row[0] for row in rows("Argument")] == list(taken)
    assert all(row[1] == str(taken[row[0]].default) for row in rows("Argument")[2:])
    further = dict(re.fullmatch(r"(\w+)\((.*)\)", row[0]).groups() for row in rows("Method"))
    for name, arguments in further.items():
        assert list(inspect.signature(getattr(Client, name)).parameters)[1:] == arguments.split(
            ", "
        )
    listed = {*further, *(row[1] for row in rows("Route")), "close", "url"}
    assert {name for name in dir(Client) if not name.startswith("_")} == listed
