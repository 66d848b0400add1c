"""A moderator answers a complaint."""

import json
import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, serving
from tests.setups import DECLINE, GRAPPLE, PASS, SHEET, duel
from tests.viewer.reader import (
    END,
    FAILED_DODGE,
    button,
    choose,
    chosen,
    download,
    download_secrets,
    forgive,
    glance,
    lit,
    lose_replies,
    option,
    play,
    played,
    rows,
    sent,
    seq_of,
    sign_in,
    tab,
    visit,
)
from tussle.audit.verify import verify_bundle

PRONE = {"action": "set_condition", "target": "bo", "condition": "prone"}


def test_a_moderator_finds_the_ignored_dodge_and_sends_the_player_proof(
    site, start, page, tmp_path
):
    fight = start(duel(labels={"match": "8841"}, prompt_seconds=0.05))
    prompt = fight.send(GRAPPLE)["state"]["pending"]["id"]
    eventually(lambda: fight.state["pending"] is None)
    assert fight.post({"actor": "bo", "action": "dodge", "prompt": prompt}).status_code == 409
    played(fight, *[PASS] * 20, END)

    page.goto(site.url)
    sign_in(page, site.token("moderator"))
    page.get_by_label("Name, label or id").fill("8841")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="match: 8841").click()
    expect(glance(page)).to_contain_text("Verified")
    button(page, "1 late command").click()

    late = rows(page, "Too late")
    expect(late).to_contain_text(re.compile(r"Bo: dodge\. Refused\. It came .* after time ran out"))
    expect(late).to_contain_text("is not open")
    expect(late).to_be_in_viewport()
    expect(rows(page, "Time ran out, so this default").locator(".tag")).to_have_text("Default")
    expect(rows(page, re.compile("Bo is asked|Bo: decline|Bo: dodge|is grappled"))).to_contain_text(
        ["Bo is asked", "Bo: decline", "Bo: dodge", "is grappled"]
    )

    expect(page).to_have_url(re.compile("/refusals/"))
    page.reload()
    expect(chosen(page)).to_contain_text("Too late")
    expect(chosen(page)).to_be_in_viewport()

    button(page, "Quote in a note").click()
    page.get_by_label("Your name").fill("Support")
    button(page, "Add the note").click()
    expect(rows(page, "Note by Support")).to_contain_text("after time ran out")

    bundle = download_secrets(page, "Bundle", tmp_path)
    assert verify_bundle(bundle.read_bytes()).ok
    page.goto(download_secrets(page, "Page for the player", tmp_path).as_uri())
    expect(rows(page, "Note by Support")).to_contain_text("after time ran out")
    expect(glance(page)).to_contain_text("Verified")


def test_a_dodge_that_was_turned_away_or_is_long_past_its_prompt_is_on_the_page(site, start, page):
    fight = played(start(duel(prompt_seconds=0.05)), GRAPPLE)
    expired = RemoteFight(site, fight.id, site.token("player", fight.id, ["bo"], expires_in=0.01))
    eventually(lambda: fight.state["pending"] is None)
    expired.post(FAILED_DODGE[1])
    fight.post(FAILED_DODGE[1] | {"quickly": True})
    fight.send(PASS, key="used")
    fight.post(FAILED_DODGE[1], key="used")
    while fight.send({"action": "end_round"})["state"]["version"] < 320:
        pass
    played(fight, END).post(FAILED_DODGE[1])
    visit(page, fight)
    expect(glance(page).locator(".chips")).to_contain_text("1 late command3 refused commands")
    page.get_by_label("Show").select_option("flagged")
    expect(rows(page, "Bo: dodge")).to_contain_text(
        ["after time ran out", "had expired", "quickly", "Idempotency-Key"]
    )


def test_the_search_narrows_by_name_label_ruleset_status_and_time(site, open_page):
    sheet = {"health": 10, "skills": {}}
    pair = [{"id": id, "name": f"Kestrel {id}", "sheet": sheet} for id in ("Vane", "Orr")]
    site.create("roof", {"ruleset": "opposed", "combatants": pair, "labels": {"arena": "north"}})
    other = duel(labels={"arena": "south"})
    other["combatants"][0]["name"] = "Kestrel Ash"
    site.fight("cellar", other).send(END)
    page = open_page(timezone_id="Asia/Tokyo")
    page.goto(site.url)
    sign_in(page, KEY)
    in_tokyo = datetime.now(UTC) + timedelta(hours=9)
    later, earlier = (f"{in_tokyo + timedelta(hours=n):%Y-%m-%dT%H:%M}" for n in (1, -1))
    found = page.get_by_role("list", name="Fights").get_by_role("link")

    def search(label, value, *expected):
        control = page.get_by_role("search").get_by_label(re.compile(f"^{label}"))
        enter = control.select_option if label in ("Ruleset", "Status") else control.fill
        enter(value)
        button(page, "Search").click()
        expect(found).to_have_text([re.compile(f"Fight {id}") for id in expected])
        if label not in ("Name", "Ruleset"):
            enter("")

    search("Name", " KESTREL ", "cellar", "roof")
    search("Label", "arena: north", "roof")
    search("Status", "ended", "cellar")
    search("Started from", later)
    expect(page.get_by_role("status")).to_contain_text("No fight matches")
    search("Started from", earlier, "cellar", "roof")
    search("Started until", earlier)
    search("Ruleset", "opposed", "roof")
    found.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Kestrel Vane vs Kestrel Orr")
    page.go_back()
    expect(found).to_have_text([re.compile("Fight roof")])


def test_the_search_takes_a_complaints_words_and_leaves_copies_out(site, page):
    crowd = duel(labels={"match": "4711"})
    crowd["combatants"] += [{"id": f"c{n}", "sheet": SHEET} for n in range(6)]
    crowd["combatants"][-1]["name"] = "Zoë O’Hara"
    site.fight("brawl", crowd).post({"id": "rerun"}, tail="/forks")
    page.goto(f"{site.url}/#/?q=Zoe O'Hara against ana, in match %234711")
    sign_in(page, site.token("moderator"))
    found = page.get_by_role("list", name="Fights").get_by_role("link")
    expect(found.first).to_have_text(
        re.compile("^Ana, Zoë O’Hara, Bo, c0 and 4 others.*Fight brawl")
    )
    expect(found.filter(has_text="Copy of")).to_have_count(0)
    page.get_by_label("Include copies").check()
    expect(found).to_contain_text(["Copy of brawl", "Fight brawl"])


def test_a_long_list_of_fights_comes_a_page_at_a_time(site, start, page):
    for _ in range(53):
        start(duel(labels={"season": "winter"}))
    page.goto(f"{site.url}/#/?q=winter")
    sign_in(page, KEY)
    expect(page.get_by_role("status")).to_contain_text("50 fights so far")
    button(page, "Show more").click()
    expect(page.get_by_role("list", name="Fights").get_by_role("link")).to_have_count(53)


def test_the_proof_lists_scripted_rolls_and_edits_with_links_to_them(start, page):
    fight = played(start(), *FAILED_DODGE, {"action": "damage", "target": "bo", "amount": 1}, END)
    visit(page, fight)
    proof = tab(page, "Proof")
    expect(proof).to_contain_text("2 rolls set by the game master")
    expect(proof).to_contain_text("1 edit to the fight")
    expect(rows(page, "The game master: damage Bo").locator(".tag")).to_have_text("Game master")
    proof.get_by_role("link", name=f"Event {seq_of(fight, 'roll')}", exact=True).click()
    expect(chosen(page)).to_contain_text("Ana rolls attack")


def test_a_pasted_receipt_is_checked_and_a_false_one_does_not_taint_the_fight(start, page):
    fight = start()
    reply = fight.send(PASS)
    fight.send(END)
    keyring = fight.api.service.signing.keyring
    rewritten = keyring.sign(fight.id, reply["receipt"]["version"], bytes(32))
    visit(page, fight)
    proof = tab(page, "Proof")

    def check(text, finding):
        proof.get_by_role("textbox").fill(text)
        button(page, "Check the receipt").click()
        expect(proof).to_contain_text(finding)

    mailed = json.dumps(reply["receipt"], indent=2).replace('"', "”").replace("\n", "\n> ")
    check(json.dumps(reply), "the record agrees with it")
    check("I lost it {sorry}", "There is no whole receipt")
    check(f"Here it is:\n> {mailed}\nThanks", "the record agrees with it")
    check(json.dumps(reply["receipt"] | {"head": "0" * 64}), "neither confirms nor contradicts")
    expect(glance(page)).to_contain_text("Verified")
    check(json.dumps(reply["receipt"] | {"head": "0" * 63}), "“head” is missing or damaged")
    other_history = {"head": rewritten.head, "signature": rewritten.signature}
    check(json.dumps(reply["receipt"] | other_history), "The record contradicts this receipt")


def test_the_dice_are_counted_for_the_fight_and_for_each_combatant(start, page):
    sheet = {"health": 500, "skills": {"staff": "1d10", "reflex": "1d8"}}
    everyone = [{"id": id, "name": id.title(), "sheet": sheet} for id in ("ana", "bo")]
    fight = start({"ruleset": "opposed", "combatants": everyone, "options": {"turns": "free"}})
    for _ in range(12):
        fight.send({"actor": "ana", "action": "trip", "target": "bo", "skill": "staff"})
        played(
            fight,
            {"action": "set_condition", "target": "bo", "condition": "standing"},
            {"action": "end_round"},
        )
    visit(page, fight)
    expect(glance(page)).to_contain_text(fight.read("/dice")["summary"])
    dice = tab(page, "Dice")
    expect(dice.locator("figcaption")).to_have_text(["1d8 · 12 rolls", "1d10 · 12 rolls"])
    dice.get_by_role("combobox").select_option(label="Bo")
    expect(dice.locator("figcaption")).to_have_text(["1d8 · 12 rolls"])
    expect(dice).to_contain_text("Fair dice average 4.5")
    expect(dice.locator(".histogram rect")).to_have_count(8)


def test_a_correction_shows_its_changes_questions_a_slip_and_is_written_once(start, page):
    fight = played(start(), *FAILED_DODGE, END)
    visit(page, fight, fight.api.token("moderator"))
    form = tab(page, "Rulings")
    form.get_by_label("Your name").fill("Support")
    form.get_by_label("Reason").fill("Our server lagged.")
    form.get_by_label("Also correct the outcome").check()
    button(page, "Add the correction").click()
    expect(form.get_by_role("alert")).to_contain_text("This would change nothing")
    form.get_by_label("Combatant").select_option(label="Ana")
    form.get_by_label("Set HP to").fill("120")
    button(page, "Add the correction").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ana would have 120 HP of 10")
    button(page, "Cancel").click()

    form.get_by_label("Set HP to").fill("7")
    form.get_by_label("Add a condition").select_option("prone")
    form.get_by_label("Winner").select_option(label="Bo")
    expect(form.get_by_role("list", name="Changes").get_by_role("listitem")).to_have_text(
        ["The winner changes from nobody to Bo.", re.compile("Ana.*7"), re.compile("Ana.*prone")]
    )
    # The stream brings the ruling, and so moves the cursor, before any reply does.
    lose_replies(page, "**/commands", 1)
    button(page, "Add the correction").click()
    expect(form).to_contain_text("It is in the record now")
    forgive(page, "ERR_FAILED")

    assert [command["action"] for command in sent(fight)].count("correct") == 1
    ana = fight.state["combatants"]["ana"]
    assert (ana["hp"], "prone" in ana["conditions"]) == (7, True)
    expect(page.get_by_text("Won by Bo")).to_be_visible()
    expect(glance(page)).to_contain_text("a moderator made 1 correction")
    expect(glance(page)).not_to_contain_text("stepped in")
    expect(form.get_by_label("Reason")).to_be_empty()
    form.get_by_label("Also correct the outcome").check()
    expect(form.get_by_label("Winner")).to_have_value("")
    expect(form.get_by_label("Combatant")).to_have_value("")


def test_a_correction_lifts_a_hold_and_adds_a_status_of_the_games_own(start, page):
    setup = duel(bounds=[[0, 0], [3, 1]]) | {"content": {"statuses": {"hexed": {"rounds": 2}}}}
    setup["combatants"][1]["carry"] = {"supplies": {"potion": 2}, "injuries": ["left_arm"]}
    fight = played(start(setup), GRAPPLE, DECLINE)
    visit(page, fight)
    bo = page.get_by_role("group", name="Bo", exact=True)
    expect(bo).to_contain_text("Injured: left arm")
    expect(bo).to_contain_text("potion × 2")
    expect(page.locator(".outside")).to_be_visible()
    form = tab(page, "Rulings")
    form.get_by_label("Your name").fill("Support")
    form.get_by_label("Reason").fill("The grapple was a mistake.")
    form.get_by_label("Also correct the outcome").check()
    form.get_by_label("Combatant").select_option(label="Bo")
    form.get_by_label("Lift “grappled”").check()
    form.get_by_label("Add a condition").select_option("hexed")
    expect(form).to_contain_text(re.compile("This will happen.*Bo.*hexed"))
    button(page, "Add the correction").click()
    tab(page, "Scene")
    expect(lit(page, "Bo", "Hexed")).to_have_text("hexed (2 rounds)")
    assert fight.state["holds"] == []


def test_a_running_fights_page_is_handed_over_only_after_a_warning(start, page, tmp_path):
    visit(page, start())
    button(page, "Page for the player").click()
    expect(page.get_by_role("dialog")).to_contain_text("every combatant's sheet")
    assert not any("/page" in url for url in page.urls)
    page.goto(download(page, "Download it anyway", tmp_path).as_uri())
    expect(glance(page)).to_contain_text("The dice can be proved only when the fight ends")


def test_a_moderator_tries_a_parry_in_a_copy_and_the_fight_stays_as_it_was(start, page):
    orders = {"actor": "bo", "action": "standing_orders", "orders": ["dodge"]}
    fight = played(start(duel(prompt_seconds=60)), orders, FAILED_DODGE[0], END)
    before = fight.events()
    visit(page, fight, fight.api.token("moderator"))
    rows(page, "Bo: dodge").get_by_role("link").click()
    tab(page, "What if").get_by_label("You play").select_option("bo")
    expect(page.locator("blockquote")).to_contain_text("Bo: dodge")
    rows(page, "Bo is asked").get_by_role("link").click()
    button(page, "Make this choice again").click()
    expect(page.get_by_role("heading", name="Bo to answer Ana")).to_be_visible()
    expect(rows(page, "Bo: dodge")).to_have_count(0)
    expect(play(page)).to_contain_text("A copy")
    copy = RemoteFight(fight.api, page.url.rpartition("/")[2])
    assert copy.state["pending"]["deadline"] is None
    choose(page, "Parry")

    expect(rows(page, "Bo: parry").first).to_be_visible()
    expect(page.get_by_text(f"Copy of {fight.id}", exact=True)).to_be_visible()
    copy.send(END)
    expect(glance(page)).to_contain_text("refused before this copy was made are shown only on")
    expect(glance(page)).not_to_contain_text("No refused commands")
    assert fight.events() == before
    assert copy.read("/verification")["ok"]


def test_a_copy_that_is_taken_over_waits_for_the_choice_and_verifies(site, start):
    fight = played(start(), {"actor": "bo", "action": "standing_orders", "orders": ["dodge"]})
    played(fight, FAILED_DODGE[0], {"action": "pause"}, {"actor": "bo", "action": "autopilot"})
    for at in seq_of(fight, "prompt"), None:
        body = {"id": f"taken-{at}", "at": at, "take_over": True}
        state = fight.post(body, tail="/forks").json()["state"]
        assert not {"orders", "autopilot"} & state["combatants"]["bo"].keys()
        assert (state["pending"] is None) == (at is None)
        assert site.get(f"/v1/encounters/{body['id']}/verification").json()["ok"]


def test_a_copy_plays_on_from_the_chosen_event(start, page):
    fight = played(start(), *FAILED_DODGE, PRONE, END)
    visit(page, fight, tail=f"/events/{seq_of(fight, 'transition')}")
    tab(page, "What if")
    button(page, "Play on after it").click()
    page.get_by_label("Act as").select_option(label="Bo")
    expect(option(page, "Break free from Ana")).to_be_visible()
    expect(lit(page, "Bo", "Hold")).to_have_text("grappled")
    expect(lit(page, "Bo", "Posture")).to_have_text("standing")


def test_other_house_rules_show_the_first_outcome_that_differs(start, page):
    # Bo's dodge is 8, and 5 while he is prone.
    attack = GRAPPLE | {"rolls": {"ana.attack": 10, "bo.defense": 8}}
    fight = played(start(), PRONE, attack, FAILED_DODGE[1], END)
    visit(page, fight)
    what_if = tab(page, "What if")
    button(page, "Decide it again").click()
    expect(what_if.get_by_role("alert")).to_contain_text("Change at least one")
    what_if.get_by_label("Prone defense penalty").fill("1")
    button(page, "Decide it again").click()
    expect(what_if).to_contain_text("the same outcomes")
    expect(what_if).to_contain_text("Only the numbers changed in 1 event")
    what_if.get_by_label("Prone defense penalty").fill("0")
    expect(what_if).not_to_contain_text("the same outcomes")
    button(page, "Decide it again").click()
    expect(what_if.get_by_role("figure", name="What happened")).to_contain_text("prone -3 = 5")
    expect(what_if.get_by_role("figure", name="What would have")).to_contain_text("8; success")


def test_a_house_rule_that_only_counts_parries_changes_no_outcome(start, page):
    attack = GRAPPLE | {"rolls": {"ana.attack": 10, "bo.defense": 5}}
    visit(page, played(start(), *[attack, {"actor": "bo", "action": "parry"}] * 2, END))
    what_if = tab(page, "What if")
    what_if.get_by_label("Repeat parry penalty").fill("1")
    button(page, "Decide it again").click()
    expect(what_if).to_contain_text("the same outcomes")


def test_house_rules_have_proper_fields_and_errors_have_no_code_in_them(start, page):
    fighters = [{"id": id, "sheet": {"level": 1, "attacks": 2, "hp": 20}} for id in ("ana", "bo")]
    fight = start({"ruleset": "d20", "options": {"turns": "free"}, "combatants": fighters})
    rolls = {"ana.attack": 12, "bo.defense": 12, "ana.damage": 2}
    strike = {"actor": "ana", "action": "strike", "target": "bo", "rolls": rolls}
    played(fight, strike, {"actor": "bo", "action": "dodge"})
    fight.post({"action": "join", "combatant": {"id": "cy", "sheet": {"level": None}}})
    visit(page, played(fight, END))
    what_if = tab(page, "What if")
    expect(what_if.get_by_label("Borrow limit")).to_have_value("")
    expect(what_if).to_contain_text("Who wins when a defence or a deflection equals the attack.")
    button(page, "Add a row to Attack damage").click()
    what_if.get_by_label("Use").fill("lots")
    button(page, "Decide it again").click()
    expect(what_if.get_by_role("alert")).to_contain_text("is not dice")
    assert re.findall(r"`|\$\.|null|regex", page.locator("main").inner_text()) == []
    button(page, "Remove").click()
    what_if.get_by_label("Ties").select_option(label="defender")
    button(page, "Decide it again").click()
    expect(what_if.get_by_role("figure", name="What would have")).to_contain_text("success")
    forgive(page, "400")

    pattern = "Expected `str` matching regex '^[0-9a-f]{64}$' - at `$.receipts[0].head`"
    nothing = "Expected `int | null` >= 1, got `null` - at `$.options.borrow_limit`"
    plainly = """async (texts) => texts.map((await import("./viewer/words.js")).plainly)"""
    assert page.evaluate(plainly, [pattern, nothing]) == [
        "This text is not in the right form (in receipts, no. 1, head).",
        "Expected a whole number or nothing of at least 1, got nothing (in options, borrow limit).",
    ]


def test_an_archived_fight_shows_its_evidence_and_can_be_ruled_on_and_copied(page, tmp_path):
    with serving(archive=tmp_path / "archive", api_key=KEY) as api:
        fight = played(api.fight("old", duel()), *FAILED_DODGE)
        fight.post(FAILED_DODGE[1])
        receipt = fight.send(END)["receipt"]

        def archived():
            api.post("/v1/sweeps", json={"feed_age": 0.001})
            return fight.post(None, tail="/archivals").is_success

        eventually(archived)
        visit(page, fight, api.token("moderator"))
        expect(page.get_by_text("This fight is archived")).to_be_visible()
        expect(glance(page)).to_contain_text("Verified")
        expect(rows(page, "Bo: dodge. Refused.")).to_contain_text("already answered the prompt")
        tab(page, "Proof").get_by_role("textbox").fill(json.dumps(receipt))
        button(page, "Check the receipt").click()
        expect(page.get_by_text("the record agrees with it")).to_be_in_viewport()
        file = download_secrets(page, "Page for the player", tmp_path)
        assert fight.get().status_code == 410

        form = tab(page, "Rulings")
        form.get_by_label("Your name").fill("Support")
        form.get_by_label("Reason").fill("The dodge counted.")
        button(page, "Add the note").click()
        expect(rows(page, "Note by Support")).to_be_visible()
        expect(page.get_by_text("This fight is archived")).to_have_count(0)

        assert len(fight.read("/refusals")["refusals"]) == 1

        # Release 0.1.0 archived nothing but the bundle.
        eventually(archived)
        for kept in (tmp_path / "archive").rglob("*refusals*"):
            kept.unlink()
        page.reload()
        expect(glance(page)).to_contain_text("Not every refused command of this fight was kept")
        tab(page, "What if")
        button(page, "Play on after it").click()
        expect(page.get_by_text("Copy of old", exact=True)).to_be_visible()
        page.goto(file.as_uri())
    expect(glance(page)).to_contain_text("Verified")
    forgive(page, "410")
