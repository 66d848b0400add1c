"""No gesture plays a move that was not meant, and a clock says what it does."""

from playwright.sync_api import expect

from tests.setups import DECLINE, GRAPPLE, duel
from tests.viewer.reader import (
    PHONE,
    button,
    choose,
    click_square,
    confirm,
    headline,
    option,
    play,
    played,
    ready,
    rows,
    sent,
    visit,
    visit_as_bo,
)

ONCE = {"attacks": 1}


def middle(part):
    part.scroll_into_view_if_needed()
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_plays_nothing_whatever_the_first_one_took_away(start, open_page):
    fight, page = start(), open_page(viewport=PHONE, has_touch=True)
    visit_as_bo(page, fight)
    for opening, closing in (
        (lambda: button(page, "Your sheet").click(), "Close"),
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
    site, start, open_page, monkeypatch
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

    now = site.service.store.clock.now_ms
    monkeypatch.setattr(site.service.store.clock, "now_ms", lambda: now() + 62_000)
    fight.post(DECLINE | {"prompt": "p0"})  # Any command has the default taken first.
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


def test_the_recap_tells_ones_own_outcome_and_why_the_fight_ended(start, page):
    sheet = {"level": 1, "attacks": 1, "hp": 3}
    fighters = [{"id": id, "name": id.title(), "sheet": sheet} for id in ("bo", "ana", "cy", "di")]
    for who in fighters[1:]:
        who["team"] = "them"
    rolls = {f"{who['id']}.initiative": 20 - n for n, who in enumerate(fighters)}
    options = {"end_when": "last_team"}
    fight = start({"ruleset": "d20", "combatants": fighters, "rolls": rolls, "options": options})
    fight.send({"actor": "bo", "action": "strike", "target": "ana", "rolls": {"bo.attack": 2}})
    played(fight, *({"actor": id, "action": "pass"} for id in ("ana", "cy", "di")))
    assert "initiative" in str(fight.events()[-8:])
    visit_as_bo(page, fight)
    told = page.get_by_role("list", name="What just happened").get_by_role("listitem")
    expect(told).to_contain_text(["miss", "Cy: pass", "Di: pass"])
    expect(told.filter(has_text="initiative")).to_have_count(0)
    fight.send({"action": "set_condition", "target": "bo", "condition": "unconscious"})
    expect(told.last).to_contain_text("Bo is unconscious. The fight ends")
