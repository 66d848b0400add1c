import pytest

from tests.statemachine.drill import D6, become, data, drill, gm, of, prompted
from tussle import limits
from tussle.errors import Ended, Invalid, NotAllowed
from tussle.rules import Listener, moments
from tussle.statemachine import registry
from tussle.statemachine.deciding.directives import DIRECTIVES

pytestmark = pytest.mark.usefixtures("drills")

CY = {"id": "cy", "sheet": {"speed": 9, "actions": 2}}
SIGNED = {"author": "mod", "reason": "A complaint"}


@pytest.fixture
def clinch():
    fight = drill(cy={})
    fight.act("ana", "grab", target="bo")
    fight.act("bo", "grab", target="ana")
    fight.act("cy", "pass")
    return fight


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"action": "end", "actor": "ana"}, "has no `actor`"),
        ({"action": "end", "target": "ana"}, "does not take `target`"),
        ({"action": "damage", "target": "bo"}, "needs `amount`"),
        ({"action": "damage", "target": "bo", "amount": 1, "lethal": True}, "not take `lethal`"),
        ({"action": "heal", "target": "bo", "amount": 1, "pool": "mana"}, 'Unknown pool "mana"'),
        ({"action": "set_condition", "target": "bo", "condition": "pron"}, 'mean "prone"'),
        ({"action": "set_condition", "target": "bo", "condition": "held"}, "needs a holder"),
        ({"action": "clear_condition", "target": "bo", "condition": "sad"}, "Unknown condition"),
        ({"action": "leave"}, "needs `actor`"),
        ({"action": "leave", "actor": "ana", "target": "bo"}, "needs `actor`"),
        ({"action": "join", "combatant": {"id": "bo", "sheet": {}}}, "is taken"),
        ({"action": "join", "combatant": {"id": "cy", "sheet": {"x": 1}}}, "combatant.sheet"),
        ({"action": "join", "combatant": CY | {"position": [5, 5]}}, "is an obstacle"),
        ({"action": "standing_orders", "actor": "bo", "orders": ["jab"]}, 'Unknown answer "jab"'),
        ({"action": "note", "reason": "x"}, "needs `author`"),
        ({"action": "note", "about": 0, **SIGNED}, "`about`"),
        ({"action": "correct", **SIGNED}, "A correction needs"),
        ({"action": "correct", "pools": {"hp": 1}, **SIGNED}, "A correction needs"),
        ({"action": "correct", "target": "bo", "pools": {"mana": 1}, **SIGNED}, "Unknown pool"),
        ({"action": "correct", "winner": "zed", **SIGNED}, "Unknown team"),
    ],
)
def test_a_badly_worded_directive_is_invalid(command, cause):
    with pytest.raises(Invalid, match=cause):
        drill(obstacles=[[5, 5]]).send(command)


def test_whoever_joins_goes_last_and_acts_in_the_same_round():
    fight = drill(order=None)
    gm(fight, "join", combatant=CY)
    fight.act("ana", "pass")
    fight.act("bo", "pass")
    assert (fight.state["round"], fight.state["turn"]) == (1, "cy")
    assert (of(fight, "cy")["actions_left"], of(fight, "cy")["position"]) == (2, [1, 0])


def test_nobody_joins_a_full_encounter(monkeypatch):
    fight = drill()
    monkeypatch.setattr(limits, "COMBATANTS", 3)
    gm(fight, "join", combatant=CY)
    with pytest.raises(NotAllowed, match="at most 3"):
        gm(fight, "join", combatant=CY | {"id": "di"})


@pytest.mark.parametrize("field", ["actor", "target"])
def test_leaving_ends_every_hold_and_the_turn_for_good(clinch, field):
    clinch.send({"action": "leave", field: "ana"})
    assert (clinch.state["holds"], clinch.state["turn"]) == ([], "bo")
    assert of(clinch, "ana")["present"] is False
    assert all(option["command"].get("target") != "ana" for option in clinch.options())
    for command in ({"actor": "bo", "action": "jab"}, {"action": "leave"}):
        with pytest.raises(NotAllowed, match="Ana has left"):
            clinch.send(command | {"target": "ana"})
    gm(clinch, "end_round")
    assert clinch.state["turn"] == "bo"


def test_whoever_surrenders_lets_go_stays_held_and_takes_no_more_turns(clinch):
    clinch.act("ana", "surrender")
    assert [hold["holder"] for hold in clinch.state["holds"]] == ["bo"]
    assert (of(clinch, "ana")["surrendered"], clinch.state["turn"]) == (True, "bo")
    gm(clinch, "end_round")
    assert clinch.state["turn"] == "bo"
    with pytest.raises(NotAllowed, match="having surrendered"):
        clinch.act("ana", "surrender")


def test_the_unconscious_cannot_surrender():
    fight = drill()
    become(fight, "bo", "unconscious")
    with pytest.raises(NotAllowed, match="Bo is unconscious"):
        fight.act("bo", "surrender")


@pytest.mark.parametrize(("amount", "hp"), [(9, 99), (10, 100), (11, 100)])
def test_healing_stops_at_full(amount, hp):
    fight = drill()
    gm(fight, "damage", target="bo", amount=10)
    [restored] = data(gm(fight, "heal", target="bo", amount=amount), "restored")
    assert (of(fight, "bo")["hp"], restored["gained"]) == (hp, {"hp": hp - 90})


def test_healing_can_name_a_pool_and_never_lowers_one():
    fight = drill()
    gm(fight, "correct", target="bo", pools={"hp": 120, "fp": 2}, **SIGNED)
    gm(fight, "heal", target="bo", amount=3, pool="fp")
    gm(fight, "heal", target="bo", amount=3)
    assert (of(fight, "bo")["hp"], of(fight, "bo")["fp"]) == (120, 5)


@pytest.mark.parametrize(
    "command",
    [
        {"action": "heal", "amount": 5},
        {"action": "set_condition", "condition": "alert"},
        {"action": "set_condition", "condition": "apparently_dead"},
        {"action": "clear_condition", "condition": "dead"},
        {"action": "correct", "condition": "alert", **SIGNED},
    ],
)
def test_death_is_final(command):
    fight = drill()
    become(fight, "bo", "dead")
    with pytest.raises(NotAllowed, match="death is final"):
        fight.send(command | {"target": "bo"})


def test_setting_a_condition_follows_the_tables():
    fight = drill()
    become(fight, "bo", "unconscious")
    assert data(become(fight, "bo", "unconscious"), "transition") == []
    with pytest.raises(NotAllowed, match="Set alert first"):
        become(fight, "bo", "stunned")
    with pytest.raises(NotAllowed, match="stays prone"):
        become(fight, "bo", "standing")


@pytest.mark.parametrize("condition", ["kneeling", "prone", "stunned", "helpless", "ablaze"])
def test_clearing_a_condition_puts_its_machine_at_rest(condition):
    fight = drill()
    with pytest.raises(NotAllowed, match=f"Bo is not {condition}"):
        gm(fight, "clear_condition", target="bo", condition=condition)
    become(fight, "bo", condition)
    gm(fight, "clear_condition", target="bo", condition=condition)
    assert of(fight, "bo")["conditions"] == []


@pytest.mark.parametrize(("condition", "holder_left"), [("held", "bo"), ("grappling", "ana")])
def test_clearing_a_holds_condition_ends_those_holds_only(clinch, condition, holder_left):
    gm(clinch, "clear_condition", target="bo", condition=condition)
    assert [hold["holder"] for hold in clinch.state["holds"]] == [holder_left]


def test_a_pause_stops_combatants_but_not_the_game_master():
    fight = drill()
    with pytest.raises(NotAllowed, match="not paused"):
        gm(fight, "resume")
    gm(fight, "pause")
    assert (fight.state["status"], fight.options()) == ("paused", [])
    for command in ({"action": "pause"}, {"actor": "ana", "action": "pass"}):
        with pytest.raises(NotAllowed, match="paused"):
            fight.send(command)
    gm(fight, "damage", target="bo", amount=1)
    gm(fight, "resume")
    assert (fight.state["status"], fight.state["turn"], of(fight, "bo")["hp"]) == (
        "active",
        "ana",
        99,
    )


def test_a_paused_prompt_takes_no_answer():
    fight = prompted()
    gm(fight, "pause")
    with pytest.raises(NotAllowed, match="paused"):
        fight.act("bo", "dodge")


def test_a_note_is_about_an_event_that_exists_and_changes_nothing_else():
    fight = drill()
    before = fight.state
    with pytest.raises(Invalid, match="`about`"):
        gm(fight, "note", about=before["version"] + 1, **SIGNED)
    events = gm(fight, "note", about=before["version"], **SIGNED)
    assert data(events, "note") == [SIGNED | {"about": before["version"]}]
    assert fight.state == before | {"version": before["version"] + 2}


def test_a_winner_is_corrected_only_after_the_end():
    fight = drill()
    with pytest.raises(NotAllowed, match="no winner until"):
        gm(fight, "correct", winner="bo", **SIGNED)
    gm(fight, "end")
    gm(fight, "correct", winner="bo", **SIGNED)
    gm(fight, "note", **SIGNED)
    assert fight.state["winner"] == "bo"


def test_a_correction_after_the_end_is_added_to_the_history_and_settles():
    fight = drill(end_when="last_team")
    gm(fight, "end")
    history = fight.events()
    events = gm(fight, "correct", target="bo", pools={"hp": -3}, condition="unconscious", **SIGNED)
    assert fight.events() == history + events
    assert data(events, "note") == [SIGNED | {"correction": True}]
    assert (of(fight, "bo")["hp"], of(fight, "bo")["conditions"]) == (-3, ["prone", "unconscious"])
    assert (fight.state["status"], data(events, "ended")) == ("ended", [])


def test_a_correction_after_the_end_never_rolls(monkeypatch):
    fight = drill()
    gm(fight, "end")
    rolls = Listener("rolls", moments.Changed, lambda scene, m: scene.roll(m.who, "check", D6, "x"))
    monkeypatch.setitem(registry.find("drill").listeners, moments.Changed, [rolls])
    with pytest.raises(Ended, match="would roll dice"):
        gm(fight, "correct", target="bo", condition="prone", **SIGNED)


@pytest.mark.parametrize("action", sorted(set(DIRECTIVES) - {"note", "correct"}))
def test_after_the_end_no_other_directive_is_accepted(action):
    fight = drill()
    gm(fight, "end")
    values = {"target": "bo", "amount": 1, "condition": "prone", "combatant": CY, "orders": []}
    directive = DIRECTIVES[action]
    fields = {field: values[field] for field in directive.needs + ("target",) * directive.personal}
    with pytest.raises(Ended):
        gm(fight, action, **fields)
