"""Signing in, and following a running fight."""

import re

from playwright.sync_api import expect

from tests.client.proxy import Proxy, passed
from tests.services import KEY, serving
from tests.setups import GRAPPLE, PASS, duel
from tests.viewer.reader import (
    END,
    FAILED_DODGE,
    button,
    choose,
    chosen,
    forgive,
    glance,
    lit,
    played,
    rows,
    sign_in,
    visit,
)

STREAM = re.compile(r"/events\?after=\d+&history=\w+$")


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
    page.route(STREAM, lambda route: route.abort())
    visit(page, fight)
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    played(fight, *FAILED_DODGE)
    page.unroute(STREAM)
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    page.get_by_label("Show").select_option("all")
    expect(rows(page).locator(".seq")).to_have_text([str(e["seq"]) for e in fight.events()])
    forgive(page, "ERR_FAILED")


def falling_silent(incoming, upstream):
    """The stream opens, and then nothing more comes, not even its end."""
    for chunk in upstream():
        incoming.sendall(chunk)
        if b"retry:" in chunk:
            incoming.recv(1)
            return


def test_a_stream_that_falls_silent_is_reported_and_replaced_but_a_live_one_is_kept(start, page):
    def is_stream(request):
        return request.headers["Accept"] == "text/event-stream"

    def streams():
        return sum(map(is_stream, proxy.seen))

    fight, held = start(), {}
    with Proxy(fight.api.url) as proxy:
        proxy.fault_for = lambda r: falling_silent if is_stream(r) and streams() == 1 else passed
        page.clock.install()
        with page.expect_response(lambda reply: "stream" in reply.headers["content-type"]):
            page.goto(f"{proxy.url}/#/fights/{fight.id}")
            sign_in(page, KEY)
        fight.send(PASS)
        page.route(STREAM, lambda route: held.update(route=route), times=1)
        with page.expect_request(STREAM):
            page.clock.fast_forward(40_000)
        expect(page.get_by_text("The connection is lost")).to_be_visible()
        expect(rows(page, "Ana: pass")).to_have_count(0)
        held["route"].continue_()
        expect(rows(page, "Ana: pass")).to_be_visible()
        expect(page.get_by_text("The connection is lost")).to_be_hidden()

        for command in FAILED_DODGE:
            page.clock.fast_forward(20_000)
            fight.send(command)
            expect(page.locator(".place")).to_contain_text(f"/ {fight.state['version']}")
        assert streams() == 2
        page.close()


def test_the_page_starts_again_when_the_store_has_lost_events(own_redis, page):
    client = own_redis.client
    with serving(own_redis.url, api_key=KEY) as api:
        fight = api.fight("alley", duel())
        backup = {key: client.dump(key) for key in client.keys("*alley")}
        visit(page, played(fight, PASS))
        expect(rows(page, "Ana: pass")).to_be_visible()
        with client.pipeline() as at_once:
            for key, dumped in backup.items():
                at_once.restore(key, 0, dumped, replace=True)
            at_once.execute()
        played(fight, PASS | {"actor": "bo"}, END)
        expect(page.get_by_text("The service lost some of this fight's events")).to_be_visible()
        expect(rows(page, ": pass")).to_contain_text(["Bo: pass"])
        expect(rows(page, "Ana: pass")).to_have_count(0)
        page.close()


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
    fight = played(start(duel(prompt_seconds=600, secrets="until_end")), GRAPPLE)
    page.goto(site.url)
    sign_in(page, site.token("player", fight.id, ["bo"]))
    attack = rows(page, "Ana rolls attack")
    expect(attack).to_contain_text("Partly hidden")
    expect(attack).not_to_contain_text("DX 12")
    expect(glance(page)).to_be_hidden()
    expect(page.get_by_role("tab")).to_have_text(["Scene"])
    expect(button(page, "Bundle")).to_have_count(0)

    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"9:\d\d left"))
    # 56 of the 216 throws of three dice come to 8 or less.
    choose(page, "Dodge 26%")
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
