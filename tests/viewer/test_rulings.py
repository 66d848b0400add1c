"""A ruling does what its form says, and is not lost on the way."""

from playwright.sync_api import expect

from tests.redis_servers import eventually
from tests.services import KEY, serving
from tests.setups import PASS, duel
from tests.viewer.reader import END, FAILED_DODGE, button, forgive, played, rows, sent, tab, visit


def begin_correction(page, fight):
    visit(page, fight, fight.api.token("moderator"))
    form = tab(page, "Rulings")
    form.get_by_label("Your name").fill("Support")
    form.get_by_label("Reason").fill("Our server lagged.")
    form.get_by_label("Also correct the outcome").check()
    return form


def test_a_correction_says_that_it_ends_the_fight_and_offers_only_what_can_be_given(start, page):
    fighters = [{"id": id, "sheet": {"health": 9, "skills": {}}} for id in ("ana", "bo")]
    fight = start(
        {"ruleset": "opposed", "combatants": fighters, "options": {"end_when": "last_team"}}
    )
    form = begin_correction(page, fight)
    form.get_by_label("Combatant").select_option("bo")
    form.get_by_label("Add a condition").select_option("unconscious")
    expect(form).to_contain_text("This will end the fight")
    expect(form.get_by_role("list", name="Changes")).to_contain_text("The winner is ana")
    button(page, "Add the correction").click()
    expect(page.get_by_role("dialog")).to_contain_text("It ends the fight")
    button(page, "Cancel").click()
    assert fight.state["status"] == "active"

    form.get_by_label("Add a condition").select_option("")
    fight.send({"action": "set_condition", "target": "bo", "condition": "dead"})
    offered = form.get_by_label("Add a condition").locator("option")
    expect(offered.filter(has_text="unconscious")).to_have_count(0)
    for name in offered.evaluate_all("all => all.slice(1).map((each) => each.value)"):
        ruling = {"action": "correct", "author": "A", "reason": "B", "target": "bo"}
        assert fight.post(ruling | {"condition": name}, tail="/checks").json()["allowed"]
    form.get_by_label("Combatant").select_option("ana")
    expect(offered.filter(has_text="unconscious")).to_have_count(1)


def test_a_win_is_voided_from_the_page(start, page):
    fight = played(start(duel(end_when="last_team")), {"actor": "bo", "action": "surrender"})
    form = begin_correction(page, fight)
    form.get_by_label("Winner").select_option(label="Void the fight")
    expect(form).to_contain_text("The fight becomes void")
    button(page, "Add the correction").click()
    expect(page.locator(".facts").get_by_text("Void")).to_be_visible()
    expect(page.get_by_text("Won by")).to_have_count(0)
    result = fight.read("/result")
    assert (result["void"], result["winner"]) == (True, None)
    expect(form).to_contain_text("It is in the record now")
    form.get_by_label("Reason").fill("Another matter.")
    expect(form).not_to_contain_text("It is in the record now")


def test_a_ruling_stays_with_its_event_through_play_a_quote_a_reload_and_archiving(page, tmp_path):
    with serving(archive=tmp_path, api_key=KEY) as api:
        fight = played(api.fight("old", duel()), *FAILED_DODGE)
        fight.post(FAILED_DODGE[1])
        form = begin_correction(page, fight)
        expect(form.get_by_label("About event")).to_be_hidden()
        button(page, "Quote in a note").click()
        typed = form.get_by_label("Reason").input_value()
        assert typed.startswith("Our server lagged.\n\nBo: dodge. Refused.")
        expect(form.get_by_label("Let the players read it")).not_to_be_checked()
        form.get_by_label("Combatant").select_option(label="Bo")
        form.get_by_label("Set HP to").fill("7")
        rows(page, "Ana: grapple Bo").get_by_role("link").click()
        button(page, "Latest event").click()
        played(fight, PASS, END)
        expect(rows(page, "ends the fight")).to_be_visible()
        expect(form.get_by_label("About event 3: Ana: grapple Bo")).to_be_checked()

        def archived():
            api.post("/v1/sweeps", json={"feed_age": 0.001})
            return fight.post(None, tail="/archivals").is_success

        eventually(archived)
        page.evaluate("history.replaceState(null, '', '#/fights/old/events/5')")
        page.reload()
        expect(page.get_by_text("This fight is archived")).to_be_visible()
        expect(tab(page, "Rulings").get_by_label("Reason")).to_have_value(typed)
        expect(form.get_by_role("list", name="Changes")).to_contain_text("7")
        button(page, "Add the correction").click()
        expect(form).to_contain_text("It is in the record now")
        ruling = sent(fight)[-1]
        assert (ruling["reason"], ruling["about"], ruling["pools"]) == (typed, 3, {"hp": 7})
        page.close()
    forgive(page, "410")
