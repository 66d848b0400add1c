"""A player's screen shows the whole fight, and what each choice would do."""

import re

import pytest
from playwright.sync_api import expect

from tests.setups import DECLINE, GRAPPLE, SHEET, duel
from tests.viewer.reader import (
    PHONE,
    choose,
    click_square,
    confirm,
    option,
    play,
    played,
    recap,
    visit_as_bo,
)
from tussle import Fight, limits
from tussle.projections.state import RESTING
from tussle.statemachine import registry
from tussle.statemachine.questions.meanings import meanings
from tussle.viewer.newcomers import examples

CONTENT = {
    "pools": {"mana": 5},
    "statuses": {
        "blessed": {"turns": 2, "description": "The gods smile on every blow."},
        "marked": {"stacks": 5},
        "warded": {"absorbs": 9},
    },
    "zones": {"mud": {"costs": 2}},
    "positions": {"guard": {"from": ["none"]}},
    "actions": {
        "mend": {"range": 9, "then": [{"heal": 3}]},
        "fireball": {"range": 6, "area": 1, "uses": {"mana": 3}, "then": [{"damage": 1}]},
        "meteor": {"range": 6, "uses": {"mana": 9}, "then": [{"damage": 9}]},
        "pull_guard": {"range": 0, "then": [{"position": "guard"}]},
    },
}
SQUARES = "all => all.map((it) => ['x', 'y'].map((axis) => (+it.getAttribute(axis) + 50) / 100))"


@pytest.fixture
def brawl(start):
    setup = duel(terrain={"mud": [[0, 2]]}, obstacles=[[4, 1]]) | {"content": CONTENT}
    setup["combatants"] += [
        {"id": id, "name": id.title(), "team": "bo", "sheet": SHEET, "position": [n, -1]}
        for n, id in enumerate(("cy", "di", "ed", "flo"))
    ]
    return start(setup)


def test_a_phone_shows_everyone_and_every_condition_in_full_with_what_it_does(brawl, open_page):
    for condition in "blessed", "prone", "marked", "marked", "warded":
        brawl.send({"action": "set_condition", "target": "flo", "condition": condition})
    brawl.send({"action": "damage", "target": "flo", "amount": 2})
    played(brawl, GRAPPLE, DECLINE, {"actor": "ana", "action": "pull_guard", "target": "bo"})
    page = open_page(viewport=PHONE)
    visit_as_bo(page, brawl)
    expect(play(page).locator(".board")).to_be_in_viewport(ratio=0.99)
    everyone = play(page).locator(".vitals > li")
    expect(everyone).to_have_count(6)
    expect(everyone.first).to_contain_text("Mana5 / 5")
    conditions = everyone.last.locator(".tag")
    expect(conditions).to_have_text(
        ["blessed (2 turns)", "marked (2 stacks)", "prone", "warded (absorbs 7)"]
    )
    assert conditions.evaluate_all("all => all.every((it) => it.scrollWidth <= it.clientWidth)")
    meanings = play(page).get_by_role("list", name="What the conditions do")
    expect(meanings).to_contain_text("Blessed The gods smile on every blow.")
    expect(meanings).to_contain_text("Prone Attacks and defends much worse")
    expect(page.locator(".board .position")).to_have_text("guard")
    expect(page.locator(".board .zone")).to_be_visible()
    expect(play(page).locator(".holds")).to_contain_text("mud Each square takes 2 of movement")


def test_the_menu_tells_costs_and_reasons_aims_a_heal_shows_an_area_and_turns(brawl, page):
    for target, amount in ("ana", 4), ("cy", 1), ("di", 3):
        brawl.send({"action": "damage", "target": target, "amount": amount})
    visit_as_bo(page, brawl)
    expect(option(page, "Mend")).to_have_text([re.compile("^Mend Di")])
    expect(option(page, "Fireball")).to_contain_text("Costs 1 action and 3 mana")
    play(page).get_by_text("Not possible now").click()
    expect(play(page).get_by_role("list", name="Not possible now")).to_contain_text(
        re.compile("Meteor[^.]*mana")
    )

    expect(option(page, "Fireball")).not_to_contain_text("%")
    option(page, "Fireball Ana").click()
    expect(confirm(page)).to_contain_text(
        "It touches Bo (you), Cy (a friend), Di (a friend) and Ana."
    )

    click_square(page, [5, 0])
    expect(play(page).get_by_role("heading", name="Square [5, 0]")).to_be_visible()
    option(page, "Fireball").click()
    area = page.locator(".area")
    expect(area).to_have_count(8)
    block = [[x, y] for x in (4, 5, 6) for y in (-1, 0, 1)]
    assert sorted(area.evaluate_all(SQUARES)) == [each for each in block if each != [4, 1]]

    choose(page, "Turn to face")
    expect(page.get_by_role("img", name="Bo at 1, 0, facing right")).to_be_visible()
    expect(area).to_have_count(0)
    assert brawl.state["combatants"]["bo"]["facing"] == [2, 0]


def test_in_a_crowd_a_player_aims_at_anyone_by_name_or_on_the_grid(start, open_page):
    count = limits.MENU_TARGETS + 5
    setup = duel() | {"content": {"actions": {"hex": {"range": 20, "then": [{"damage": 1}]}}}}
    setup["combatants"] += [
        {"id": f"orc{n}", "name": f"Orc {n}", "sheet": SHEET, "position": [2 + n // 4, n % 4]}
        for n in range(count)
    ]
    fight, page = start(setup), open_page(viewport=PHONE)
    by_name, on_the_grid = setup["combatants"][-2:]
    listed = {command.get("target") for command in fight.options(actor="bo")}
    assert not listed & {by_name["id"], on_the_grid["id"]}
    visit_as_bo(page, fight)
    page.get_by_label("Aim at").select_option(label=by_name["name"])
    choose(page, f"Hex {by_name['name']}")
    expect(recap(page).last).to_contain_text(f"{by_name['name']} loses 1 HP")
    click_square(page, on_the_grid["position"])
    choose(page, f"Hex {on_the_grid['name']}")
    expect(recap(page).last).to_contain_text(f"{on_the_grid['name']} loses 1 HP")


def test_the_grid_shows_a_whole_ring_and_facing_and_the_menu_an_attack_from_behind(start, page):
    sheet = {"level": 1, "attacks": 2, "hp": 20}
    fighters = [
        {"id": "ana", "name": "Ana", "sheet": sheet, "position": [0, 0], "facing": [-1, -1]},
        {"id": "bo", "name": "Bo", "sheet": sheet, "position": [1, 1], "facing": [0, 0]},
        {"id": "cy", "name": "Cy", "sheet": sheet, "position": [2, 2], "team": "bo"},
    ]
    options = {"turns": "free", "bounds": [[-4, -4], [4, 4]]}
    visit_as_bo(page, start({"ruleset": "d20", "options": options, "combatants": fighters}))
    expect(option(page, "Strike Ana")).to_contain_text("From behind")
    token = page.locator(".token[data-id=ana]")
    arrow, body = (token.locator(part).bounding_box() for part in (".facing", ".body"))
    for start_at, size in ("x", "width"), ("y", "height"):
        assert arrow[start_at] + arrow[size] / 2 < body[start_at] + body[size] / 2 - 5
    left, top, width, height = map(float, page.locator(".board").get_attribute("viewBox").split())
    assert max(left, top) <= -450 and min(left + width, top + height) >= 450

    choose(page, "Turn to face down and right")
    expect(page.get_by_role("img", name="Bo at 1, 1, facing down and right")).to_be_visible()


def test_harm_to_a_friend_is_folded_away_until_it_is_asked_for(start, page):
    setup = duel()
    setup["combatants"][0]["position"] = [20, 0]
    setup["combatants"][1]["position"] = [0, 0]
    setup["combatants"].append({"id": "cy", "team": "bo", "sheet": SHEET, "position": [1, 0]})
    visit_as_bo(page, start(setup))
    expect(option(page, "Pass")).to_be_visible()
    expect(option(page, "Strike")).to_have_count(0)
    play(page).get_by_text("At a friend").click()
    expect(option(page, "Strike cy")).to_be_visible()


@pytest.mark.parametrize("example", examples(), ids=lambda each: each["title"])
def test_every_condition_has_a_meaning(example):
    state = Fight(example["setup"]).record.state
    conditions = set(registry.bind(state).conditions) - {*RESTING.values(), "free"}
    assert conditions - {name for name, words in meanings(state).items() if words} == set()
