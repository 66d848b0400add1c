"""The encounter index: one summary of each fight, for a moderator to find it by."""

import unicodedata
from collections.abc import Iterator

from tussle.events import facts
from tussle.events.codec import Event
from tussle.events.subscriptions import Projection
from tussle.projections.documents import Participant, Summary

ORIGINAL = "fork=no"
"""The term of every fight that is no copy of another."""


def term(field: str, value: str) -> str:
    """People search for names as they remember them, so letter case does not count."""
    return f"{field}={value.strip().casefold()}"


# These letters are not a letter and a mark in Unicode, but people type them as if they were.
_PLAIN = str.maketrans("øłđð\N{LATIN SMALL LETTER DOTLESS I}", "olddi")
_APOSTROPHES = dict.fromkeys(map(ord, "'`\u00b4\u2018\u2019\u02bc"))
_NAME_WORDS = 6


def plain_words(text: str) -> list[str]:
    """The words of a text without case, accents, apostrophes or punctuation."""
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
    kept = (each for each in letters.translate(_PLAIN) if not unicodedata.combining(each))
    return "".join(" " if unicodedata.category(each)[0] == "P" else each for each in kept).split()


def words_of(fight: Summary) -> set[str]:
    """Every word by which a complaint could name the fight."""
    found = set(plain_words(fight["id"]))
    for each in fight["combatants"]:
        found.update(plain_words(each["id"]), plain_words(each["name"])[:_NAME_WORDS])
    for label, value in fight["labels"].items():
        found.update(plain_words(label), plain_words(value)[:_NAME_WORDS])
    return found


class EncounterIndex(Projection[Summary]):
    name = "encounters"
    version = 2
    documents_since = 1
    types = frozenset({"created", "joined", "paused", "resumed", "note", "undone", "ended"})
    forks = True
    document = Summary

    def fold(self, document: Summary | None, encounter: str, event: Event) -> Summary | None:
        fact = event.fact
        if isinstance(fact, facts.Created):
            everyone = [_participant(each) for each in fact.combatants]
            origin = fact.forked_from.encounter if fact.forked_from else None
            return Summary(
                id=encounter,
                ruleset=fact.ruleset,
                created_at=event.at,
                combatants=everyone,
                labels=fact.labels,
                status="active",
                ended_at=None,
                winner=None,
                notes=0,
                forked_from=origin,
            )
        if document is None:
            return None
        match fact:
            case facts.Joined(combatant=new):
                document["combatants"] = [
                    each for each in document["combatants"] if each["id"] != new.id
                ]
                document["combatants"].append(_participant(new))
            case facts.Paused():
                document["status"] = "paused"
            case facts.Resumed():
                document["status"] = "active"
            case facts.Noted():
                document["notes"] += 1
                document["winner"] = None if fact.void else fact.winner or document["winner"]
            case facts.Undone(unjoined=gone):
                document["combatants"] = [
                    each for each in document["combatants"] if each["id"] not in gone
                ]
            case facts.Finished():
                document.update({"status": "ended", "ended_at": event.at, "winner": fact.winner})
        return document

    def terms(self, document: Summary) -> Iterator[str]:
        """`any` holds every name, each word of one, every label's value and the fight's id."""
        yield term("ruleset", document["ruleset"])
        yield term("status", document["status"])
        yield term("any", document["id"])
        for each in document["combatants"]:
            for name in (each["id"], each["name"], *each["name"].split()[:4]):
                yield term("combatant", name)
                yield term("any", name)
        for label, value in document["labels"].items():
            yield term("label", f"{label}:{value}")
            yield term("any", value)
        for word in words_of(document):
            yield term("word", word)
        if document["forked_from"] is None:
            yield ORIGINAL

    def order(self, document: Summary) -> int:
        return document["created_at"]


def _participant(entrant: facts.Entrant) -> Participant:
    return Participant(id=entrant.id, name=entrant.name, team=entrant.team)
