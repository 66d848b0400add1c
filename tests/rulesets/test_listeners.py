"""Listeners, shown by the example that gives every ruleset a ward and thorns."""

from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from msgspec.structs import replace

from tussle import Fight
from tussle.audit import verify_bundle
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.errors import Invalid
from tussle.rules import Command, Listener, Modifier, Status, moments
from tussle.statemachine import registry

SHEETS = {
    "3d6": {"st": 10, "dx": 10, "ht": 10},
    "d20": {"level": 1, "attacks": 2, "hp": 10},
    "opposed": {"health": 10},
}
# A punch that lands for 3. In `3d6` it is critical, and its dice are 1d-3.
BLOWS = {
    "3d6": {"ana.attack": 3, "ana.damage": 6},
    "d20": {"ana.attack": 10, "ana.damage": 3},
    "opposed": {"ana.contest": 4, "bo.contest": 1, "ana.damage": 3},
}
each_ruleset = pytest.mark.parametrize("ruleset", SHEETS)


def duel(ruleset, name, ana=None, bo=None, **options):
    carries = {"ana": ana or {}, "bo": bo or {}}
    combatants = [{"id": id, "sheet": SHEETS[ruleset], "carry": c} for id, c in carries.items()]
    options = {"order": ["ana", "bo"]} | options
    return Fight({"ruleset": name, "combatants": combatants, "options": options}, seed=1)


def strike(fight, ruleset):
    fight.act("ana", "strike", target="bo", rolls=BLOWS[ruleset])
    if fight.state["pending"]:
        fight.act("bo", "decline")


def hp(fight):
    return tuple(who["hp"] for who in fight.state["combatants"].values())


@pytest.fixture
def extend(monkeypatch):
    """Installs a stock ruleset with more records, under the name `extended`."""

    def extend(ruleset, *records):
        rules = registry.find(ruleset).extended("extended", *records, based_on=2)
        monkeypatch.setattr(EntryPoint, "load", lambda self: rules)
        points = {"extended": EntryPoint("extended", "tussle.rules:x", registry.GROUP)}
        monkeypatch.setattr(registry, "_entry_points", lambda: points)
        return "extended"

    yield extend
    registry._load.cache_clear()


def test_the_example_has_under_forty_lines():
    example = Path(__file__).parents[2] / "examples/wards/tussle_wards.py"
    assert len(example.read_text().splitlines()) < 40


@each_ruleset
def test_a_ward_absorbs_before_any_wound_and_ends_when_it_is_used_up(ruleset, install):
    install("wards")
    fight = duel(ruleset, f"warded_{ruleset}", bo={"conditions": ["warded"]})
    arm = {"part": "left_arm"} if ruleset == "3d6" else {}
    fight.send({"action": "damage", "target": "bo", "amount": 8, **arm})
    assert (hp(fight), fight.state["combatants"]["bo"]["conditions"]) == ((10, 10), ["warded"])
    assert "warded makes it 0" in fight.timeline()[-1]["text"]
    fight.send({"action": "damage", "target": "bo", "amount": 5})
    assert hp(fight) == (10, 7)
    assert "warded" not in fight.state["combatants"]["bo"]["conditions"]


@each_ruleset
def test_thorns_prick_after_the_blow_and_the_fight_verifies(ruleset, install):
    install("wards")
    fight = duel(ruleset, f"warded_{ruleset}", bo={"conditions": ["thorny"]})
    strike(fight, ruleset)
    hurt = [event["data"] for event in fight.events() if event["type"] == "damage"]
    assert [(each["combatant"], each["by"]) for each in hurt] == [("bo", "ana"), ("ana", "bo")]
    assert hp(fight) == (8, 7)
    fight.send({"action": "end"})
    bundle = b"".join(write_bundle("fight", fight.record.payloads, Keyring.generate()))
    assert verify_bundle(bundle).ok


@pytest.mark.parametrize("ruleset", ["d20", "opposed"])
def test_thorns_on_a_felling_blow_come_before_a_winner_is_named(ruleset, install):
    install("wards")
    weak = {"pools": {"hp": 1}}
    thorny = weak | {"conditions": ["thorny"]}
    fight = duel(ruleset, f"warded_{ruleset}", weak, thorny, end_when="last_team")
    strike(fight, ruleset)
    assert (fight.state["status"], fight.state["winner"], hp(fight)) == ("ended", None, (-1, -2))


def test_two_who_return_all_harm_do_so_once_each(extend):
    def give_back(scene, hurt):
        scene.rules.damage(scene, hurt.other, Command("mirror", amount=1, by=hurt.who.id))

    fight = duel("opposed", extend("opposed", Listener("mirror", moments.Hurt, give_back)))
    strike(fight, "opposed")
    assert hp(fight) == (10 - 1, 10 - 3 - 1)


def test_listeners_pass_a_value_on_in_the_order_of_their_records(extend):
    more = Listener("more", moments.BeforeHarm, lambda _, m: m.changed("more", m.amount + 1))
    twice = Listener("twice", moments.BeforeHarm, lambda _, m: m.changed("twice", m.amount * 2))
    fight = duel("opposed", extend("opposed", more, twice))
    strike(fight, "opposed")
    assert hp(fight) == (10, 10 - (3 + 1) * 2)


def test_a_listener_can_prevent_a_status(extend):
    immune = Listener("immune", moments.BeforeStatus, lambda _, m: replace(m, prevented=True))
    fight = duel("d20", extend("d20", Status("cursed"), immune))
    fight.send({"action": "set_condition", "target": "bo", "condition": "cursed"})
    assert fight.state["combatants"]["bo"]["conditions"] == []


def test_the_odds_count_what_a_listener_does_to_a_roll(extend):
    def harder(scene, roll):
        return replace(roll, check=replace(roll.check, needs=11))

    fight = duel("d20", extend("d20", Listener("harder", moments.BeforeRoll, harder)))
    odds = fight.check({"actor": "ana", "action": "strike", "target": "bo"})["odds"]
    assert odds["fraction"] == "1/2"


@each_ruleset
def test_every_roll_of_an_attack_knows_whom_it_is_against(ruleset, extend):
    def naming(state, who, roll):
        return {f"against_{roll.against.id}": 1}

    purposes = ("attack", "defense", "contest", "damage")
    fight = duel(ruleset, extend(ruleset, Modifier("naming", purposes, naming)))
    luck = {"ana.attack": 10, "bo.defense": 17 if ruleset == "3d6" else 1}
    fight.act("ana", "strike", target="bo", rolls=BLOWS[ruleset] | luck)
    if fight.state["pending"]:
        fight.act("bo", "dodge")
    rolls = [e["data"] for e in fight.events() if e["data"].get("purpose") in purposes]
    assert [roll["combatant"] for roll in rolls] == ["ana", "bo", "ana"]
    named = [[name for name in roll["modifiers"] if "against" in name] for roll in rolls]
    assert named == [["against_bo"], ["against_ana"], ["against_bo"]]


@pytest.mark.parametrize(
    ("ruleset", "option"), [("3d6", "knockout_rounds"), ("d20", "standing_defence_rounds")]
)
def test_an_older_version_refuses_an_option_that_it_would_ignore(ruleset, option):
    combatants = [{"id": "ana", "sheet": SHEETS[ruleset]}]
    setup = {"ruleset": ruleset, "combatants": combatants, "options": {option: 2}}
    assert Fight(setup | {"ruleset_version": 2}).state["status"] == "active"
    with pytest.raises(Invalid, match=f"`{option}` needs a later version"):
        Fight(setup | {"ruleset_version": 1})
