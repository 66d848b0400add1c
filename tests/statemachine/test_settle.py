import pytest

from tests.statemachine.drill import become, data, drill, of

pytestmark = pytest.mark.usefixtures("drills")


@pytest.fixture
def tangle():
    """Bo holds Ana, Cy and two items, and Ana holds Bo."""
    fight = drill(bo={"actions": 2, "items": ["axe", "cup"]}, cy={}, turns="free")
    for holder, held in [("ana", "bo"), ("bo", "ana"), ("bo", "cy")]:
        fight.act(holder, "grab", target=held)
    return fight


def holds(fight):
    return [(hold["holder"], hold["held"]) for hold in fight.state["holds"]]


@pytest.mark.parametrize("condition", ["unconscious", "apparently_dead", "dead"])
def test_whoever_passes_out_falls_drops_everything_and_lets_go_but_stays_held(tangle, condition):
    become(tangle, "bo", condition)
    assert set(of(tangle, "bo")["conditions"]) == {condition, "prone", "held"}
    assert of(tangle, "bo")["holding"] == []
    assert tangle.state["ground"] == [{"item": id, "position": [1, 0]} for id in ("axe", "cup")]
    assert holds(tangle) == [("ana", "bo")]


def test_each_consequence_is_an_event_with_its_cause(tangle):
    changes = data(become(tangle, "bo", "unconscious"), "transition")
    assert [(c["machine"], c["trigger"], c["from"], c["to"], c["cause"]) for c in changes] == [
        ("awareness", "knock_out", "alert", "unconscious", "game_master"),
        ("posture", "fall", "standing", "prone", "unconsciousness"),
        ("hold", "release", "held", "free", "unconsciousness"),
        ("hold", "release", "held", "free", "unconsciousness"),
    ]


@pytest.mark.parametrize("condition", ["paralyzed", "helpless"])
def test_whoever_cannot_move_lets_go_but_neither_falls_nor_drops_anything(tangle, condition):
    become(tangle, "bo", condition)
    assert set(of(tangle, "bo")["conditions"]) == {condition, "held"}
    assert of(tangle, "bo")["holding"] == ["axe", "cup"]
    assert holds(tangle) == [("ana", "bo")]


def test_the_machines_run_side_by_side(tangle):
    for condition in ("stunned", "kneeling", "ablaze"):
        become(tangle, "bo", condition)
    assert of(tangle, "bo")["conditions"] == ["ablaze", "grappling", "held", "kneeling", "stunned"]
    assert len(holds(tangle)) == 3


def test_whoever_wakes_is_still_prone_and_empty_handed(tangle):
    become(tangle, "bo", "unconscious")
    become(tangle, "bo", "alert")
    assert of(tangle, "bo")["conditions"] == ["held", "prone"]
    assert of(tangle, "bo")["holding"] == []
