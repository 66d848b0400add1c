"""The generated pages keep up with the code."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, field

from scripts.generate_docs import DOCS, NOTICE, pages
from scripts.reference.markdown import table
from scripts.reference.records import Records
from scripts.reference.rulesets import diagram
from tussle.rules import Input, Row, Table


def test_the_generated_pages_are_current_and_none_is_left_over():
    stored = {path: path.read_text() for path in DOCS.rglob("*.md")}
    generated = {path: text for path, text in stored.items() if text.startswith(NOTICE)}
    assert generated == pages(), "Run scripts/generate-docs."


class Cloak(Input, frozen=True):
    warmth: Annotated[int, Meta(ge=1, le=5)]
    """Against the
    cold."""
    class_: Literal["wool", "silk"] = field(default="wool", name="class")
    """What it is made of."""
    clasp: str | None = None
    """By default, none."""


class Unexplained(Input, frozen=True):
    mystery: int = 0


def test_a_field_is_listed_with_its_name_as_sent_its_bounds_its_default_and_its_meaning():
    assert Records(inputs=True).fields(Cloak).splitlines()[2:] == [
        "| `warmth` | integer, 1 to 5 | Required | Against the cold. |",
        '| `class` | `silk` or `wool` | `"wool"` | What it is made of. |',
        "| `clasp` | text |  | By default, none. |",
    ]


def test_a_field_that_callers_send_must_be_explained():
    with pytest.raises(ValueError, match="Unexplained needs a docstring under `mystery`"):
        Records(inputs=True).fields(Unexplained)


def test_a_bar_stays_inside_its_cell():
    assert table(["Type"], [["int | None"]]).splitlines()[-1] == r"| int \| None |"


def test_a_diagram_has_an_arrow_for_each_pair_of_states_with_all_of_its_triggers():
    rows = Row("push", "shut", "open"), Row("kick", "shut", "open"), Row("slam", "open", "shut")
    arrows = diagram(Table("door", *rows, resting="shut")).splitlines()[2:-1]
    assert {arrow.strip() for arrow in arrows} == {
        "[*] --> shut",
        "shut --> open: push, kick",
        "open --> shut: slam",
    }
