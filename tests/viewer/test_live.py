"""Signing in, following a running fight, and playing one."""

import re

import pytest
from playwright.sync_api import expect

from tests.services import KEY, RemoteFight, ServiceProcess
from tests.setups import GRAPPLE, PASS, duel
from tests.viewer.reader import (
    END,
    FAILED_DODGE,
    button,
    chosen,
    forgive,
    glance,
    lit,
    played,
    rows,
    sign_in,
    visit,
)


def test_a_wrong_key_is_explained_and_a_pasted_header_is_taken(site, page):
    page.goto(site.url)
    sign_in(page, "not the key ✗")
    expect(page.get_by_role("alert")).to_contain_text("wrong, expired or revoked")
    sign_in(page, site.token("consumer"))
    expect(page.get_by_role("alert")).to_contain_text("reads only the feed")
    sign_in(page, f" Bearer {KEY} ")
    expect(page.get_by_role("search")).to_be_visible()
    page.reload()
    button(page, "Sign out").click()
    expect(page.get_by_label("Key or token")).to_be_visible()
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0


def test_the_page_follows_a_fight_and_the_key_is_in_no_address(start, page):
    fight = start()
    visit(page, fight)
    expect(glance(page)).to_contain_text("Intact up to event 2")
    played(fight, *FAILED_DODGE)
    expect(chosen(page)).to_contain_text("Bo is grappled by Ana")
    expect(lit(page, "Bo", "Hold")).to_have_text("grappled")
    expect(page.get_by_role("region", name="Play")).to_have_count(0)

    button(page, "First event").click()
    fight.send(END)
    expect(glance(page)).to_contain_text("Verified")
    expect(rows(page, "ends the fight")).to_have_count(1)
    expect(chosen(page)).to_contain_text("begins")
    assert all(url.startswith(fight.api.url) and KEY not in url for url in page.urls)


def test_a_broken_stream_is_taken_up_where_it_stopped(start, page):
    fight = start()
    stream = re.compile(r"/events\?after=\d+$")
    page.route(stream, lambda route: route.abort())
    visit(page, fight)
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    played(fight, *FAILED_DODGE)
    page.unroute(stream)
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    page.get_by_label("Show").select_option("all")
    expect(rows(page).locator(".seq")).to_have_text([str(e["seq"]) for e in fight.events()])
    forgive(page, "ERR_FAILED")


def test_a_tab_out_of_sight_gives_up_its_stream_and_catches_up_later(start, page):
    hide = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    fight = start()
    visit(page, fight)
    played(fight, PASS)
    expect(rows(page, "Ana: pass")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: "/events" in request.url):
        page.evaluate(hide, True)
    played(fight, END)
    page.evaluate(hide, False)
    expect(chosen(page)).to_contain_text("ends the fight")


def test_a_player_answers_by_clicking_and_sees_secrets_only_after_the_end(site, start, page):
    fight = played(start(duel(prompt_seconds=600)), GRAPPLE)
    page.goto(site.url)
    sign_in(page, site.token("player", fight.id, ["bo"]))
    attack = rows(page, "Ana rolls attack")
    expect(attack).to_contain_text("Partly hidden")
    expect(attack).not_to_contain_text("DX 12")
    expect(glance(page)).to_contain_text("once the fight has ended")
    expect(page.get_by_role("tab")).to_have_text(["Scene", "Proof", "Dice"])
    expect(button(page, "Bundle")).to_have_count(0)

    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"5\d\d seconds until"))
    # 56 of the 216 throws of three dice come to 8 or less.
    button(page, "Dodge 26%").click()
    expect(rows(page, "Bo rolls defence")).to_contain_text(re.compile(r"rolled \d\+\d\+\d"))
    fight.send(END)
    expect(attack).to_contain_text("DX 12")
    expect(glance(page)).to_contain_text("Verified")
    expect(button(page, "Bundle")).to_be_visible()


def test_a_spectator_only_watches_and_is_told_when_the_token_is_revoked(site, start, page):
    fight = start()
    issued = fight.post({"role": "spectator"}, tail="/tokens").json()
    visit(page, fight, issued["token"])
    played(fight, *FAILED_DODGE)
    expect(rows(page, "Bo rolls defence")).to_contain_text("Partly hidden")
    expect(page.get_by_role("region", name="Play")).to_have_count(0)
    site.delete(f"{fight.path}/tokens/{issued['id']}")
    fight.send(PASS)
    expect(page.get_by_text("no longer follows the fight")).to_be_visible()
    expect(rows(page, "Ana: pass")).to_have_count(0)
    forgive(page, "401")


@pytest.fixture(scope="module")
def demo():
    with ServiceProcess("--memory", "--demo") as service:
        yield service


@pytest.mark.parametrize(
    ("address", "side", "other"), [("/", "Sookie", "Naga"), ("/#/fights/demo", "Naga", "Sookie")]
)
def test_a_newcomer_plays_the_demo_as_either_side(demo, open_page, address, side, other):
    page = open_page(viewport={"width": 390, "height": 700})
    page.goto(demo.url + address)
    expect(button(page, f"Play as {side}")).to_be_in_viewport()
    button(page, f"Play as {side}").click()
    expect(page).to_have_url(re.compile("demo-copy"))
    copy = RemoteFight(demo.api, page.url.rpartition("/")[2])
    everyone = copy.state["combatants"].values()
    assert [who["name"] for who in everyone if who.get("autopilot")] == [other]

    # The dice are fresh, so the autopilot may win before the reader has a choice.
    play = page.get_by_role("region", name="Play", exact=True)
    for _ in range(3):
        if (state := copy.state)["status"] == "ended":
            break
        expect(page.get_by_role("slider")).to_have_value(str(state["version"]))
        expect(play).not_to_have_attribute("aria-busy", "true")
        expect(play.get_by_role("heading")).to_contain_text(side)
        offered = copy.read("/options")["options"][0]["command"]
        play.locator(".option").first.click()
        expect(page.get_by_role("slider")).not_to_have_value(str(state["version"]))
        assert copy.events(after=state["version"])[0]["data"]["command"] == offered
    else:
        if copy.state["status"] != "ended":
            expect(play).not_to_have_attribute("aria-busy", "true")
            button(page, "End the fight").click()
    expect(glance(page)).to_contain_text("Verified")


def test_an_actions_other_variants_are_one_click_away(demo, page):
    page.goto(demo.url)
    button(page, "Play as Sookie").click()
    page.get_by_role("button", name="more ways to grapple").click()
    # At a skill of 19, only a 17 or an 18 misses: 4 throws in 216.
    button(page, "Grapple Naga (neck, using telekinesis) 98%").click()
    expect(rows(page, "Sookie rolls attack")).to_contain_text("telekinesis 22, neck -3 = 19")
