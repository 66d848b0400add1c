"""The page folds events itself, and must come to the service's state."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.audit.forgeries import signed
from tests.random_fights import RULESETS, new_fight, random_fight
from tests.setups import GRAPPLE, SHEET, duel
from tests.viewer.reader import button, chosen, lit, rows, visit_file
from tussle import Fight
from tussle.projections.fold import evolve
from tussle.projections.state import Encounter
from tussle.projections.views import state_document
from tussle.viewer.newcomers import examples

# Backwards, so that no state can owe anything to the one that was asked for before it.
STATES = """async (given) => {
  const { Replay } = await import("./viewer/replay.js");
  const { conditions, injuredParts } = await import("./viewer/fold.js");
  const { events, machines } = JSON.parse(given);
  const replay = new Replay("fight", { machines });
  for (let n = 0; n < events.length; n += 100) replay.append(events.slice(n, n + 100), []);
  return JSON.stringify(events.toReversed().map(({ seq }) => {
    const state = replay.stateAt(seq);
    return {
      ...state,
      pending: state.pending?.id ?? null,
      waiting_for: state.waitingFor,
      combatants: Object.fromEntries([...state.combatants].map(([id, who]) => [id, {
        ...who, ...who.pools,
        actions_left: who.actions,
        facing: who.facing?.map((n, axis) => n + who.position[axis]),
        injuries: injuredParts(who),
        holding: who.holding.map(({ item }) => item),
        conditions: conditions(state, who, replay.machines),
      }])),
    };
  }).reverse());
}"""
OF_THE_FIGHT = ("version", "status", "winner", "round", "order", "turn", "deadline", "pending")
OF_EACH = ("name", "team", "full", "position", "conditions", "holding", "actions_left", "present")
OF_EACH += ("injuries", "supplies")


def drawn(state):
    """What the viewer shows of a state."""
    return {
        **{field: state[field] for field in OF_THE_FIGHT},
        "combatants": {
            id: {field: who[field] for field in (*OF_EACH, "surrendered")}
            | {pool: (who | who.get("pools", {}))[pool] for pool in who["full"]}
            | {"autopilot": who.get("autopilot", False), "facing": who.get("facing")}
            for id, who in state["combatants"].items()
        },
        "waiting_for": state.get("waiting_for", []),
        "zones": [(zone["zone"], zone["squares"]) for zone in state.get("zones", ())],
        "holds": sorted(
            (h["holder"], h["held"], h["part"], h["state"], h.get("position"))
            for h in state["holds"]
        ),
        "ground": [(lying["item"], lying["position"]) for lying in state["ground"]],
    }


def assert_folds_alike(site, page, fight):
    listed = site.get("/v1/rulesets").json()["rulesets"]
    [machines] = [rules["machines"] for rules in listed if rules["name"] == fight.state["ruleset"]]
    given = json.dumps({"events": fight.events(), "machines": machines})
    state = Encounter()
    theirs = json.loads(page.evaluate(STATES, given))
    for event, in_the_page in zip(fight.record.events, theirs, strict=True):
        state = evolve(state, event)
        expected = state_document(state) | {"pending": state.pending and state.pending.id}
        assert drawn(in_the_page) == drawn(expected), event


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_state_is_the_services_at_every_version_of_random_fights(site, page, ruleset):
    page.goto(site.url)
    for seed in range(5):
        fight = random_fight(ruleset, seed, 120, meddling=0.15, prompt_seconds=60)
        assert_folds_alike(site, page, fight)


@pytest.mark.parametrize("turns", ["ordered", "simultaneous"])
def test_the_state_is_the_services_after_beats_and_undos(site, page, turns):
    page.goto(site.url)
    fight, random = new_fight("3d6", 1, 4, turns=turns, turn_seconds=60)
    for _ in range(120):
        undoes = random.random() < 0.2 and fight.check({"action": "undo"})["allowed"]
        options = [option["command"] for option in fight.options()]
        fight.send(
            {"action": "undo"} if undoes else random.choice(options or [{"action": "end_round"}])
        )
    assert sum(event["type"] == "undone" for event in fight.events()) > 5
    assert_folds_alike(site, page, fight)


@pytest.mark.parametrize("example", examples()[3:], ids=lambda each: each["title"])
def test_the_state_is_the_services_with_pools_zones_and_positions(site, page, example):
    page.goto(site.url)
    fight, random = Fight(example["setup"], seed="fold"), Random(1)
    while fight.state["version"] < 400 and (options := fight.options()):
        own = [each for each in options if each.get("uses") or "tie up" in each["label"]]
        fight.send(random.choice(own or options)["command"])
    assert {"spent", "zone"} <= {event["type"] for event in fight.events()}
    assert_folds_alike(site, page, fight)


def test_the_state_is_the_services_after_commands_that_run_the_table(site, page):
    statuses = {"hexed": {"rounds": 1, "after": "weary"}, "weary": {"rounds": 1}}
    carry = {"pools": {"hp": 4}, "injuries": ["left_arm"], "supplies": {"potion": 2}}
    fight = Fight(duel() | {"content": {"statuses": statuses}})
    for command in (
        {"action": "join", "combatant": {"id": "cy", "sheet": SHEET, "position": [3, 3]}},
        {"action": "pause"},
        {"actor": "bo", "action": "autopilot"},
        {"actor": "bo", "action": "autopilot", "enabled": False},
        {"action": "resume"},
        {"actor": "cy", "action": "leave"},
        {"action": "join", "combatant": {"id": "cy", "sheet": SHEET, "carry": carry}},
        {"action": "amend", "target": "cy", "sheet": SHEET | {"st": 14}, "supplies": {"net": 1}},
        {"action": "set_condition", "target": "ana", "condition": "hexed"},
        {"action": "end_round"},
        {"action": "end_round"},
        {"action": "join", "combatant": {"id": "di", "sheet": SHEET}},
        {"action": "undo"},
        GRAPPLE,
        {"action": "damage", "target": "bo", "amount": 1},
        {"action": "undo"},
        {"actor": "bo", "action": "decline"},
        {"actor": "cy", "action": "leave"},
        {"action": "join", "combatant": {"id": "cy", "sheet": SHEET | {"st": 14}}},
        {"actor": "bo", "action": "surrender"},
        {"action": "end"},
        {"action": "correct", "author": "Support", "reason": "Lag", "winner": "bo"},
        {"action": "correct", "author": "Support", "reason": "Lag", "void": True},
    ):
        fight.send(command)
    cancelled = Fight(duel())
    cancelled.send(GRAPPLE)
    cancelled.send({"action": "end"})
    page.goto(site.url)
    assert_folds_alike(site, page, fight)
    assert_folds_alike(site, page, cancelled)


def test_ten_thousand_events_of_forty_combatants_keep_the_page_small(page, tmp_path):
    sheet = {"health": 1000, "skills": {}}
    everyone = [{"id": f"c{n}", "position": [n % 8, n // 8], "sheet": sheet} for n in range(40)]
    fight = Fight({"ruleset": "opposed", "combatants": everyone, "options": {"turns": "free"}})
    fight.send({"action": "set_condition", "target": "c39", "condition": "prone"})
    for n in range(5000):
        fight.send({"action": "damage", "target": f"c{n % 40}", "amount": 1})
    assert fight.state["version"] > 10_000
    wounds = [event["seq"] for event in fight.events() if event["type"] == "damage"]

    visit_file(page, signed(fight.record), tmp_path)
    expect(chosen(page)).to_contain_text("c39 loses 1 HP, leaving 875")
    expect(page.locator(".token")).to_have_count(40)
    page.get_by_role("slider").fill(str(wounds[2000]))
    expect(chosen(page)).to_contain_text("c0 loses 1 HP, leaving 949")
    expect(chosen(page)).to_be_in_viewport()
    last = int(rows(page).last.locator(".seq").inner_text())
    page.get_by_role("button", name="Show later").click()
    expect(rows(page).locator(".seq", has_text=str(last + 1))).to_be_in_viewport()
    assert rows(page).count() <= 200
    button(page, "Latest event").click()
    page.get_by_role("group", name="c39").locator("summary").click()
    expect(lit(page, "c39", "Posture")).to_have_text("prone")
