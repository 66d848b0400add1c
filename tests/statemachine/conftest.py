from importlib.metadata import EntryPoint

import pytest

from tussle.statemachine import registry


@pytest.fixture
def drills(monkeypatch):
    """Installs the rulesets of drill.py for one test."""
    points = {
        name: EntryPoint(name, f"tests.statemachine.drill:{name.upper()}", registry.GROUP)
        for name in ("drill", "relay")
    }
    installed = registry._installed() | points
    monkeypatch.setattr(registry, "_installed", lambda: installed)
    yield
    registry.find.cache_clear()
