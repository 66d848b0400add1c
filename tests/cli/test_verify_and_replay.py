import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import msgspec
import pytest

from tests.audit.forgeries import KEYRING, TRIP, changed, duel, receipt, rechained, signed
from tussle import Fight
from tussle.audit.receipts import Keyring
from tussle.cli import main

HOSTILE = "[red]A\x1b[2J\x07[/red]"


@pytest.fixture
def tussle(monkeypatch, capsys):
    def run(*args):
        monkeypatch.setattr(sys, "argv", ["tussle", *map(str, args)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def record():
    fight = duel(names=(HOSTILE, "Bo"))
    fight.act("ana", "trip", **TRIP, rolls={"bo.contest": 8})
    fight.send({"action": "damage", "target": "ana", "amount": 7})
    fight.send({"action": "set_condition", "target": "bo", "condition": "standing"})
    fight.act("bo", "move", to=[5, 0])
    fight.send({"action": "end"})
    return fight.record


@pytest.fixture
def save(tmp_path):
    def write(name, content, encoding="utf-8"):
        if not isinstance(content, bytes):
            content = json.dumps(msgspec.to_builtins(content)).encode(encoding)
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return write


@pytest.fixture
def bundle(record, save):
    return save("fight.json", signed(record))


@pytest.fixture
def forged(record, save):
    return save("forged.json", signed(record, rechained(changed(record.events, 8, margin=50))))


def test_verify_passes_an_honest_fight_and_lists_what_the_game_master_did(tussle, bundle):
    status, out, _ = tussle("verify", bundle, "--any-key")
    assert (status, out.split(":")[0]) == (0, "VERIFIED")
    assert "Scripted rolls\n    7 Bo rolls" in out
    assert "The game master's edits" in out


def test_a_strangers_bundle_is_only_consistent_even_after_a_genuine_receipt(tussle, record, save):
    stranger = Keyring(bytes(32), retired=[KEYRING.public_keys()[0].key])
    theirs = save("theirs.json", signed(record, keyring=stranger))
    status, out, _ = tussle("verify", theirs)
    assert (status, out.split(":")[0]) == (3, "CONSISTENT")
    assert json.loads(tussle("verify", theirs, "--json")[1])["verdict"] == "CONSISTENT"
    for version, status in ((3, 3), (record.state.version, 0)):
        assert (
            tussle("verify", theirs, "--receipt", save("r", receipt(record, version)))[0] == status
        )


def test_verify_fails_a_forgery_with_status_1(tussle, forged):
    status, out, _ = tussle("verify", forged)
    assert status == 1
    assert "at event 8" in out
    status, out, _ = tussle("verify", forged, "--json")
    assert (status, json.loads(out)["failure"]["check"]) == (1, "rules")


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_what_is_no_bundle_is_bad_input(tussle, save, tmp_path, command):
    for path in (tmp_path / "missing", tmp_path, save("empty", b""), save("reply", {"code": "x"})):
        status, out, err = tussle(command, path)
        assert (status, out, len(err.splitlines())) == (2, "", 1)


def test_receipts_are_read_as_people_save_them(tussle, record, bundle, save):
    one, two = receipt(record, 3), receipt(record, 10)
    lines = b"\r\n".join(map(msgspec.json.encode, (one, two)))
    files = [
        save("bare", one),
        save("reply", {"events": [], "state": {}, "receipt": two}, "utf-16"),
        save("list", [one, {"receipt": two}], "utf-8-sig"),
        save("lines", lines),
    ]
    status, out, _ = tussle("verify", bundle, *(a for f in files for a in ("--receipt", f)))
    assert status == 0
    assert "agrees with 6 receipts" in out
    other = save("other", KEYRING.sign("duel", 3, bytes(32)))
    assert tussle("verify", bundle, "--receipt", other)[0] == 1
    for bad in (bundle.parent / "missing", save("none", b""), save("state", {"version": 3})):
        assert tussle("verify", bundle, "--receipt", bad)[0] == 2


def test_a_key_is_pinned_by_its_digits_or_by_the_published_list(tussle, bundle, save):
    current, retired = KEYRING.public_keys()
    for key, status in [
        (current.key, 0),
        (save("keys", {"keys": [retired, current]}), 0),
        (save("key", current.key.encode() + b"\n"), 0),
        (retired.key, 1),
        (current.id, 2),
        ("", 2),
        (save("other", {"a": 1}), 2),
    ]:
        assert tussle("verify", bundle, "--key", key)[0] == status


@pytest.mark.parametrize(
    "args", [["verify", "--any-key"], ["replay"], ["replay", "--at", 5], ["replay", "--dice"]]
)
def test_escapes_and_markup_in_a_name_stay_text(tussle, bundle, args):
    status, out, _ = tussle(*args, bundle)
    assert status == 0
    assert r"[red]A\x1b[2J\x07[/red]" in out
    assert "\x1b" not in out


def test_replay_shows_every_event_only_when_asked(tussle, record, bundle):
    told = json.loads(tussle("replay", bundle, "--json")[1])
    everything = json.loads(tussle("replay", bundle, "--json", "--all")[1])
    assert len(told["lines"]) < len(everything["lines"]) == len(record.events)
    assert (told["state"]["status"], told["verification"]["ok"]) == ("ended", True)


def test_replay_stops_at_an_event_and_shows_the_state_there(tussle, record, bundle):
    assert "hp 500 of 500, at [0, 0]" in tussle("replay", bundle, "--at", 5)[1]
    assert "hp 493 of 500" in tussle("replay", bundle, "--at", len(record.events))[1]
    assert tussle("replay", bundle, "--at", len(record.events) + 1)[0] == 2


def test_replay_tells_a_forgery_only_as_far_as_it_verifies(tussle, forged):
    status, out, err = tussle("replay", forged, "--json", "--all")
    assert (status, json.loads(out)["lines"][-1]["seq"]) == (1, 7)
    assert "fails verification at event 8" in err


def test_replay_decides_again_under_other_house_rules(tussle, bundle):
    assert "exactly the same" in tussle("replay", bundle, "--rules", "move_squares=9")[1]
    status, out, _ = tussle("replay", bundle, "--rules", "move_squares = 2")
    assert status == 0
    assert "refuse the command" in out
    for bad in ("move_squares", "speed=3", "move_squares=far"):
        assert tussle("replay", bundle, "--rules", bad)[0] == 2
    assert tussle("replay", bundle, "--rules", "move_squares=9", "--dice")[0] == 2


def test_replay_decides_again_with_other_content(tussle, save):
    ana = {"id": "ana", "sheet": {"health": 20}, "carry": {"pools": {"hp": 5}}}
    content = {"actions": {"drink": {"then": [{"heal": 6}]}}}
    fight = Fight({"ruleset": "opposed", "combatants": [ana], "content": content})
    fight.act("ana", "drink")
    fight.send({"action": "end"})
    bundle = save("fight.json", signed(fight.record))

    def replayed(text):
        return tussle("replay", bundle, "--content", save("new.yaml", text.encode()), "--json")

    assert json.loads(replayed(json.dumps(content))[1])["seq"] is None
    weaker = json.loads(replayed("content: {actions: {Drink: {then: [{heal: 2}]}}}")[1])
    assert weaker["redecided"]["events"][0]["data"]["left"] == {"hp": 7}
    for bad in ("", "actions: {drink: {then: [{apply: tipsy}]}}", "action: {}"):
        status, _, said = replayed(bad)
        assert status == 2 and "new.yaml" in said


def test_replay_fetches_a_url_with_the_token_that_it_is_given(tussle, record, monkeypatch):
    class Service(BaseHTTPRequestHandler):
        def do_GET(self):
            asked = self.path, self.headers["Authorization"]
            known = asked == ("/v1/encounters/duel/bundle", "Bearer secret")
            self.send_response(200 if known else 401)
            self.end_headers()
            self.wfile.write(signed(record) if known else b"{}")

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("TUSSLE_API_KEY", "secret")
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1/encounters/duel"
        given = [tussle("replay", url + end, "--token", "secret")[0] for end in ("", "/bundle")]
        status, _, err = tussle("replay", url)
        server.shutdown()
    assert (given, status) == ([0, 0], 2)
    assert "--token" in err
