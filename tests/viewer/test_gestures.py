"""No gesture plays a move that was not meant, and a clock says what it does."""

import re

import pytest
from playwright.sync_api import expect

from tests.setups import DECLINE, GRAPPLE, PASS, SHEET, duel
from tests.viewer.reader import (
    END,
    PHONE,
    button,
    choose,
    click_square,
    confirm,
    forgive,
    headline,
    option,
    play,
    played,
    ready,
    recap,
    rows,
    sent,
    take_seat,
    visit,
    visit_as_bo,
)

ONCE = {"attacks": 1}


@pytest.fixture
def run_out(site, monkeypatch):
    """Sets the service's clock a minute on. Any command then has the default taken first."""

    def run_out(fight):
        now = site.service.store.clock.now_ms
        monkeypatch.setattr(site.service.store.clock, "now_ms", lambda: now() + 62_000)
        fight.post(DECLINE | {"prompt": "p0"})

    return run_out


def middle(part):
    part.scroll_into_view_if_needed()
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_plays_nothing_whatever_the_first_one_took_away(start, open_page):
    fight, page = start(), open_page(viewport=PHONE, has_touch=True)
    take_seat(page, fight, "bo")
    for opening, closing in (
        (lambda: button(page, "Your sheet").click(), "Close"),
        (lambda: button(page, "Sign out").click(), "Cancel"),
        (lambda: button(page, "First event").click(), "Back to now"),
        (lambda: click_square(page, [0, 0]), "Show all choices"),
    ):
        option(page, "Pass").click()
        expect(confirm(page)).to_have_text("Confirm: Pass")
        opening()
        place = middle(button(page, closing))
        page.touchscreen.tap(*place)
        expect(confirm(page)).to_be_disabled()
        page.touchscreen.tap(*place)
        page.keyboard.press("Escape")
    option(page, "Pass").dblclick()
    assert sent(fight) == []
    confirm(page).dblclick()
    expect(rows(page, "Bo: pass")).to_be_visible()
    ready(page)
    assert [command["action"] for command in sent(fight)] == ["pass"]


def test_a_marked_choice_does_not_outlast_its_menu_and_the_keyboard_plays_too(start, page):
    fight = played(start(), GRAPPLE)
    visit_as_bo(page, fight)
    option(page, "Dodge").click()
    fight.send(DECLINE)
    expect(option(page, "Break free")).to_be_visible()
    expect(confirm(page)).to_be_disabled()
    option(page, "Pass").get_by_role("radio").press("Space")
    page.keyboard.press("Enter")
    expect(rows(page, "Bo: pass")).to_be_visible()


def test_a_late_dodge_plays_nothing_and_everyone_is_told_what_the_clock_did(
    site, start, open_page, run_out
):
    terms = {"turns": "ordered", "order": ["ana", "bo"], "prompt_seconds": 60}
    fight = played(start(duel(ONCE, ONCE, **terms)), GRAPPLE)
    page, spectator, moderator = open_page(viewport=PHONE), open_page(), open_page()
    visit_as_bo(page, fight)
    visit(spectator, fight, site.token("spectator", fight.id))
    visit(moderator, fight, site.token("moderator"))
    for each in page, spectator, moderator:
        expect(each.get_by_role("timer")).to_contain_text("left, then Bo will decline")
    dodge, confirming = middle(option(page, "Dodge")), middle(confirm(page))

    run_out(fight)
    expect(headline(page)).to_have_text("Your move, Bo")
    for each in page, spectator:
        expect(each.get_by_role("list", name="What just happened")).to_contain_text(
            "Bo: decline. Time ran out"
        )
    expect(play(page).get_by_text("Your time ran out.")).to_be_in_viewport()
    page.mouse.click(*dodge)
    page.mouse.click(*confirming)
    assert [command["action"] for command in sent(fight)] == ["grapple", "decline"]
    if confirm(page).is_enabled():
        button(page, "Continue").click()
    choose(page, "Pass")
    expect(rows(page, "Bo: pass")).to_be_visible()


def test_a_dodge_that_the_clock_overtakes_on_its_way_is_told_as_late(start, page, run_out):
    terms = {"turns": "ordered", "order": ["ana", "bo"], "prompt_seconds": 60}
    fight = played(start(duel(ONCE, ONCE, **terms)), GRAPPLE)
    visit_as_bo(page, fight)
    held = []

    def hold(route):
        held.append(route)

    page.route("**/commands", hold, times=1)
    with page.expect_request("**/commands"):
        choose(page, "Dodge")
    run_out(fight)
    expect(headline(page)).to_have_text("Your move, Bo")
    held[0].continue_()
    expect(play(page).locator(".notice")).to_contain_text("Your time ran out.Bo: decline")
    ready(page)
    expect(confirm(page)).to_have_text("Continue")
    confirm(page).click()
    choose(page, "Pass")
    expect(rows(page, "Bo: pass")).to_be_visible()
    forgive(page, "409")


def test_a_second_time_out_is_told_too_and_a_game_master_is_not_blamed(
    site, start, open_page, run_out
):
    terms = {"turns": "ordered", "order": ["ana", "bo"], "prompt_seconds": 60, "turn_seconds": 60}
    fight = played(start(duel(ONCE, ONCE, **terms)), GRAPPLE)
    page, master = open_page(viewport=PHONE), open_page()
    visit_as_bo(page, fight)
    visit(master, fight)
    button(master, "Play this fight").click()
    expect(headline(master)).to_have_text("Bo to answer Ana")
    for default in "Bo: decline. Time ran out", "Bo: pass. Time ran out":
        for each in page, master:
            ready(each)
        run_out(fight)
        expect(play(page).locator(".notice")).to_contain_text(f"Your time ran out.{default}")
        expect(play(master).locator(".notice")).to_have_text(re.compile(f"^Time ran out.{default}"))
    fight.send(END)
    expect(headline(page)).to_contain_text("The fight is over")
    expect(button(page, "Continue")).to_be_hidden()


def test_among_twelve_everyone_is_told_who_missed_a_beat(site, start, open_page, run_out):
    setup = duel(ONCE, ONCE, turns="simultaneous", turn_seconds=60)
    setup["combatants"] += [
        {"id": f"c{n}", "sheet": SHEET | ONCE, "position": [9 * n, 9], "autopilot": True}
        for n in range(10)
    ]
    fight, page, spectator = start(setup), open_page(viewport=PHONE), open_page()
    visit_as_bo(page, fight)
    visit(spectator, fight, site.token("spectator", fight.id))
    option(page, "Pass").click()
    fight.send(PASS)
    expect(page.locator(".chosen")).to_have_text("11 of 12 have chosen. Not yet: Bo")
    expect(confirm(page)).to_have_text("Confirm: Pass")
    expect(spectator.get_by_role("timer")).to_contain_text("then latecomers pass")
    run_out(fight)
    expect(play(page).get_by_text("Your time ran out.")).to_be_in_viewport()
    expect(play(page).locator(".notice")).to_contain_text(re.compile("from Bo, so .* the round"))
    expect(recap(spectator).first).to_contain_text(re.compile("Time ran out.*Bo"))
