import json
from functools import cache

import pytest

from tests.random_fights import RULESETS, new_fight, steps
from tussle import Fight
from tussle.events.facts import BY_TYPE
from tussle.projections.event_views import event_documents
from tussle.projections.fold import fold
from tussle.projections.views import state_document
from tussle.statemachine import registry
from tussle.statemachine.questions.narration import timeline
from tussle.statemachine.questions.options import option_documents

PLAYER, SPECTATOR = frozenset({"t0"}), frozenset()
PRIVATE = "private-words"

# Every field that an outsider may see of an event that is not about their own team.
PUBLIC = {
    "created": "encounter ruleset ruleset_version seed_hash combatants terms "
    "house_rules forked_from content",
    "command": "command sender waits",
    "roll": "combatant purpose rule dice natural total faces plus needs success scripted secret",
    "contest": "rule initiator opponent winner",
    "prompt": "id actor kind default against",
    "transition": "machine combatant trigger from to cause holder part using mutual hands",
    "damage": "combatant cause lost left by part kind",
    "restored": "combatant cause gained left",
    "faced": "combatant direction cause",
    "moved": "combatant from to cause",
    "item_moved": "item owner cause from to square hands stowed",
    "marked": "combatant",
    "actions": "combatant left skips borrowed",
    "round": "round actions order",
    "turn": "combatant skipped",
    "clock": "deadline left_ms then_ms",
    "revealed": "combatant team",
    "joined": "combatant returning",
    "left": "combatant carry taken meta",
    "surrendered": "combatant out",
    "delegated": "combatant",
    "paused": "",
    "resumed": "",
    "note": "correction winner void",
    "ended": "cause winner",
    "status": "combatant",
    "remark": "combatant remark other values secret",
    "supplied": "combatant cause",
    "amended": "combatant full pools meta",
    "result": "encounter revision cause winner rounds fork labels combatants void",
    "beat": "number waiting_for overtime",
    "awaited": "waiting_for missed",
    "chosen": "combatant",
    "deferred": "command sender player round",
    "dropped": "combatant command",
    "spent": "combatant cause spent left",
    "zone": "id zone cause squares by until costs stops blocks",
    "adjusted": "combatant",
    "undone": "first last unjoined",
}
PUBLIC_OF_AN_ENTRANT = {
    "id",
    "name",
    "team",
    "position",
    "pools",
    "holding",
    "hands",
    "meta",
    "facing",
}
PUBLIC_OF_A_COMBATANT = {"name", "team", "hp", "fp", "sdc", "full", "actions_left", "position"} | {
    "conditions",
    "holding",
    "present",
    "surrendered",
    "hands",
    "injuries",
    "facing",
    "meta",
}


@cache
def fights(ruleset):
    """Random fights with every kind of secret in them, and the states that they went through."""
    played = []
    for seed in range(10):
        fight, random = new_fight(ruleset, seed, size=4)
        sheet = fight.record.state.who("c1").sheet.fields
        joiner = {"id": "late", "team": "t1", "sheet": sheet}
        orders = sorted(registry.find(ruleset).answers)[:1] or ["decline"]
        fight.send({"action": "join", "combatant": joiner, "rolls": {"c1.attack": []}})
        fight.act("late", "standing_orders", orders=orders)
        fight.act("late", "autopilot", enabled=False)
        fight.send({"action": "note", "author": PRIVATE, "reason": PRIVATE, "about": 1})
        fight.send({"action": "set_condition", "target": "late", "condition": "apparently_dead"})
        played.append((fight.record, list(steps(fight, random, 60, meddling=0.15))))
    return played


def shown(ruleset, viewpoint):
    """Each event as that viewpoint shows it, as it is, and whether it is about their own team."""
    for record, _ in fights(ruleset):
        state = record.state
        documents = event_documents(record.events, state, viewpoint)
        for seen, true in zip(documents, event_documents(record.events, state), strict=True):
            data = true["data"]
            about = data.get("command", data)
            ids = [about.get(f) for f in ("actor", "combatant", "initiator", "opponent")]
            teams = {state.who(id).team for id in ids if isinstance(id, str)}
            yield seen, true, bool(teams) and teams <= viewpoint


def test_every_type_of_event_has_been_thought_about():
    assert set(PUBLIC) == set(BY_TYPE)


@pytest.mark.parametrize("viewpoint", [PLAYER, SPECTATOR], ids=["player", "spectator"])
@pytest.mark.parametrize("ruleset", RULESETS)
class TestRandomFights:
    def test_every_event_is_kept_and_its_own_team_sees_all_of_it(self, ruleset, viewpoint):
        for seen, true, ours in shown(ruleset, viewpoint):
            assert [seen[f] for f in ("seq", "type", "at")] == [
                true[f] for f in ("seq", "type", "at")
            ]
            if ours and "rolls" not in true["data"].get("command", ()):
                assert seen == true
            if set(seen["data"]) != set(true["data"]):
                assert seen["hidden"]

    def test_events_show_only_what_is_public_of_other_teams(self, ruleset, viewpoint):
        for seen, _, ours in shown(ruleset, viewpoint):
            kind, data = seen["type"], seen["data"]
            assert "rolls" not in data.get("command", data)
            if ours:
                continue
            assert set(data) <= set(PUBLIC[kind].split())
            assert {"orders", "enabled"}.isdisjoint(data.get("command", ()))
            joining = data.get("command", data).get("combatant")
            for entrant in [*data.get("combatants", ()), *[joining] * isinstance(joining, dict)]:
                assert entrant["team"] in viewpoint or set(entrant) <= PUBLIC_OF_AN_ENTRANT
                assert ("sheet" in entrant) == (entrant["team"] in viewpoint)

    def test_another_teams_modifiers_cannot_be_worked_out_from_a_roll(self, ruleset, viewpoint):
        for seen, true, ours in shown(ruleset, viewpoint):
            if seen["type"] == "roll" and not ours:
                if true["data"].get("secret"):
                    assert {"total", "natural", "faces", "success"}.isdisjoint(seen["data"])
                elif "level" not in true["data"]:
                    assert {"dice", "natural", "faces", "plus"}.isdisjoint(seen["data"])

    def test_states_and_options_show_only_what_is_public_of_other_teams(self, ruleset, viewpoint):
        for _, states in fights(ruleset):
            for state in states[::3]:
                document = state_document(state, viewpoint)
                for id, who in document["combatants"].items():
                    if who["team"] not in viewpoint:
                        assert set(who) <= PUBLIC_OF_A_COMBATANT
                        told = not viewpoint.isdisjoint(state.who(id).revealed_to)
                        assert told or "apparently_dead" not in who["conditions"]
                if prompt := document["pending"]:
                    assert bool(prompt["options"]) == (state.who(prompt["actor"]).team in viewpoint)
                for option in option_documents(state, viewpoint=viewpoint):
                    assert state.who(option["command"]["actor"]).team in viewpoint

    def test_the_timeline_tells_every_event_and_no_secret(self, ruleset, viewpoint):
        for record, _ in fights(ruleset):
            state = record.state
            documents = event_documents(record.events, state, viewpoint)
            lines = timeline(documents, state)
            assert [line["seq"] for line in lines] == list(range(1, state.version + 1))
            assert all(line["text"] and "None" not in line["text"] for line in lines)
            assert PRIVATE not in json.dumps([documents, lines])
            everyone = state.combatants.values()
            known = [w.id for w in everyone if not viewpoint.isdisjoint((w.team, *w.revealed_to))]
            for document, line in zip(documents, lines, strict=True):
                text = json.dumps([document, line])
                if not any(f'"{id}"' in text for id in known):
                    assert not any(word in text for word in ("apparently", "seem", "hard_to_kill"))

    def test_a_page_may_end_at_any_event(self, ruleset, viewpoint):
        record, _ = fights(ruleset)[0]
        for version in range(1, 40):
            events = record.events[:version]
            assert len(event_documents(events, fold(events), viewpoint)) == version


def duel(ruleset, sheet, **setup):
    combatants = [{"id": id, "sheet": sheet} for id in ("ana", "bo")]
    body = {"ruleset": ruleset, "combatants": combatants, "options": {"turns": "free"}}
    return Fight(body | setup, seed=1, clock=lambda: 0)


def view(fight, team):
    record, viewpoint = fight.record, frozenset({team})
    events = event_documents(record.events, record.state, viewpoint)
    options = option_documents(record.state, odds=True, viewpoint=viewpoint)
    return events, timeline(events, record.state), state_document(record.state, viewpoint), options


TOUGH = {"st": 10, "dx": 10, "ht": 10, "hard_to_kill": 2, "skills": {"diagnosis": 12}}


def felled(death_roll):
    """Bo, at -HP, lives on a roll of 11 or 12 only by his bonus, and dies on 13."""
    fight = duel("3d6", TOUGH)
    fight.send(
        {"action": "damage", "target": "bo", "amount": 20, "rolls": {"bo.death": death_roll}}
    )
    return fight


@pytest.mark.parametrize("more_damage", [None, 1, 10, 100])
def test_another_team_cannot_tell_apparent_death_from_death(more_damage):
    fights = alive, dead = felled(12), felled(13)
    assert "apparently_dead" in view(alive, "bo")[2]["combatants"]["bo"]["conditions"]
    for fight in fights:
        if more_damage:
            rolls = {"bo.death": [5] * 3}
            fight.send({"action": "damage", "target": "bo", "amount": more_damage, "rolls": rolls})
        fight.send({"action": "end_round"})
    assert view(alive, "ana") == view(dead, "ana")


@pytest.mark.parametrize(("check", "condition"), [(12, "apparently_dead"), (13, "dead")])
def test_a_diagnosis_shows_apparent_death_to_that_team_alone(check, condition):
    fight = felled(12)
    fight.act("ana", "diagnose", target="bo", rolls={"ana.check": check})
    assert condition in view(fight, "ana")[2]["combatants"]["bo"]["conditions"]
    assert "apparently" not in json.dumps(view(fight, "somebody else"))


@pytest.mark.parametrize(
    ("ruleset", "sheet"),
    [("3d6", TOUGH), ("d20", {"level": 1, "attacks": 2, "hp": 10}), ("opposed", {"health": 10})],
)
def test_apparent_death_by_the_game_masters_word_looks_like_death_too(ruleset, sheet):
    views = []
    for condition in ("apparently_dead", "dead"):
        fight = duel(ruleset, sheet)
        fight.send({"action": "set_condition", "target": "bo", "condition": condition})
        for amount in (1, 100):
            fight.send({"action": "damage", "target": "bo", "amount": amount})
            fight.send({"action": "end_round"})
        views.append(view(fight, "ana"))
    assert views[0] == views[1]


def test_a_player_sees_a_scripted_roll_only_once_it_is_rolled():
    def struck(damage):
        fight = duel("3d6", TOUGH, rolls={"ana.initiative": damage}, labels={"case": str(damage)})
        fight.act("ana", "strike", target="bo", rolls={"ana.attack": 9, "ana.damage": damage})
        return fight

    light, heavy = struck(3), struck(6)
    assert light.state["pending"]["actor"] == "bo"
    for team in ("ana", "bo"):
        assert view(light, team) == view(heavy, team)
    heavy.act("bo", "decline")
    rolls = [event["data"] for event in view(heavy, "ana")[0] if event["type"] == "roll"]
    assert [(roll["natural"], roll["scripted"]) for roll in rolls[:2]] == [(9, True), (6, True)]
