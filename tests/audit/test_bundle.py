import json
from io import BytesIO
from itertools import chain, repeat
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.audit.forgeries import KEYRING, fault, signed
from tests.random_fights import random_fight
from tussle import limits
from tussle.audit.bundle import BundleReader, BundleWriter, write_bundle
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid, TooLarge


@pytest.fixture(scope="module")
def record():
    return random_fight("opposed", 1, commands=20).record


def in_pieces(pieces):
    pieces = iter(pieces)
    return SimpleNamespace(read=lambda size: next(pieces, b""))


def test_pages_of_any_size_make_the_same_file(record):
    writer, payloads = BundleWriter(record.state.id, KEYRING), record.payloads
    pages = [[], payloads[:1], [], payloads[1:9], payloads[9:], []]
    assert writer.start() + b"".join(map(writer.add, pages)) + writer.finish() == signed(record)


@pytest.mark.parametrize("size", [5, 64, 1001])
def test_the_stored_bytes_come_back_untouched_however_the_file_is_read(record, size):
    bundle = signed(record)
    reader = BundleReader(in_pieces(bundle[n : n + size] for n in range(0, len(bundle), size)))
    assert list(reader.payloads()) == record.payloads
    assert reader.seal().receipt.head == record.head.hex()


SAVED = {
    "with a final newline": lambda text: f"{text}\r\n".encode(),
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "by PowerShell": lambda text: f"{text}\r\n".encode("utf-16"),
    "indented, with CRLF": lambda text: (
        json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode()
    ),
    "with sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "with the events last": lambda t: json.dumps(dict(reversed(json.loads(t).items()))).encode(),
    "with escapes": lambda text: text.replace("/", r"\/").replace("=", r"\u003d").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_bundle_that_was_saved_again_gives_the_same_report(record, how):
    bundle = signed(record)
    report = verify_bundle(BytesIO(SAVED[how](bundle.decode())))
    assert report.ok
    assert report == verify_bundle(bundle)


def test_a_download_that_broke_off_fails_at_the_first_event_that_is_not_whole(record):
    bundle = signed(record)
    fifth = json.loads(bundle)["events"][4].encode()
    assert fault(bundle[: bundle.index(fifth) + 10]) == (5, "format")
    assert fault(bundle[:-10]) == (None, "format")


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\0\xff", b'{"code":"forbidden"}', b'{"events":[{"seq":1}]}', b"[" * 9999]
)
def test_another_kind_of_file_is_refused(data):
    with pytest.raises(Invalid, match="not a Tussle bundle"):
        verify_bundle(data)


def test_a_newer_format_asks_for_an_upgrade(record):
    with pytest.raises(Invalid, match=r"format 2\. Upgrade"):
        verify_bundle(signed(record).replace(b'"tussle_bundle":1', b'"tussle_bundle":2'))


def test_an_endless_event_or_envelope_is_refused(record):
    for start in (b'{"tussle_bundle":1,"events":["', signed(record)):
        with pytest.raises(TooLarge):
            verify_bundle(in_pieces(chain([start], repeat(b"A" * 2**18))))


@pytest.mark.parametrize("limit", ["BUNDLE_BYTES", "BUNDLE_COMMAND_BYTES", "BUNDLE_EVENT_BYTES"])
def test_a_bundle_past_a_limit_is_refused(record, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(TooLarge, match="100 bytes"):
        verify_bundle(signed(record))


FRAGMENTS = [b'{"tussle_bundle":1,', b'"events":[', b'"kQE="', b",", b"]", b"}", b"\xff\xfe", b'"']


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=8)))
def test_any_bytes_give_a_failure_or_a_refusal(pieces):
    for start in (b"", b"".join(FRAGMENTS[:2])):
        try:
            report = verify_bundle(start + b"".join(pieces))
        except Invalid:
            continue
        assert not report.ok


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_bundle_in_a_code_page_is_refused_and_not_called_a_forgery(record, sort_keys):
    bundle = json.loads(b"".join(write_bundle("Hélène", record.payloads, KEYRING)))
    text = json.dumps(bundle, indent=1, ensure_ascii=False, sort_keys=sort_keys)
    line = text[: text.index("Hélène")].count("\n") + 1
    with pytest.raises(Invalid, match=f"line {line}: save it as UTF-8"):
        verify_bundle(text.encode("cp1252"))
