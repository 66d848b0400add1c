from importlib.metadata import EntryPoint

import pytest

from tussle.api.app import openapi_document
from tussle.statemachine import registry


@pytest.fixture
def drills(monkeypatch):
    """Installs the rulesets of drill.py for one test."""
    points = {
        name: EntryPoint(name, f"tests.statemachine.drill:{name.upper()}", registry.GROUP)
        for name in ("drill", "relay")
    }
    installed = registry._entry_points() | points
    monkeypatch.setattr(registry, "_entry_points", lambda: installed)
    yield
    registry._load.cache_clear()
    openapi_document.cache_clear()
