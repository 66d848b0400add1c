import pytest

from tussle.errors import Invalid
from tussle.scenarios.characters import read_sheet


@pytest.fixture
def read(tmp_path):
    def read(text, ruleset=None):
        (tmp_path / "Big Bo.yaml").write_text(text)
        return read_sheet(tmp_path / "Big Bo.yaml", ruleset)

    return read


@pytest.mark.parametrize(
    ("text", "ruleset", "sheet"),
    [
        ("{ST: '11', DX: 12, HT: 10}", "3d6", {"st": 11, "dx": 12, "ht": 10}),
        ("{Level: 2, Attacks: 4, HP: 20}", "d20", {"level": 2, "attacks": 4, "hp": 20}),
        ("{health: 9, skills: {Brawn: 2D6}}", "opposed", {"health": 9, "skills": {"brawn": "2d6"}}),
        ("{Ruleset: Opposed, health: 9}", "opposed", {"health": 9}),
    ],
)
def test_a_bare_sheet_shows_its_ruleset_and_is_named_after_its_file(read, text, ruleset, sheet):
    assert read(text) == (ruleset, {"id": "big_bo", "sheet": sheet}, [])


def test_a_combatant_keeps_its_id_and_team(read):
    combatant = read("{ID: Bo, team: Red, Sheet: {Health: 9}}").combatant
    assert combatant == {"id": "Bo", "team": "Red", "sheet": {"health": 9}}


@pytest.mark.parametrize(
    ("text", "ruleset", "message"),
    [
        ("{st: 1, dx: 2, ht: 3, skils: {}}", None, ':1:23: .* Did you mean "skills"'),
        ("{weapons: []}", None, "Add `ruleset`"),
        ("{ruleset: opposed, health: 9}", "d20", ":1:11: .*opposed.* not d20"),
        ("{health: 9}", "3d6", 'unknown field "health"'),
        ("health: 9\n---\nhealth: 8", None, ":3:1: a second document"),
        ("", None, "holds no sheet"),
    ],
)
def test_a_mistake_names_its_cause(read, text, ruleset, message):
    with pytest.raises(Invalid, match=message):
        read(text, ruleset)
