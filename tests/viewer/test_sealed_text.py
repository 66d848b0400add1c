from base64 import b64encode

from playwright.sync_api import expect

from tests.audit.forgeries import rechained, signed, under_the_old_signature
from tests.audit.test_sealed_text import NOTE, noted
from tests.services import RemoteFight
from tests.setups import duel
from tests.viewer.reader import (
    END,
    button,
    download_secrets,
    glance,
    played,
    rows,
    tab,
    visit,
    visit_file,
)
from tussle.events.codec import chained
from tussle.viewer.export import standalone_page


def test_the_page_for_a_player_has_only_the_notes_that_were_made_public(start, page, tmp_path):
    visit(page, played(start(duel(labels={"match": "4711"})), END))
    form = tab(page, "Rulings")
    form.get_by_label("Your name").fill("Support")
    for reason, public in (("You were right.", True), ("suspected cheat", False)):
        form.get_by_label("Reason").fill(reason)
        if public:
            form.get_by_label("Let the players read it").check()
        button(page, "Add the note").click()
        expect(rows(page, reason)).to_be_visible()
        expect(form.get_by_label("Reason")).to_have_value("")

    page.goto(download_secrets(page, "Page for the player", tmp_path).as_uri())
    expect(glance(page)).to_contain_text("Your browser has checked")
    expect(rows(page, "Note by")).to_contain_text(["You were right.", "Note by a moderator."])
    assert "cheat" not in page.content() and "match: 4711" not in page.content()


def test_the_page_of_an_ended_copy_is_handed_over_only_after_a_warning(site, start, page):
    start(duel(secrets="until_end")).post({"id": "what-if"}, tail="/forks")
    visit(page, played(RemoteFight(site, "what-if"), END))
    button(page, "Page for the player").click()
    expect(page.get_by_role("dialog")).to_contain_text("secrets of its original")


def test_the_browser_accepts_sealed_text_in_a_bundle_unless_that_was_changed(page, tmp_path):
    record, file = noted(), tmp_path / "fight.html"
    bare = b64encode(signed(record, list(map(chained, record.payloads)))).decode()
    made = standalone_page(signed(record))
    assert bare in made
    changed = [payload.replace(b"cheat", b"saint") for payload in record.payloads]
    # The page's own seal is checked last, so only a sound bundle gets as far as that.
    for payloads, finding in (
        (record.payloads, "The text of this page was changed"),
        (changed, "does not match its digest"),
    ):
        bundle = under_the_old_signature(record, payloads)
        file.write_text(made.replace(bare, b64encode(bundle).decode()), encoding="utf-8")
        page.goto(file.as_uri())
        expect(page.get_by_role("main")).to_contain_text(finding)


def test_the_page_of_an_older_fight_with_text_in_its_chain_says_why_it_is_unproved(page, tmp_path):
    record = noted()
    visit_file(page, signed(record, rechained(record.events)), tmp_path)
    expect(glance(page)).to_contain_text("for moderators alone")
    expect(rows(page, "Note by a moderator.")).to_be_visible()
    expect(button(page, "Download the bundle")).to_have_count(0)
    assert NOTE["reason"] not in page.content()
