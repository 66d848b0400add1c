"""Labels and moderators' words reach staff and consumers, and no player, with no option set."""

import json
import stat
from base64 import b64decode

import pytest

from tests.api.test_events import STREAM, messages
from tests.audit.forgeries import rechained
from tests.receivers import Receiver
from tests.redis_servers import eventually
from tests.services import KEY, RemoteFight, checked, serving
from tests.setups import DECLINE, GRAPPLE, duel
from tussle import Fight
from tussle.audit.receipts import receipt_in
from tussle.audit.verify import verify_bundle
from tussle.errors import NotAllowed
from tussle.events.codec import event_hash
from tussle.events.store import Append, Store
from tussle.service.process.settings import Settings
from tussle.service.service import Service

pytestmark = pytest.mark.parametrize("backend", ["redis"])

LABELS = {"account": "whale-of-the-year"}
NOTE = {"action": "note", "author": "Desk Zwölf", "reason": "suspected cheat"}
CORRECTION = NOTE | {"action": "correct", "winner": "bo"}
END = {"action": "end"}
WORDS = {"whale-of-the-year", "Desk Zwölf", "suspected cheat"}
TAILS = ("", "/events", "/timeline", "/result", "/dice", "/verification", "/bundle", "/page")


@pytest.fixture
def api(own_redis, backend, tmp_path):
    with serving(own_redis.url, api_key=KEY, archive=tmp_path / "archive") as api:
        yield api


def disputed(api, **options):
    fight = api.fight("alley", duel(labels=LABELS, **options))
    for command in (GRAPPLE, NOTE, DECLINE, END, CORRECTION):
        fight.send(command)
    return fight


def held_by(page):
    return json.loads(page.partition('id="fight">')[2].partition("</script>")[0])


def words_in(reply):
    """Also those inside a bundle, and inside the bundle of a page."""
    content = bundle = reply.content
    if reply.is_success and reply.url.path.endswith(("/bundle", "/page")):
        if reply.url.path.endswith("/page"):
            bundle = b64decode(held_by(reply.text)["bundle"] or "") or b'{"events": []}'
        content += b"".join(map(b64decode, json.loads(bundle)["events"]))
    return {word for word in WORDS if word.encode() in content}


def archive(api):
    sweep = checked(api.post("/v1/sweeps", json={"archive_after": 0, "feed_age": 0}))
    assert sweep["archived"] == 1


@pytest.mark.parametrize("options", [{}, {"secrets": "until_end"}], ids=["default", "until_end"])
def test_no_path_gives_a_player_or_a_spectator_the_sealed_text(api, options):
    fight = disputed(api, **options)
    for outsider in (fight.seen_by("player", "ana"), fight.seen_by("spectator")):
        replies = [outsider.get(tail) for tail in TAILS]
        assert [each.is_success for each in replies] == [True] * 6 + [bool(options)] * 2
        assert not any(map(words_in, replies))
        assert outsider.get("/bundle", sealed=True).status_code == 403
        with api.stream("GET", f"{fight.path}/events", headers=outsider.headers | STREAM) as live:
            received = messages(live)
            streamed = [next(received)[1] for _ in fight.events()]
        assert streamed == outsider.events()
        assert "Note by a moderator." in outsider.get("/timeline").text


def test_staff_consumers_the_search_and_a_copy_have_the_text(api):
    checked(api.put("/v1/groups/billing", json={"start": "oldest"}))
    fight = disputed(api)
    for staff in (fight, fight.seen_by("gm"), fight.seen_by("moderator")):
        assert words_in(staff.get("/events")) == WORDS
        assert words_in(staff.get("/bundle", sealed=True)) == WORDS
        assert staff.read("/result")["labels"] == LABELS
    assert words_in(api.get("/v1/feed")) == WORDS
    assert "whale-of-the-year" in api.post("/v1/groups/billing/reads", json={"consumer": "a"}).text
    [found] = checked(api.get("/v1/encounters?label=account:whale-of-the-year"))["encounters"]
    assert found["labels"] == LABELS

    checked(fight.post({"id": "copy"}, tail="/forks"))
    copy = RemoteFight(api, "copy")
    assert words_in(copy.get("/events")) == WORDS
    assert not words_in(copy.get("/bundle"))


def test_a_webhook_has_the_text(api):
    with Receiver() as receiver:
        checked(api.put("/v1/webhooks/shop", json={"url": receiver.url}))
        disputed(api)
        eventually(lambda: all(word in str([p.events for p in receiver.posts]) for word in WORDS))


def test_a_copy_that_ends_on_a_note_names_the_head_of_its_original(api):
    fight = api.fight("alley", duel())
    head = fight.send(NOTE)["receipt"]["head"]
    checked(fight.post({"id": "copy"}, tail="/forks"))
    assert RemoteFight(api, "copy").events()[0]["data"]["forked_from"]["head"] == head


def test_a_bundle_verifies_against_one_receipt_with_the_text_and_without_it(api):
    fight = disputed(api)
    receipt = receipt_in(fight.send(NOTE))
    bare, whole = fight.get("/bundle"), fight.get("/bundle", sealed=True)
    assert (words_in(bare), words_in(whole)) == (set(), WORDS)
    for reply, left_out in ((bare, True), (whole, False)):
        report = verify_bundle(reply.content, [receipt])
        assert report.ok and report.edit_count == 1
        assert any("sealed text" in line for line in report.unchecked) == left_out


def test_a_public_note_is_for_everyone_at_once(api):
    fight = api.fight("alley", duel())
    fight.send(NOTE | {"public": True, "about": 1})
    *_, line = fight.seen_by("spectator").read("/timeline")["lines"]
    assert line["text"] == "Note by Desk Zwölf on event 1: suspected cheat"
    assert words_in(fight.get("/page", reveal=True)) == {"Desk Zwölf", "suspected cheat"}


def test_staff_confirm_that_the_page_reveals_sheets_and_it_still_has_no_sealed_text(api):
    fight = disputed(api)
    for _ in ("in the store", "archived"):
        refused = fight.get("/page")
        assert refused.json()["code"] == "not_allowed" and "reveal=true" in refused.text
        page = fight.get("/page", reveal=True)
        assert held_by(page.text)["report"]["ok"] and not words_in(page)
        api.post("/v1/sweeps", json={"archive_after": 0, "feed_age": 0})
    assert fight.get().status_code == 410


def test_an_ended_copy_keeps_the_secrets_of_an_original_that_still_runs(api):
    fight = api.fight("alley", duel(bo={"skills": {"wrestling": 53}}, secrets="until_end"))
    checked(fight.post({"id": "copy"}, tail="/forks"))
    copy = RemoteFight(api, "copy")
    copy.send(END)
    spectator = copy.seen_by("spectator")
    assert "wrestling" not in spectator.get("/events").text
    assert spectator.get("/page").status_code == spectator.get("/bundle").status_code == 403
    assert copy.get("/page").json()["code"] == "not_allowed"
    fight.send(END)
    assert "wrestling" in fight.get("/page").text


def test_a_player_has_a_receipt_checked_and_gets_the_verdict_alone(api):
    fight = api.fight("alley", duel())
    player = fight.seen_by("player", "ana")
    receipt = player.send({"actor": "ana", "action": "grapple", "target": "bo"})["receipt"]
    assert player.post({"receipts": [receipt]}, tail="/verification").status_code == 403
    fight.send(END)
    fight.send(CORRECTION)
    whole = fight.read("/verification")
    assert whole["dice_proved"] >= 3 and whole["edits"]

    verdict = checked(player.post({"receipts": [receipt]}, tail="/verification"))
    told = {name for name, value in verdict.items() if value}
    assert told == {"ok", "summary", "encounter", "events", "ended", "key"}
    assert not any(map(str.isdigit, verdict["summary"]))
    false = checked(player.post({"receipts": [receipt | {"version": 1}]}, tail="/verification"))
    assert not false["ok"] and "false signature" in false["failure"]["detail"]


def test_the_archive_is_private_and_a_restore_brings_the_text_back(api, tmp_path):
    fight = disputed(api)
    events, before = fight.events(), fight.get("/bundle").content
    archive(api)
    root = tmp_path / "archive"
    assert len(list(root.rglob("*.bundle.json"))) == 1
    for path in (root, *root.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600), path

    bare, whole = fight.get("/bundle"), fight.get("/bundle", sealed=True)
    assert (words_in(bare), words_in(whole)) == (set(), WORDS)
    assert bare.content == before and verify_bundle(whole.content).ok
    assert fight.read("/result")["labels"] == LABELS
    checked(fight.post(None, tail="/restorations"))
    assert fight.events() == events
    fight.send(NOTE)
    assert fight.read("/verification")["ok"]


@pytest.mark.anyio
async def test_a_restore_from_a_file_takes_only_a_bundle_that_has_the_text(
    api, own_redis, tmp_path
):
    fight, bare, whole = disputed(api), tmp_path / "bare.json", tmp_path / "whole.json"
    bare.write_bytes(fight.get("/bundle").content)
    whole.write_bytes(fight.get("/bundle", sealed=True).content)
    async with Service.open(Settings(own_redis.url, prefix="other"), background=False) as other:
        with bare.open("rb") as file, pytest.raises(NotAllowed, match="sealed=true"):
            await other.archive.restore_file(file)
        with whole.open("rb") as file:
            assert await other.archive.restore_file(file) == ("alley", True)
        assert (await other.encounters.current("alley")).state.labels == LABELS


@pytest.mark.anyio
@pytest.mark.parametrize(("labels", "noted"), [(LABELS, False), ({}, True), ({}, False)])
async def test_only_staff_get_the_bundle_of_an_older_fight_with_text_in_its_chain(
    api, own_redis, labels, noted
):
    old = Fight(duel(labels=labels, secrets="until_end"), id="old")
    if noted:
        old.send(NOTE)
    payloads, store = rechained(old.record.events), await Store.open(own_redis.url)
    seed = old.record.chance.secret
    await store.append(Append("old", 0, b"", payloads, event_hash(payloads[-1]), seed=seed))
    await store.close()

    fight, exposed = RemoteFight(api, "old"), bool(labels or noted)
    fight.send(END)
    fight.send(CORRECTION)
    spectator = fight.seen_by("spectator")
    assert not any(words_in(spectator.get(tail)) for tail in TAILS)
    assert spectator.get("/bundle").status_code == (403 if exposed else 200)
    assert all(verify_bundle(fight.get("/bundle", sealed=each).content).ok for each in (0, 1))
    page = fight.get("/page")
    assert not words_in(page) and (held_by(page.text)["bundle"] is None) == exposed
