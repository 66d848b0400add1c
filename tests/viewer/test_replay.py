"""Reading one fight."""

import re

import pytest
from playwright.sync_api import expect

from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight
from tests.setups import GRAPPLE, PASS, duel
from tests.viewer.reader import (
    END,
    FAILED_DODGE,
    PHONE,
    button,
    chosen,
    download_secrets,
    forgive,
    lit,
    played,
    rows,
    seq_of,
    sign_in,
    tab,
    timeline,
    visit,
)

IMAGE = "<img src=x onerror=alert(1)>"
SCRIPT = "</script><script>alert(2)</script><!-- $fight"


def test_a_link_opens_at_its_event_with_the_arithmetic_and_the_state_then(start, open_page):
    fight = played(start(duel(obstacles=[[0, 1]])), *FAILED_DODGE, END)
    held = seq_of(fight, "transition")
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, fight, tail=f"/events/{held - 2}")
    expect(chosen(page)).to_contain_text("dodge 8; scripted 12; failure")
    expect(chosen(page).locator(".tag")).to_have_text("Scripted")
    expect(lit(page, "Bo", "Hold")).to_have_text("free")
    expect(
        page.get_by_role("img", name="Ana at 0, 0, facing right; Bo at 1, 0, facing left")
    ).to_be_visible()
    expect(page.locator(".obstacles")).to_be_visible()
    expect(page.locator(".rope")).to_have_count(0)

    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("img", name="Ana at 1, 0, facing right; Bo at 1, 0")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(lit(page, "Bo", "Hold")).to_have_text("grappled")
    expect(page.locator(".rope")).to_have_count(1)
    expect(page.get_by_text("Ana holds Bo by the torso: grappled")).to_be_visible()
    link = f"{fight.api.url}/#/fights/{fight.id}/events/{held}"
    expect(page).to_have_url(link)
    button(page, "Copy link").click()
    expect(button(page, "Link copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link


def test_the_keys_step_through_what_the_filter_keeps(start, page):
    fight = played(start(), *FAILED_DODGE, END)
    visit(page, fight, tail=f"/events/{seq_of(fight, 'actions')}")
    expect(chosen(page)).to_contain_text("Ana has 99 actions left")
    page.keyboard.press("ArrowLeft")
    expect(chosen(page)).to_contain_text("Ana: grapple Bo")
    page.keyboard.press("ArrowRight")
    expect(chosen(page)).to_contain_text("Ana rolls attack")

    page.get_by_label("Show").select_option("rolls")
    expect(rows(page)).to_have_count(2)
    timeline(page).press("ArrowDown")
    expect(chosen(page)).to_contain_text("Bo rolls defence")
    page.get_by_label("Show").select_option("story")
    page.get_by_label("Find in this fight").fill("DODGE bo")
    page.keyboard.press("ArrowLeft")
    expect(rows(page)).to_contain_text(["Bo is asked", "Bo: dodge", "Bo rolls defence"])
    expect(chosen(page)).to_contain_text("Bo rolls defence")
    timeline(page).press("Home")
    expect(chosen(page)).to_contain_text("begins: Ana, Bo")

    page.get_by_role("tab", name="Scene").press("ArrowRight")
    expect(page.get_by_role("tabpanel", name="Proof")).to_be_visible()
    expect(chosen(page)).to_contain_text("begins: Ana, Bo")


def test_on_a_phone_a_link_shows_its_row_marked_and_the_keys_and_words_reach_a_refusal(
    site, open_page
):
    setup = duel(prompt_seconds=0.05)
    setup["combatants"][1]["name"] = "Zoë"
    fight = played(site.fight("late", setup), *[PASS] * 15, GRAPPLE)
    eventually(lambda: fight.state["pending"] is None)
    fight.post(FAILED_DODGE[1])
    played(fight, *[PASS] * 15, END)
    [refusal] = fight.read("/refusals")["refusals"]
    page = open_page(viewport=PHONE)
    visit(page, fight, tail=f"/refusals/{refusal['id']}")
    expect(chosen(page)).to_contain_text("Too late")
    expect(page.locator(".caption")).to_contain_text("Zoë: dodge. Refused.")
    expect(chosen(page)).to_have_css("outline-style", "solid")
    on_top = (
        "it => it.contains(document.elementFromPoint(200, it.getBoundingClientRect().bottom - 4))"
    )
    assert chosen(page).evaluate(on_top)

    page.keyboard.press("ArrowLeft")
    expect(chosen(page)).to_contain_text("Zoë: decline")
    page.keyboard.press("ArrowRight")
    expect(chosen(page)).to_contain_text("Too late")
    page.get_by_label("Find in this fight").fill("zoe late")
    expect(rows(page)).to_contain_text(["Zoë: dodge. Refused."])
    expect(page.get_by_text("Nothing in this fight matches")).to_have_count(0)

    page.evaluate("scrollTo(0, 0); location.hash = '#/fights/late/events/3'")
    expect(chosen(page)).to_contain_text("Ana: pass")
    assert chosen(page).evaluate(on_top)


def test_a_copy_shows_where_it_branches(site, page):
    played(site.fight("trunk", duel()), PASS).post({"id": "twig"}, tail="/forks")
    visit(page, played(RemoteFight(site, "twig"), PASS | {"actor": "bo"}))
    expect(rows(page, re.compile("pass|branches"))).to_contain_text(
        ["Ana: pass", "Everything above is from trunk", "Bo: pass"]
    )


def test_the_scrubber_and_the_chart_move_through_the_hit_points(start, page):
    fight = played(start(), {"action": "damage", "target": "bo", "amount": 3}, END)
    visit(page, fight)
    chart = page.get_by_role("figure", name="Hit points")
    plot = chart.get_by_role("img", name="Ana from 10 to 10; Bo from 10 to 7")
    hurt = seq_of(fight, "damage")
    for seq, hit_points in (hurt - 1, 10), (hurt, 7):
        page.get_by_role("slider", name="Event").fill(str(seq))
        expect(chart.get_by_role("listitem")).to_have_text(["Ana10", f"Bo{hit_points}"])
        expect(page.get_by_role("group", name="Bo")).to_contain_text(f"HP{hit_points} / 10")
    plot.click(position={"x": 2, "y": 40})
    expect(chosen(page)).to_contain_text("begins")


def test_hostile_text_stays_text_in_the_page_and_in_the_file(site, page, tmp_path):
    setup = duel(labels={IMAGE: SCRIPT})
    ana, bo = setup["combatants"]
    ana |= {"name": IMAGE, "team": IMAGE}
    bo |= {"name": SCRIPT}
    setup["combatants"].append({"id": "__proto__", "sheet": ana["sheet"]})
    fight = played(site.fight(f"{IMAGE} é", setup), *FAILED_DODGE)
    fight.post({"actor": "ana", "action": "grapple", "target": IMAGE})
    played(fight, END, {"action": "note", "author": IMAGE, "reason": SCRIPT, "public": True})

    def all_is_text(*tabs):
        expect(page.get_by_role("heading", level=1)).to_have_text(
            f"{IMAGE} vs {SCRIPT} vs __proto__"
        )
        expect(rows(page, f"Note by {IMAGE}: {SCRIPT}")).to_have_count(1)
        expect(page.get_by_text(f"{IMAGE} holds {SCRIPT} by the torso")).to_be_visible()
        expect(tab(page, "Proof")).to_contain_text(f"{IMAGE} rolls attack")
        for name in tabs:
            expect(tab(page, name)).to_contain_text(IMAGE)
        assert page.locator("img, main script").count() == 0

    page.goto(site.url)
    sign_in(page, KEY)
    page.get_by_role("link", name=f"{IMAGE} vs {SCRIPT}").click()
    expect(rows(page, "Refused")).to_contain_text(IMAGE)
    all_is_text("Rulings", "What if")
    page.goto(download_secrets(page, "Page for the player", tmp_path).as_uri())
    all_is_text()


def test_the_browser_refuses_markup_made_from_a_string(start, page):
    visit(page, start())
    with pytest.raises(Exception, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>bold</b>'")
    forgive(page, "TrustedHTML")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tab_fits_a_phone_and_names_its_controls(start, open_page, scheme):
    setup = duel()
    setup["combatants"][0]["name"] = "W" * 200
    fight = played(start(setup), *FAILED_DODGE, PASS, END)
    page = open_page(viewport={"width": 360, "height": 640}, color_scheme=scheme)
    visit(page, fight)
    for name in "Scene", "Proof", "Dice", "Rulings", "What if":
        tab(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        expect(button(page, "Previous event")).to_be_in_viewport()
        controls = "button|link|textbox|searchbox|combobox|checkbox|slider|spinbutton|img"
        tree = page.locator("body").aria_snapshot()
        assert re.findall(rf"- (?:{controls})(?::.*)?$", tree, re.MULTILINE) == []
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) > 128) == (scheme == "light")


def test_an_unknown_fight_says_so(site, page):
    page.goto(f"{site.url}/#/fights/100%")
    sign_in(page, KEY)
    expect(page.get_by_role("alert")).to_contain_text("100%")
    forgive(page, "404")
