import tomllib
from pathlib import Path

import pytest

from tussle.api.app import openapi_document
from tussle.statemachine import registry

EXAMPLES = Path(__file__).parents[2] / "examples"


def forget():
    registry._entry_points.cache_clear()
    registry._load.cache_clear()
    openapi_document.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves what an installer would: an example's module and a dist-info folder, on the path."""

    def install(example="ruleset", **more):
        project = tomllib.loads((EXAMPLES / example / "pyproject.toml").read_text())["project"]
        info = tmp_path / f"{project['name'].replace('-', '_')}-{project['version']}.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
        [(group, points)] = project["entry-points"].items()
        lines = [f"{name} = {value}" for name, value in (points | more).items()]
        (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *lines]))
        for module in (EXAMPLES / example).glob("*.py"):
            (tmp_path / module.name).write_text(module.read_text())
        monkeypatch.syspath_prepend(tmp_path)
        forget()

    yield install
    forget()
