"""The search takes the words of a complaint."""

import pytest

from tests.services import KEY, checked, serving
from tests.setups import duel
from tussle.service.reading import word_search

DUEL = "3f2a9c1e-77b0"


@pytest.fixture(scope="module")
def site():
    with serving(api_key=KEY) as api:
        for id, match, names in (
            (DUEL, "4711", ("Zoë O’Hara", "Søren")),
            ("other", "47110", ("Zoe Quill", "D'Arcy")),
            ("third", "12", ("🐉", "Anna-Lena")),
        ):
            setup = duel(labels={"match": match})
            for who, name in zip(setup["combatants"], names, strict=True):
                who["name"] = name
            api.create(id, setup)
        yield api


def search(site, **query):
    return checked(site.get("/v1/encounters", params=query))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        *((text, {DUEL}) for text in ("match 4711", "match:4711", "#4711", "77B0", "2a9c")),
        *((text, {DUEL}) for text in ("soren vs. zoe", "O'Hara", "Hara", "so, in 2a9c")),
        ("Zoë", {DUEL, "other"}),
        ("D’Arcy", {"other"}),
        ("lena 🐉", {"third"}),
        ("in match 4711", {DUEL}),
        ("cheated", set()),
        ("?!", set()),
    ],
)
def test_a_fight_is_found_by_what_a_complaint_says(site, words, expected):
    assert {each["id"] for each in search(site, words=words)["encounters"]} == expected


@pytest.mark.parametrize(
    ("words", "ranked"),
    [
        ("Søren cheated Zoe", [DUEL, "other"]),
        ("zoe quil", ["other", DUEL]),
        ("Zoe and Lena", ["third", "other", DUEL]),
    ],
)
def test_the_most_words_come_first_and_then_the_rarest(site, words, ranked):
    assert [each["id"] for each in search(site, words=words)["encounters"]] == ranked


def test_the_older_parameter_still_takes_only_a_whole_value(site):
    assert search(site, q="2a9c")["encounters"] == search(site, q="#4711")["encounters"] == []


@pytest.mark.parametrize("scanned", [1, 5000])
def test_a_search_for_parts_of_words_gives_each_fight_once_over_its_pages(
    site, monkeypatch, scanned
):
    monkeypatch.setattr(word_search, "SCANNED", scanned)
    monkeypatch.setattr(word_search, "_PAGE", min(scanned, 100))
    found, cursor = [], {}
    while cursor is not None:
        page = search(site, words="471", limit=1, **cursor)
        assert len(page["encounters"]) <= 1
        found += [each["id"] for each in page["encounters"]]
        cursor = page["cursor"] and {"cursor": page["cursor"]}
    assert sorted(found) == [DUEL, "other"]
