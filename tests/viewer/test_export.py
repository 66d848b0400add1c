"""The page that is one file."""

import json
import subprocess
import sys
from base64 import b64decode, b64encode
from hashlib import sha256
from random import Random

import msgspec
import pytest
from playwright.sync_api import expect

from tests.audit.forgeries import (
    KEYRING,
    TRIP,
    changed,
    duel,
    receipt,
    rechained,
    signed,
    thrown,
    under_the_old_signature,
)
from tests.random_fights import random_fight
from tests.viewer.reader import button, chosen, download, glance, lit, rows, tab, visit_file
from tussle import Fight, limits
from tussle.audit.fork import fork
from tussle.audit.luck import dice_statistics
from tussle.audit.receipts import Keyring
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid, TooLarge
from tussle.events.commands import Command
from tussle.simulation.bout import autopilot_command
from tussle.statemachine.basics.seed import Seed
from tussle.viewer.export import standalone_page


@pytest.fixture(scope="module")
def record():
    fight = duel()
    fight.act("ana", "trip", **TRIP, rolls={"ana.contest": 9, "bo.contest": 2})
    fight.send({"action": "end"})
    return fight.record


def first(record, type):
    return next(e.seq for e in record.events if e.fact.__struct_config__.tag == type)


def test_replay_writes_a_page_that_needs_nothing_else_and_holds_the_bundle(record, page, tmp_path):
    bundle, file = tmp_path / "sent.json", tmp_path / "duel.html"
    bundle.write_bytes(json.dumps(json.loads(signed(record)), indent=2).encode("utf-16"))
    command = [sys.executable, "-m", "tussle", "replay", bundle, "--html", file]
    subprocess.run(command, check=True)

    page.goto(f"{file.as_uri()}#/events/{first(record, 'contest')}")
    expect(chosen(page)).to_contain_text("Ana wins the contest")
    expect(lit(page, "Bo", "Posture")).to_have_text("standing")
    button(page, "Next event").click()
    expect(lit(page, "Bo", "Posture")).to_have_text("prone")
    expect(glance(page)).to_contain_text("No signature covers the sentences")
    expect(glance(page)).not_to_contain_text("Verified")
    expect(page.get_by_text("For independent proof")).to_contain_text("tussle verify")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(tab(page, "Dice")).to_contain_text("Not counted: 2 scripted rolls")
    assert [url for url in page.urls if not url.startswith("data:")] == [file.as_uri()]
    assert download(page, "Download the bundle", tmp_path).read_bytes() == bundle.read_bytes()


@pytest.mark.parametrize("forgery", [{"to": "kneeling"}, {"combatant": "nobody"}])
def test_a_forged_bundle_says_so_first_and_marks_the_event(record, page, tmp_path, forgery):
    seq = first(record, "transition")
    visit_file(page, signed(record, rechained(changed(record.events, seq, **forgery))), tmp_path)
    alarm = page.get_by_role("alert")
    expect(alarm).to_be_in_viewport()
    expect(alarm).to_contain_text(f"fails verification at event {seq}")
    expect(glance(page)).to_contain_text("Verification failed")
    alarm.get_by_role("link").click()
    expect(chosen(page)).to_contain_text("Fails verification")


@pytest.fixture(scope="module")
def rolled():
    """Two dice are thrown with a nonce."""
    fight = duel(names=("Zoë", "Bo"))
    fight.act("ana", "trip", **TRIP, nonce="é1")
    fight.send({"action": "end"})
    return fight.record


def test_the_page_checks_its_record_and_a_receipt_with_no_server(rolled, page, tmp_path):
    visit_file(page, signed(rolled), tmp_path)
    expect(glance(page)).to_contain_text(
        "browser has checked the order of events, the seed, 2 dice"
    )
    proof = tab(page, "Proof")
    expect(proof.get_by_label("The signer's key")).to_have_text(KEYRING.public_keys()[0].key)
    expect(proof).to_contain_text("That the rules were followed, which needs tussle verify")
    genuine = receipt(rolled, 4)
    for given, finding in (
        (genuine, "the record agrees with it"),
        (msgspec.structs.replace(genuine, version=5), "has a false signature"),
        (KEYRING.sign("duel", 4, bytes(32)), "The record contradicts this receipt"),
        (KEYRING.sign("other", 4, bytes(32)), "is from another fight"),
        (KEYRING.sign("duel", 99, bytes(32)), "newer than this page"),
    ):
        proof.get_by_role("textbox").fill(msgspec.json.encode(given).decode())
        button(page, "Check the receipt").click()
        expect(proof).to_contain_text(finding)
    expect(proof).not_to_contain_text("The record contradicts")
    proof.get_by_role("textbox").fill("another")
    expect(proof).not_to_contain_text("is genuine")


def test_no_edit_of_what_a_page_tells_is_verified(rolled, page, tmp_path):
    honest, file = standalone_page(signed(rolled), KEYRING), tmp_path / "edited.html"

    def sealed_again(text, *kept):
        told, seal = (
            text.partition(f'id="{id}">')[2].partition("</")[0] for id in ("fight", "seal")
        )
        forged = {name: json.loads(seal)[name] for name in kept}
        return text.replace(
            seal, json.dumps(forged | {"digest": sha256(told.encode()).hexdigest()})
        )

    reworded = honest.replace("Zoë: trip Bo", "Bo: trip Zoë")
    by_a_stranger = standalone_page(signed(rolled), Keyring(b"s" * 32))
    for text, verdict in (
        (honest, "Verified"),
        (reworded, "Verification failed"),
        (honest.replace("too few rolls", "loaded dice, and no rolls"), "Verification failed"),
        (sealed_again(reworded, "key", "signature"), "Verification failed"),
        (sealed_again(reworded), "Only the events are checked"),
        (by_a_stranger, "Only the events are checked"),
    ):
        file.write_text(text, encoding="utf-8")
        page.goto(file.as_uri())
        expect(glance(page).get_by_role("heading").first).to_have_text(verdict)


def test_luck_that_stands_out_only_for_one_alone_has_one_verdict(page, tmp_path):
    def tumbling(seed):
        sheet = {"health": 500, "skills": {"brawn": "1d10", "reflex": "1d8"}}
        pair = [{"id": id, "sheet": sheet} for id in ("ana", "bo")]
        setup = {"ruleset": "opposed", "combatants": pair, "options": {"turns": "free"}}
        fight = Fight(setup, seed=seed)
        for _ in range(10):
            fight.act("ana", "trip", target="bo")
            fight.send({"action": "set_condition", "target": "bo", "condition": "standing"})
            fight.send({"action": "end_round"})
        return fight

    # One person strays 2 to 2.2 deviations in under 5% of fights, and one of two in more.
    fight, who = next(
        (fight, who)
        for fight in map(tumbling, map(str, range(500)))
        for who in dice_statistics(fight.events())["combatants"]
        if 2 <= abs(who["luck"]) <= 2.2
    )
    visit_file(page, signed(fight.record), tmp_path)
    dice = tab(page, "Dice")
    dice.get_by_role("combobox").select_option(who["combatant"])
    expect(dice.get_by_text("was ordinary")).to_have_count(2)
    expect(page.locator("main")).not_to_contain_text("nusual")


def test_a_damaged_file_says_so(rolled, page, tmp_path):
    honest, file = standalone_page(signed(rolled), KEYRING), tmp_path / "damaged.html"
    cuts = [honest[: len(honest) * n // 10] for n in (1, 5, 9)]
    for text in (
        *cuts,
        honest.replace('"lines":[', '"lines":'),
        honest.replace('"lines"', '"lanes"'),
    ):
        file.write_text(text, encoding="utf-8")
        page.goto(file.as_uri())
        expect(page.get_by_text("the file is damaged")).to_be_visible()
    page.close()
    page.faults.clear()


def test_the_browser_catches_forgeries_that_the_page_claims_are_sound(rolled, page, tmp_path):
    events, payloads, end = rolled.events, rolled.payloads, first(rolled, "ended")
    roll = thrown(events)[0]
    other = roll.fact.faces[0] % 8 + 1
    loaded = changed(events, roll.seq, faces=(other,), natural=other, total=other)
    resalted = [msgspec.structs.replace(events[0], salt=bytes(16)), *events[1:]]
    reseeded = changed(events, end, seed="00" * 32)
    spliced = [*rechained(loaded)[: roll.seq], *payloads[roll.seq :]]
    honest = signed(rolled)
    signature = json.loads(honest)["receipt"]["signature"].encode()
    claims = standalone_page(honest)
    file = tmp_path / "forged.html"

    def holding(bundle):
        return claims.replace(b64encode(honest).decode(), b64encode(bundle).decode())

    for forged, finding in (
        (holding(signed(rolled, rechained(loaded))), "not show the dice that the seed gives"),
        (holding(signed(rolled, rechained(reseeded))), "revealed seed is"),
        (holding(signed(rolled, rechained(resalted))), "not made with the revealed seed"),
        (holding(signed(rolled, spliced)), "not follow"),
        (holding(under_the_old_signature(rolled, payloads[:-2])), "not the ones that were signed"),
        (holding(honest.replace(signature, signature[::-1])), "signatures do not fit"),
        (claims.replace('"dice":"1d10"', '"dice":"1d12"'), "not the one in the signed record"),
    ):
        file.write_text(forged, encoding="utf-8")
        page.goto(file.as_uri())
        expect(page.get_by_role("alert")).to_contain_text(finding)


def test_the_browser_proves_as_many_dice_as_tussle_verify_also_in_a_fork(page, tmp_path):
    record = random_fight("3d6", 3, 60, meddling=0.1, prompt_seconds=5).record
    copy = fork(
        record.events,
        record.head,
        len(record.events) // 2,
        "copy",
        Seed(b"f" * 32),
        record.state.at,
    )
    while copy.state.version < len(record.events) and copy.state.status == "active":
        copy.play(autopilot_command(copy.state, Random(copy.state.version)), record.state.at)
    if copy.state.status == "active":
        copy.play(Command("end"), record.state.at)
    for bundle in signed(record), signed(copy):
        dice = verify_bundle(bundle).dice_proved
        assert dice > 1
        visit_file(page, bundle, tmp_path)
        expect(glance(page)).to_contain_text(f"the seed, {dice} dice and the signature")


def test_a_fight_whose_ruleset_is_missing_still_shows_its_machines(record, page, tmp_path):
    venom = {"machine": "venom", "source": "none", "to": "poisoned"}
    events = changed(record.events, first(record, "transition"), **venom)
    visit_file(page, signed(record, rechained(changed(events, 1, ruleset="gone"))), tmp_path)
    expect(page.get_by_text("the gone rules cannot be loaded")).to_be_visible()
    expect(lit(page, "Bo", "Venom")).to_have_text("poisoned")
    expect(lit(page, "Bo", "Posture")).to_have_text("standing")
    expect(lit(page, "Ana", "Venom")).to_have_count(0)


def test_a_bundle_with_an_event_missing_is_shown_up_to_the_gap(record, page, tmp_path):
    payloads = record.payloads[:4] + record.payloads[5:]
    visit_file(page, under_the_old_signature(record, payloads), tmp_path)
    expect(page.get_by_role("alert")).to_contain_text("Only the events up to 4 can be shown")
    expect(rows(page).last).to_contain_text("Ana: trip Bo")


def test_a_bundle_with_no_readable_event_still_gives_its_verdict(record, page, tmp_path):
    visit_file(page, signed(record)[:60], tmp_path)
    expect(page.get_by_role("alert")).to_contain_text("Do not trust this record")


def test_a_bundle_with_any_bit_changed_gets_a_failing_page_and_no_traceback(record):
    random = Random(4)
    for _ in range(200):
        payloads = [bytearray(payload) for payload in record.payloads]
        payload = random.choice(payloads)
        payload[random.randrange(len(payload))] ^= 1 << random.randrange(8)
        bundle = under_the_old_signature(record, list(map(bytes, payloads)))
        held = standalone_page(bundle).partition('id="fight">')[2].partition("</script>")[0]
        fight = json.loads(held)
        assert not fight["report"]["ok"]
        assert fight["bundle"] is None or b64decode(fight["bundle"]) == bundle


def test_what_is_no_bundle_or_too_large_gets_no_page():
    with pytest.raises(Invalid, match="not a Tussle bundle"):
        standalone_page(b"<html></html>")
    with pytest.raises(TooLarge, match="Send the bundle itself"):
        standalone_page(b" " * (limits.STANDALONE_BUNDLE_BYTES + 1))
