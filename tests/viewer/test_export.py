"""The page that is one file."""

import json
import subprocess
import sys
from base64 import b64decode
from random import Random

import pytest
from playwright.sync_api import expect

from tests.audit.forgeries import TRIP, changed, duel, rechained, signed, under_the_old_signature
from tests.viewer.reader import button, chosen, download, glance, lit, rows, tab, visit_file
from tussle import limits
from tussle.errors import Invalid, TooLarge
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
    expect(glance(page)).to_contain_text("Verified")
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
        assert b64decode(fight["bundle"]) == bundle


def test_what_is_no_bundle_or_too_large_gets_no_page():
    with pytest.raises(Invalid, match="not a Tussle bundle"):
        standalone_page(b"<html></html>")
    with pytest.raises(TooLarge, match="Send the bundle itself"):
        standalone_page(b" " * (limits.STANDALONE_BUNDLE_BYTES + 1))
