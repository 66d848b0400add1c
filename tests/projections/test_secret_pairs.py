"""Two fights that differ only in a secret look the same from outside."""

import pytest

from tests.projections.test_secrecy import view
from tussle import Fight
from tussle.events import facts as f
from tussle.events.codec import Event
from tussle.events.commands import Command
from tussle.projections.event_views import event_documents
from tussle.statemachine.questions.narration import timeline

PERSON = {"st": 10, "dx": 12, "ht": 10, "hp": 12, "attacks": 2}
FIGHTER = {"level": 10, "attacks": 4, "hp": 30, "actions": {"knockout": 1}}


def fight_of(ruleset, sheet, ana=(), bo=()):
    """Cy looks on, from a third team."""
    own = {"ana": dict(ana), "bo": dict(bo), "cy": {}}
    everyone = [{"id": id, "sheet": sheet | more} for id, more in own.items()]
    setup = {"ruleset": ruleset, "combatants": everyone, "options": {"turns": "free"}}
    return Fight(setup, seed=1, clock=lambda: 0)


def armour(dr):
    return {"armor": [{"dr": dr, "kind": "rigid"}]}


def struck(dr, damage):
    fight = fight_of("3d6", PERSON, ana={"thrust": "1d6"}, bo=armour(dr))
    fight.act("ana", "strike", target="bo", attack="kick", rolls={"ana.attack": 9})
    fight.act("bo", "decline", rolls={"ana.damage": damage})
    return fight


def damaged(dr, amount):
    fight = fight_of("3d6", PERSON, bo=armour(dr))
    fight.send({"action": "damage", "target": "bo", "amount": amount})
    return fight


def burnt(dr, damage):
    fight = fight_of("3d6", PERSON, bo=armour(dr))
    fight.send({"action": "set_condition", "target": "bo", "condition": "ablaze"})
    fight.send({"action": "end_round", "rolls": {"bo.damage": damage}})
    return fight


def shoved(st, damage):
    """A yard for each full ST-2 of twice the damage: one yard."""
    fight = fight_of("3d6", PERSON, ana={"thrust": "1d6"}, bo={"st": st})
    fight.act("ana", "shove", target="bo", rolls={"ana.attack": 9})
    fight.act("bo", "decline", rolls={"ana.damage": damage, "bo.balance": 9})
    return fight


def choked(st, natural, ht=10, resisting=10):
    fight = fight_of("3d6", PERSON, ana={"st": st}, bo={"ht": ht, "fp": 10})
    fight.act("ana", "grapple", target="bo", part="neck", rolls={"ana.attack": 8})
    fight.act("bo", "decline")
    fight.act("ana", "choke", target="bo", rolls={"ana.contest": natural, "bo.contest": resisting})
    return fight


def stunned(rounds):
    fight = fight_of("d20", FIGHTER)
    fight.act("ana", "strike", target="bo", declare="knockout", rolls={"ana.attack": 20})
    fight.act("bo", "decline", rolls={"ana.damage": 1, "bo.pain": 20, "ana.duration": rounds})
    fight.send({"action": "end_round"})
    return fight


def stunned_and_gone(rounds):
    fight = stunned(rounds)
    fight.send({"action": "leave", "target": "bo"})
    fight.send({"action": "end"})
    return fight


def delegated(**fields):
    fight = fight_of("d20", FIGHTER)
    fight.send({"action": "pause"})
    fight.act("bo", "autopilot", **fields)
    return fight


PAIRS = {
    "armour, by a blow": (lambda: (struck(1, 3), struck(3, 5)), ["cy"]),
    "armour, by the game master": (lambda: (damaged(1, 3), damaged(3, 5)), ["ana", "cy"]),
    "armour, by fire": (lambda: (burnt(1, 4), burnt(3, 6)), ["ana", "cy"]),
    "strength, by a shove": (lambda: (shoved(8, 3), shoved(14, 6)), ["cy"]),
    "strength, by a choke": (lambda: (choked(12, 10), choked(14, 12)), ["bo", "cy"]),
    "health, by a choke": (lambda: (choked(12, 10), choked(12, 10, 13, 13)), ["ana", "cy"]),
    "a timer": (lambda: (stunned(3), stunned(4)), ["cy"]),
    "a timer, on leaving": (lambda: (stunned_and_gone(3), stunned_and_gone(4)), ["cy"]),
    "the autopilot": (lambda: (delegated(), delegated(level="sharp")), ["ana", "cy"]),
}


@pytest.mark.parametrize("secret", PAIRS)
def test_outsiders_cannot_tell_the_two_apart(secret):
    play, outsiders = PAIRS[secret]
    first, second = play()
    assert first.timeline() != second.timeline()
    for team in (*outsiders, "a spectator"):
        assert view(first, team) == view(second, team), team


def seen(fact, team):
    """An event that is added to a new fight, and its line."""
    record = fight_of("d20", FIGHTER).record
    event = Event(1, record.state.version + 1, 0, b"", fact)
    [document] = event_documents([event], record.state, frozenset({team}))
    return document["data"], timeline([document], record.state)[0]["text"]


KICK = Command("strike", "ana", "bo", rolls={"ana.attack": 20})
AMEND = Command("amend", target="ana", sheet={"hp": 99})


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        (
            f.StatusSet("ana", "burning", "turns", 1, lasting=True),
            "This is about ana, and only their team can read it.",
        ),
        (f.Chosen("ana", KICK, "autopilot"), "ana has chosen."),
        (
            f.Dropped(KICK, "no_flask", {}, "No flask.", "ana"),
            "ana's choice is no longer allowed, and is lost.",
        ),
        (f.Adjusted("ana", {"ps": 30}), "This is about ana, and only their team can read it."),
        (f.Delegated("ana"), "ana has new instructions, which are secret."),
    ],
)
def test_another_team_learns_only_whom_it_is_about(fact, text):
    assert seen(fact, "bo") == ({"combatant": "ana"}, text)
    assert seen(fact, "ana")[1] != text


def test_a_team_sees_its_own_choice_but_not_the_rolls_that_are_scripted_for_it():
    data, _ = seen(f.Chosen("ana", KICK, "gm"), "ana")
    assert data["command"] == {"action": "strike", "actor": "ana", "target": "bo"}


def test_a_command_that_waits_or_is_dropped_hides_as_much_as_one_that_is_played():
    shown = {"action": "amend", "target": "ana"}
    assert seen(f.Deferred(AMEND, "gm", round=1), "bo")[0]["command"] == shown
    assert seen(f.Dropped(AMEND, "invalid", {}, "No."), "bo")[0] == {"command": shown}
    assert seen(f.Dropped(AMEND, "invalid", {}, "No."), "ana")[0]["detail"] == "No."
