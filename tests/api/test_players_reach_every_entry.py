"""Two players bring each of the fifty `d20` entries into play, with only their own tokens.

They choose among their options, and the dice are real. So a pair fights again until luck allows.
"""

from hashlib import sha256
from itertools import count
from typing import NamedTuple

import pytest

from tests.rulesets.d20.records import ENTRIES
from tests.services import KEY, serving
from tussle.statemachine.basics.seed import SEED_BYTES, Seed

MOST_FIGHTS = 100
STRIKE = {"action": "strike", "attack": "punch"}
SWORD = {"weapons": [{"id": "sword", "damage": "1d8", "kind": "edged"}]}
# Bo stands on [1, 0] and faces Ana, who walks round him while he waits.
GET_BEHIND = ({"action": "move", "to": [2, 0]},)


class Play(NamedTuple):
    """What Ana does and Bo answers, and the events that show the entry at work."""

    shown_by: tuple
    attack: dict = STRIKE
    answer: str = "decline"
    first: tuple = ()
    sheet: dict = {}
    unaware: bool = False


def attack(name, *shown_by, **fields):
    return Play(shown_by or (("damage", {"cause": name}),), {"action": name, **fields})


def hold(name, state):
    return attack(name, ("transition", {"machine": "hold", "to": state, "cause": name}))


def defence(name, against=STRIKE):
    return Play((("roll", {"combatant": "bo", "rule": name, "success": True}),), against, name)


def rider(name, against=STRIKE, **fields):
    return Play((("remark", {"remark": name}),), against | fields)


def from_behind(name):
    """With one selection, nothing else sets the rider off below a natural 20."""
    low = ("roll", {"purpose": "attack", "natural": range(5, 20)})
    return Play((("remark", {"remark": name}), low), first=GET_BEHIND, unaware=True)


def bonus(name, amount, attack, sheet):
    return Play((("roll", {"modifiers": {name: amount}}),), attack, sheet=sheet)


DEFENCES = """automatic_throw automatic_dodge automatic_hold automatic_joint_lock automatic_parry
back_flip break_fall drop_kick parry_hand_attack parry_power_block reverse_turning_kick dodge
multiple_dodge parry roll_with_impact somersault"""
PLAYS = {
    **{name: defence(name) for name in DEFENCES.split()},
    **{name: attack(name) for name in ("tackle", "throw", "strike")},
    **{name: attack(name) for name in ("cartwheel_attack", "handstand_attack", "leap_attack")},
    **{name: rider(name, declare=name) for name in ("death_blow", "knockout", "pull_punch")},
    "advanced_attack": attack("strike", ("roll", {"dice": "2d6"}), attack="axe_kick"),
    "automatic_death_blow": rider("death_blow"),
    "automatic_knockout": rider("knockout"),
    "back_flip_attack": attack("back_flip_attack")._replace(
        first=({"action": "move", "to": [-1, 0]},)
    ),
    "basic_attacks": attack("strike", ("roll", {"dice": "1d6"}), attack="kick"),
    "choke": hold("choke", "choked"),
    "circular_parry": defence("circular_parry")._replace(first=GET_BEHIND),
    "critical_strike": rider("critical_strike"),
    "critical_strike_behind": from_behind("critical_strike"),
    "critical_throw": rider("critical_throw", {"action": "throw"}),
    "crush": hold("crush", "crushed"),
    "disarm": attack("disarm", ("item_moved", {"cause": "disarm"}))._replace(sheet=SWORD),
    "entangle": hold("entangle", "entangled"),
    "grab": hold("grab", "grappled"),
    "grab_kick": attack("grab_kick", ("remark", {"remark": "critical_strike"})),
    "hold": hold("hold", "held"),
    "improve_combat_action": bonus("improved_strike", 1, STRIKE, {"improved": {"strike": 1}}),
    "joint_lock": hold("joint_lock", "locked"),
    "knockout_behind": from_behind("knockout"),
    "maintain_balance": defence("maintain_balance", {"action": "tackle"}),
    "move": attack("move", ("moved", {"cause": "run"}), pace="run"),
    "paralysis": attack("paralysis", ("transition", {"to": "paralyzed"})),
    "pin": attack("tackle", ("transition", {"trigger": "pin"}), declare="pin"),
    "simultaneous_attack": Play((("damage", {"combatant": "ana"}),), answer="simultaneous_attack"),
    "weapon_kata": bonus(
        "weapon_kata", 6, {"action": "strike", "weapon": "sword"}, SWORD | {"katas": ["sword"]}
    ),
}


def selections(name, *, often):
    entry = ENTRIES[name]
    times = 20 // entry.per_levels if often and entry.per_levels else 1
    found = {name: 10 if name == "automatic_knockout" else times}
    for required in entry.requires:
        found |= selections(required, often=often)
    return found


def setup(name, play):
    sheet = {"level": 20, "attacks": 4, "hp": 60, "bonuses": {"dodge": 3, "parry": 3}}
    sheet |= {"advanced_attacks": ["snap_kick", "axe_kick", "backhand"], **play.sheet}
    if name != "advanced_attack":
        sheet["actions"] = {play.attack["action"]: 1} | selections(name, often=not play.unaware)
    carry = {"conditions": ["unaware"] if play.unaware else []}
    return {
        "ruleset": "d20",
        "options": {"order": ["ana", "bo"]},
        "combatants": [{"id": "ana", "sheet": sheet}, {"id": "bo", "sheet": sheet, "carry": carry}],
    }


def fits(found, wanted):
    return all(
        found.get(key) in value if isinstance(value, range) else found.get(key) == value
        for key, value in wanted.items()
    )


def fight_out(fight, play):
    ana, bo = (fight.seen_by("player", id) for id in ("ana", "bo"))
    for move in play.first:
        ana.send({"actor": "ana", **move})
        bo.send({"actor": "bo", "action": "pass"})
    state = ana.send(next(each for each in ana.options() if fits(each, play.attack)))["state"]
    while state["pending"] or "leap" in state["combatants"]["ana"]["conditions"]:
        id = state["pending"]["actor"] if state["pending"] else state["turn"]
        player = {"ana": ana, "bo": bo}[id]
        by_name = {each["action"]: each for each in player.options()[::-1]}
        name = next(name for name in (play.answer, "decline", "pass") if name in by_name)
        state = player.send(by_name[name])["state"]


@pytest.fixture(scope="module")
def api():
    with serving(api_key=KEY) as api:
        yield api


@pytest.mark.parametrize("name", ENTRIES)
def test_players_alone_bring_the_entry_into_play(api, name, monkeypatch):
    seeds = (Seed(sha256(f"{name}/{n}".encode()).digest()[:SEED_BYTES]) for n in count())
    monkeypatch.setattr("tussle.service.playing.referee.new_seed", seeds.__next__)
    play = PLAYS[name]
    for n in range(MOST_FIGHTS):
        fight = api.fight(f"{name}-{n}", setup(name, play))
        fight_out(fight, play)
        events = [(event["type"], event["data"]) for event in fight.events()]
        assert all(data["sender"].startswith("token:") for k, data in events if k == "command")
        if all(
            any(kind == wanted and fits(data, fields) for kind, data in events)
            for wanted, fields in play.shown_by
        ):
            return
    pytest.fail(f"{MOST_FIGHTS} fights never showed {play.shown_by}")
