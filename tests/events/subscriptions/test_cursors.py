from base64 import urlsafe_b64encode
from zlib import crc32

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussle.errors import Invalid
from tussle.events.subscriptions.cursors import Cursor, Place

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
places = st.builds(Place, st.integers(0, 10**14), st.integers(0, 2**32))
cursors = st.builds(Cursor, st.lists(places, min_size=4, max_size=4), st.integers(0, 3))


@quick
@given(cursors)
def test_a_cursor_reads_back_as_it_was_written(cursor):
    assert Cursor.decode(cursor.encode(), 4) == cursor


@quick
@given(cursors, st.integers(0, 200), st.integers(0, 3), st.text(max_size=2))
def test_an_edited_cursor_is_invalid(cursor, at, cut, typed):
    text = cursor.encode()
    at %= len(text) + 1
    if (edited := text[:at] + typed + text[at + cut :]) != text:
        with pytest.raises(Invalid):
            Cursor.decode(edited, 4)


@quick
@given(st.text())
def test_any_other_text_is_invalid(text):
    with pytest.raises(Invalid):
        Cursor.decode(text, 4)


@pytest.mark.parametrize(
    "numbers",
    [[], [0], [0, 1], [1, 0, 1], [0, -1, 1], [0, 2**63, 1], [0, 1.5, 1], [0, 0, 1, 0, 1], "text"],
)
def test_a_right_checksum_does_not_excuse_wrong_contents(numbers):
    body = b"\1" + msgpack.packb(numbers)
    with pytest.raises(Invalid):
        Cursor.decode(urlsafe_b64encode(body + crc32(body).to_bytes(4)).decode().rstrip("="), 1)
