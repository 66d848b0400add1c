"""A game master runs a table from the page."""

import re

from playwright.sync_api import expect

from tests.services import KEY, RemoteFight
from tests.viewer.reader import (
    PHONE,
    button,
    choose,
    confirm,
    headline,
    option,
    play,
    ready,
    recap,
    rows,
)


def vitals(page, name):
    return page.locator(".vitals > li").filter(has=page.get_by_text(name, exact=True))


def open_table(site, page, turns):
    page.goto(f"{site.url}/#/?key={KEY}")
    page.get_by_role("combobox", name="Against").select_option(label="I run a table")
    for side, name in ((1, "Zoë"), (2, "Ogre"), (2, "Imp")):
        fields = page.get_by_role("group", name=f"Side {side}")
        fields.get_by_role("button", name="Add a combatant").click()
        fields.get_by_label("Name").last.fill(name)
        if side == 2:
            fields.get_by_label("Played by").last.select_option(label="The autopilot")
    page.get_by_label("Turns").select_option(label=turns)
    button(page, "Open the table").click()
    ready(page)
    return RemoteFight(site, page.url.rpartition("/")[2])


def test_a_game_master_seats_two_against_three_and_everyone_sees_who_has_chosen(site, open_page):
    master, zoe, spectator = open_page(), open_page(viewport=PHONE), open_page()
    fight = open_table(site, master, "Everyone at once")
    everyone = fight.state["combatants"].values()
    assert [(who["name"], who["team"]) for who in everyone] == [
        *((name, "Blue") for name in ("Edda", "Zoë")),
        *((name, "Orange") for name in ("Rurik", "Ogre", "Imp")),
    ]
    assert len({tuple(who["position"]) for who in everyone}) == 5

    button(master, "Show the links").click()
    spectator.goto(master.get_by_label("Link for Spectators").input_value())
    zoe.goto(master.get_by_label("Link for Zoë").input_value())
    expect(master.get_by_label("Link for Ogre")).to_have_count(0)
    button(master, "Close").click()
    expect(vitals(spectator, "Zoë")).to_contain_text("Choosing")
    expect(play(zoe).locator(".vitals > li")).to_have_count(5)
    choose(zoe, "Pass")
    expect(play(zoe)).to_contain_text("You can change that until everyone has chosen")
    expect(headline(zoe)).to_have_text("Waiting for 2 to choose")
    expect(zoe.locator(".chosen")).to_have_text(
        re.compile("3 of 5 have chosen. Not yet: (Edda and Rurik|Rurik and Edda)")
    )
    expect(vitals(spectator, "Zoë")).to_contain_text("Has chosen")
    expect(spectator.locator("main")).not_to_contain_text("chooses: pass")
    choose(master, "Stop waiting")
    expect(rows(spectator, "Zoë: pass")).to_be_visible()
    option(master, "Undo").click()
    expect(confirm(master)).to_contain_text("It takes back the last beat.")
    confirm(master).click()
    expect(recap(zoe).last).to_have_text("The game master took back the last beat.")
    expect(headline(zoe)).to_have_text("Your move, Zoë")


def test_a_game_master_adds_a_monster_gives_a_condition_deals_damage_and_undoes_it(site, open_page):
    page = open_page(viewport=PHONE)
    page.goto(f"{site.url}/#/?key={KEY}")
    page.get_by_role("combobox", name="Against").select_option(label="I run a table")
    button(page, "Open the table").click()
    ready(page)
    fight, dialog = RemoteFight(site, page.url.rpartition("/")[2]), page.get_by_role("dialog")

    def send(title):
        dialog.get_by_role("button", name=title).click()
        expect(dialog).to_have_count(0)

    button(page, "Add a combatant").dblclick()
    dialog.get_by_label("Character").select_option(label="Paste or upload a sheet")
    dialog.get_by_label("Paste a sheet").fill("name: Troll\nsheet: {st: 20, dx: 9, ht: 12}")
    expect(dialog.get_by_label("Name")).to_have_value("Troll")
    send("Add a combatant")
    troll = fight.state["combatants"]["troll"]
    assert (troll["team"], troll["hp"], troll["autopilot"]) == ("Orange", 20, True)

    button(page, "Give a condition").click()
    dialog.get_by_label("Combatant").select_option(label="Troll")
    dialog.get_by_label("Condition").select_option("stunned")
    dialog.get_by_label("For").fill("2")
    dialog.get_by_label("Counted in").select_option("rounds")
    send("Give a condition")
    expect(vitals(page, "Troll")).to_contain_text("stunned (2 rounds)")

    button(page, "Deal damage").click()
    dialog.get_by_label("Combatant").select_option(label="Troll")
    dialog.get_by_label("Amount").fill("3")
    expect(dialog).to_contain_text("Troll loses 3 HP")
    send("Deal damage")
    expect(vitals(page, "Troll")).to_contain_text("17 / 20")
    option(page, "Undo").click()
    expect(confirm(page)).to_contain_text(re.compile("It takes back “.*damage Troll"))
    confirm(page).click()
    expect(vitals(page, "Troll")).to_contain_text("20 / 20")
    expect(rows(page, "Troll loses 3 HP").locator(".tag")).to_have_text("Undone")
    expect(page.get_by_role("img", name="Troll from 20 to 20")).to_be_visible()

    fight.send({"action": "damage", "target": "troll", "amount": 3})
    button(page, "Heal").click()
    dialog.get_by_label("Combatant").select_option(label="Troll")
    dialog.get_by_label("Amount").fill("2")
    send("Heal")
    expect(vitals(page, "Troll")).to_contain_text("19 / 20")
    button(page, "Lift a condition").click()
    dialog.get_by_label("Combatant").select_option(label="Troll")
    dialog.get_by_label("Condition").select_option("stunned")
    send("Lift a condition")
    expect(vitals(page, "Troll")).not_to_contain_text("stunned")
