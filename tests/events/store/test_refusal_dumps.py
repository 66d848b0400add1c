import pytest

from tests.events.store.fights import Fight
from tussle.events.store.refusals import LOST, undump


async def test_a_dump_gives_back_equal_records_once_however_often_it_is_restored(store):
    for id in "alley", "copy":
        await Fight(store, id).add()
    assert await store.refusals.dump("alley") == b""
    for record in b"no", b"no", b"never":
        await store.refusals.add("alley", record)
    dumped = await store.refusals.dump("alley")
    for _ in range(2):
        await store.refusals.restore("copy", dumped)
    assert await store.refusals.list("copy") == undump(dumped) == [b"no", b"no", b"never"]


@pytest.mark.parametrize("dumped", [None, b"\x93\xc4"])
def test_a_missing_or_damaged_dump_does_not_pass_for_an_empty_one(dumped):
    assert (undump(dumped), undump(b"")) == ([LOST], [])
