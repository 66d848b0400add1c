"""Playing a fight from its page."""

import re

from playwright.sync_api import expect

from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tests.viewer.reader import (
    END,
    PHONE,
    button,
    choose,
    click_square,
    confirm,
    forgive,
    glance,
    headline,
    lose_replies,
    option,
    play,
    played,
    ready,
    recap,
    rows,
    sent,
    visit,
    visit_as_bo,
)


def test_a_player_moves_and_aims_on_the_grid_reads_the_sheet_and_surrenders(start, page):
    fight = start(duel(end_when="last_team", secrets="always", obstacles=[[2, -1]]))
    visit_as_bo(page, fight)
    click_square(page, [0, 0])
    offered = {each["label"]: each for each in fight.read("/options", actor="bo")["options"]}
    expect(option(page, "Shove Ana")).to_contain_text(
        f"{offered['shove Ana']['description']} Costs 1 action"
    )
    expect(option(page, "Pass")).to_have_count(0)
    button(page, "Show all choices").click()
    page.get_by_role("button", name="other ways to grapple").click()
    # At 12 less 3 for the neck, 81 of the 216 throws hit.
    expect(option(page, "Grapple Ana (neck)")).to_contain_text("38%")

    click_square(page, [2, -1])
    blocked = fight.post({"actor": "bo", "action": "move", "to": [2, -1]}, tail="/checks").json()
    expect(play(page).get_by_role("status")).to_have_text(blocked["detail"])
    assert not any(each.get("to") == [3, 1] for each in fight.options(actor="bo"))
    click_square(page, [3, 1])
    choose(page, "Move to [3, 1]")
    expect(rows(page, "Bo moves")).to_contain_text("to [3, 1]")

    button(page, "Your sheet").click()
    expect(page.get_by_role("dialog")).to_contain_text("DX12")
    button(page, "Close").click()
    choose(page, "Surrender")
    expect(headline(page)).to_have_text("Ana wins")
    expect(glance(page)).to_contain_text("The service finds the record intact")
    expect(button(page, "Bundle")).to_have_count(0)
    nonces = [command["nonce"] for command in sent(fight)]
    assert len(set(nonces)) == 2 and min(map(len, nonces)) == 32


def test_the_likeliest_variant_is_the_visible_one(start, page):
    setup = duel(
        bo={"skills": {"knife": 8}, "weapons": [{"id": "knife", "damage": "1d", "skill": "knife"}]}
    )
    fight = start(setup)
    strikes = [each for each in fight.options(actor="bo") if each["action"] == "strike"]
    assert strikes[0]["weapon"] == "knife"
    visit_as_bo(page, fight)
    # A punch is at DX 12, and 160 of the 216 throws come to 12 or less.
    expect(option(page, "Strike")).to_have_text([re.compile("punch.*74%")])


def test_a_long_shot_does_not_hide_a_contest_whose_odds_are_secret(start, page):
    sheet = {"level": 4, "attacks": 4, "hp": 20, "actions": {"hold": 1}, "escape_artist": 11}
    fighters = [{"id": id, "sheet": sheet} for id in ("ana", "bo")]
    fight = start({"ruleset": "d20", "options": {"turns": "free"}, "combatants": fighters})
    played(fight, GRAPPLE | {"action": "hold"}, DECLINE)
    visit_as_bo(page, fight)
    expect(option(page, "Break free")).to_have_text([re.compile("using PP")])


def test_a_parry_that_costs_an_action_does_not_look_like_the_free_one(start, page):
    sheet = {"level": 1, "attacks": 2, "hp": 20, "actions": {"automatic_parry": 1}}
    fighters = [{"id": id, "sheet": sheet} for id in ("ana", "bo")]
    fight = start({"ruleset": "d20", "options": {"turns": "free"}, "combatants": fighters})
    fight.send({"actor": "ana", "action": "strike", "target": "bo", "rolls": {"ana.attack": 12}})
    visit_as_bo(page, fight)
    expect(option(page, "Parry")).to_contain_text("Costs 1 action")
    expect(option(page, "Automatic parry")).to_contain_text("Costs no action")


def test_on_a_phone_the_prompt_and_the_services_clock_stay_in_view(start, open_page):
    fight = played(start(duel(prompt_seconds=600)), GRAPPLE | {"part": "left_leg"})
    page = open_page(viewport=PHONE)
    page.add_init_script("{ const { now } = Date; Date.now = () => now() + 3_600_000; }")
    visit_as_bo(page, fight)
    expect(page.get_by_role("timer")).to_have_text(
        re.compile(r"(9:\d\d|10:00) left, then Bo will decline")
    )
    for more in play(page).get_by_role("button", name="other way").all():
        more.click()
    option(page, "Decline").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    for part in (
        page.get_by_role("timer"),
        play(page).get_by_text("Ana: grapple Bo (left leg)"),
        confirm(page),
        play(page).locator(".board"),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)

    button(page, "First event").click()
    expect(headline(page)).to_have_text("You are looking at the past")
    expect(page.get_by_text("Looking at the past", exact=True)).to_be_visible()
    expect(option(page, "Decline")).to_have_count(0)
    button(page, "Back to now").click()
    expect(option(page, "Decline")).to_be_visible()


def test_a_phone_shows_what_the_last_two_exchanges_came_to(start, open_page):
    def punch(actor, target, attack):
        rolls = {f"{actor}.attack": attack, f"{actor}.damage": 6}
        return {"actor": actor, "action": "strike", "target": target, "rolls": rolls}

    once = {"attacks": 1}
    fight = start(duel(once, once, turns="ordered", order=["ana", "bo"]))
    # A punch at ST 10 is 1d-3. Bo's miss ends his turn, and his shock with it.
    played(fight, punch("ana", "bo", 10), DECLINE, punch("bo", "ana", 16))
    page = open_page(viewport=PHONE)
    visit_as_bo(page, fight)
    told = recap(page)
    expect(told).to_contain_text(["Bo loses 3 HP", "miss"])
    fight.send(GRAPPLE)
    expect(told).to_contain_text(["miss", "Ana: grapple Bo"])
    for part in (*told.all(), option(page, "Dodge")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(play(page).get_by_role("list", name="Combatants")).to_contain_text("Bo (you)")


def test_on_a_scrolled_phone_no_notice_and_no_new_menu_is_covered(start, open_page):
    def expect_uncovered(part):
        expect(part).to_be_in_viewport(ratio=0.99)
        arena = page.locator(".arena").bounding_box()
        assert part.bounding_box()["y"] >= arena["y"] + arena["height"] - 1

    fight, page = start(), open_page(viewport=PHONE)
    visit_as_bo(page, fight)
    page.route("**/commands", lambda route: route.abort())
    choose(page, "Pass")
    expect_uncovered(play(page).get_by_text("No reply yet"))
    page.unroute("**/commands")
    expect(play(page).get_by_text("No reply yet")).to_be_hidden()
    ready(page)
    fight.send({"action": "end_round"})
    option(page, "Pass").scroll_into_view_if_needed()
    fight.send(GRAPPLE)
    expect_uncovered(option(page, "Dodge"))

    page.route("**/events?*", lambda route: route.abort())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    option(page, "Decline").scroll_into_view_if_needed()
    expect(page.get_by_text("The connection is lost")).to_be_in_viewport()
    page.close()
    forgive(page, "ERR_FAILED")


def test_a_choice_outlasts_an_outage_and_a_lost_reply_and_a_stale_one_is_not_played(start, page):
    fight = start()
    visit_as_bo(page, fight)
    lose_replies(page, "**/commands", 1)
    page.route("**/options?*", lambda route: route.abort(), times=1)
    choose(page, "Pass")
    expect(play(page)).to_contain_text("No reply yet")
    ready(page)
    expect(play(page).locator(".notice")).to_have_count(0)
    assert len(sent(fight)) == 1

    def overtaken(route):
        fight.send(PASS)
        route.continue_()

    page.route("**/commands", overtaken, times=1)
    choose(page, "Pass")
    expect(play(page)).to_contain_text("The fight had moved on, so that choice was not played")
    ready(page)
    assert [command["actor"] for command in sent(fight)] == ["bo", "ana"]
    fight.send(END)
    expect(headline(page)).to_have_text("The fight is over, with no winner")
    forgive(page, "ERR_FAILED")
    forgive(page, "409")


def test_a_game_master_plays_any_fight_and_is_asked_before_it_ends(start, open_page):
    fight = start()
    page = open_page(viewport=PHONE)
    visit(page, fight, fight.api.token("gm", fight.id))
    button(page, "Play this fight").click()
    choose(page, "Pass")
    expect(rows(page, "Ana: pass")).to_have_count(1)
    option(page, "End the fight").dblclick()
    expect(confirm(page)).to_have_text("Confirm: End the fight for good")
    assert fight.state["status"] == "active"
    confirm(page).click()
    expect(headline(page)).to_contain_text("The fight is over")


def test_a_question_is_out_of_sight_as_soon_as_it_is_closed(start, open_page):
    fight, page = start(), open_page()
    visit(page, fight, fight.api.token("gm", fight.id))
    button(page, "Bundle").click()
    assert not page.get_by_role("dialog").evaluate("it => (it.close(), it.checkVisibility())")
