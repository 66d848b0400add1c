"""The few lines above the grid say what happened, and what it meant for the reader."""

from playwright.sync_api import expect

from tests.setups import SHEET, duel
from tests.viewer.reader import played, recap, visit_as_bo


def test_it_tells_ones_own_outcome_and_why_the_fight_ended(start, page):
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
    expect(recap(page)).to_contain_text(["miss", "Cy: pass", "Di: pass"])
    expect(recap(page).filter(has_text="initiative")).to_have_count(0)
    fight.send({"action": "set_condition", "target": "bo", "condition": "unconscious"})
    expect(recap(page).last).to_contain_text("Bo is unconscious. The fight ends")


def test_it_tells_ones_own_share_of_a_blast_and_the_roll_that_counts(start, page):
    setup = duel(order=["ana", "c0", "c1", "bo", "c2", "c3"])
    setup["content"] = {
        "statuses": {"winded": {"twice": {"check": "worst"}}},
        "actions": {
            "blast": {"range": 9, "area": 2, "side": "enemies", "then": [{"damage": 1}]},
            "gamble": {"roll": {"dice": "1d6", "needs": 4}, "then": [{"heal": 1}]},
        },
    }
    setup["combatants"] += [
        {"id": f"c{n}", "sheet": SHEET, "position": [2, n - 1]} for n in range(4)
    ]
    blast = {"actor": "ana", "action": "blast", "target": "c1"}
    fight = played(start(setup), blast, *({"actor": f"c{n}", "action": "pass"} for n in range(3)))
    visit_as_bo(page, fight)
    expect(recap(page).first).to_contain_text("Bo loses 1 HP")

    fight.send({"action": "set_condition", "target": "bo", "condition": "winded"})
    fight.send({"actor": "bo", "action": "gamble", "rolls": {"bo.check": [2, 5]}})
    expect(recap(page).last).to_contain_text("failure")
    expect(recap(page).last).not_to_contain_text("success")
