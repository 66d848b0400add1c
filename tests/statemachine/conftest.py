from importlib.metadata import EntryPoint

import pytest

from tussle.statemachine import rulesets


@pytest.fixture
def drills(monkeypatch):
    """Installs the rulesets of drill.py for one test."""
    points = {
        name: EntryPoint(name, f"tests.statemachine.drill:{name.upper()}", rulesets.GROUP)
        for name in ("drill", "relay")
    }
    installed = rulesets._installed() | points
    monkeypatch.setattr(rulesets, "_installed", lambda: installed)
    yield
    rulesets.find.cache_clear()
