"""The example page, in Chromium, on another origin than the service."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.client.proxy import Proxy, cut_after, cut_within
from tests.services import KEY, serving
from tests.setups import DECLINE, GRAPPLE, PASS, duel

EXAMPLE = Path(__file__).parents[2] / "examples" / "browser"
ID = "back alley?"
NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture
def origin(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


@pytest.fixture
def api(origin):
    with serving(api_key=KEY, cors_origins=(origin,)) as api:
        yield api


@pytest.fixture
def proxy(api, tmp_path):
    with Proxy(api.url) as proxy:
        index = tmp_path / "index.html"
        index.write_text(index.read_text().replace("http://127.0.0.1:8000", proxy.url))
        yield proxy


@pytest.fixture
def fight(api):
    setup = duel()
    setup["combatants"][0]["name"] = NAME
    return api.fight("back%20alley%3F", setup)


@pytest.fixture
def address(origin, proxy, fight):
    token = fight.api.token("player", fight.id, ["bo"])
    return f"{origin}/#{urlencode({'fight': ID, 'token': token})}"


def story(fight):
    lines = fight.seen_by("player", "bo").read("/timeline")["lines"]
    return [line["text"] for line in lines if line["role"] != "bookkeeping"]


def test_a_player_sees_an_attack_as_it_comes_and_answers_it(page, address, fight):
    page.goto(address)
    expect(page.locator("#combatants li")).to_have_text([f"{NAME}: 10 HP", "Bo: 10 HP"])
    fight.send(GRAPPLE)
    expect(page.get_by_role("radio", name=re.compile(r"^dodge \(\d+%\)$"))).to_be_visible()
    page.get_by_role("radio", name="decline").click()
    page.get_by_role("button", name="Play: decline").click()
    expect(page.locator("#combatants li").last).to_have_text("Bo: 10 HP, grappled")
    expect(page.locator("#story li")).to_have_text(story(fight))
    fight.send({"action": "end"})
    expect(page.get_by_role("heading")).to_have_text("It is over")
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_click_that_was_meant_for_a_menu_that_has_gone_plays_nothing(page, address, fight):
    fight.send(GRAPPLE)
    page.goto(address)
    dodge = page.get_by_role("radio", name=re.compile("^dodge"))
    dodge.click()
    box = dodge.bounding_box()
    version = fight.send(DECLINE)["state"]["version"]
    expect(page.get_by_role("radio", name=re.compile("^break free")).first).to_be_visible()
    expect(page.get_by_role("button")).to_be_disabled()
    page.mouse.dblclick(box["x"] + 5, box["y"] + 5)
    expect(page.get_by_role("button")).to_be_enabled()
    assert fight.state["version"] == version


def test_a_spectator_sees_whose_turn_it_is_the_services_clock_and_the_winner(
    page, origin, proxy, api
):
    terms = {"turns": "ordered", "order": ["ana", "bo"], "end_when": "last_team"}
    fight = api.fight("watched", duel(prompt_seconds=700, **terms))
    page.add_init_script("{ const { now } = Date; Date.now = () => now() + 3_600_000; }")
    page.goto(f"{origin}/#fight=watched&token={api.token('spectator', 'watched')}")
    expect(page.get_by_role("heading")).to_have_text("Round 1: Ana's turn")
    fight.send(GRAPPLE)
    expect(page.get_by_role("heading")).to_have_text("Round 1: Bo must answer")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^6\d\d s left, then .*decline"))
    fight.send(DECLINE)
    fight.send({"actor": "bo", "action": "surrender"})
    expect(page.get_by_role("heading")).to_have_text("Ana wins")
    expect(page.get_by_role("timer")).to_be_empty()
    expect(page.get_by_role("alert")).to_be_empty()
    page.faults[:] = [fault for fault in page.faults if "403" not in fault]


def test_the_page_goes_on_after_its_stream_and_a_reply_are_cut(page, address, fight, proxy):
    proxy.once = {"events": cut_within(b'"command"'), "commands": cut_after}
    with page.expect_response(re.compile("/events")):
        page.goto(address)
    fight.send(PASS)
    expect(page.locator("#story li")).to_have_text(story(fight))
    version = fight.state["version"]
    page.get_by_role("radio", name=re.compile("^pass")).click()
    page.get_by_role("button", name="Play: pass").click()
    expect(page.locator("#options")).not_to_have_attribute("disabled", "")
    expect(page.locator("#story li")).to_have_text(story(fight))

    assert proxy.once == {} and len([each for each in proxy.seen if each.method == "POST"]) == 2
    assert [event["type"] for event in fight.events(after=version)].count("command") == 1
    expect(page.get_by_role("alert")).to_be_empty()
    page.faults[:] = [fault for fault in page.faults if "net::ERR_" not in fault]


def test_a_revoked_token_is_explained(page, address, fight):
    with page.expect_response(re.compile("/events")):
        page.goto(address)
    [grant] = fight.read("/tokens")["tokens"]
    fight.api.delete(f"{fight.path}/tokens/{grant['id']}").raise_for_status()
    fight.send(PASS)
    expect(page.get_by_role("alert")).to_contain_text("revoked")
    page.faults[:] = [fault for fault in page.faults if "401" not in fault]
