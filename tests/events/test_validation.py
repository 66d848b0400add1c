import pytest

from tussle import limits
from tussle.errors import Invalid
from tussle.events.commands import Command
from tussle.events.validation import parse, unknown


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"tagret": "bo"}, "unknown field `tagret`"),
        ({"target": 3}, r"\$.target"),
        ({"target": ""}, r"\$.target"),
        ({"to": [1]}, r"\$.to"),
        ({"to": [0, limits.COORDINATE + 1]}, r"\$.to\[1\]"),
        ({"amount": -1}, r"\$.amount"),
        ({"amount": True}, r"\$.amount"),
        ({"situation": ["above"]}, r"\$.situation\[0\]"),
        ({"rolls": {"ana.attack": 1.5}}, r"\$.rolls"),
    ],
)
def test_a_malformed_command_is_invalid_and_the_field_is_named(fields, named):
    with pytest.raises(Invalid, match=named):
        parse(Command, {"action": "move", **fields})


def test_a_path_starts_from_where_the_data_lies_in_the_body():
    with pytest.raises(Invalid, match=r"at `\$.steps\[2\].amount`$"):
        parse(Command, {"action": "heal", "amount": "x"}, "$.steps[2]")
    with pytest.raises(Invalid, match=r"`action` - at `\$.steps\[2\]`$"):
        parse(Command, {}, "$.steps[2]")


def test_an_unknown_name_gets_a_suggestion_or_a_short_list():
    assert 'Did you mean "neck_snap"?' in unknown("action", "Neck Snap", ["neck_snap"]).detail
    assert unknown("part", "zzz", ["leg", "arm"]).detail.endswith("Choose from: arm, leg.")
    assert unknown("item", "zzz", []).detail.endswith("There are none.")
    assert len(unknown("target", "zzz", [f"c{n}" for n in range(1000)]).detail) < 200
