"""Sealed text: the words in a fact that are for staff alone, and never for a player.

A hash chain cannot be redacted. So `codec` chains such a fact with stand-ins and a salted digest,
and keeps the text beside it.
"""

from msgspec.structs import replace

from tussle.events.facts import Commanded, Created, Deferred, Dropped, Fact, Noted, Resulted

Text = dict[str, str | dict[str, str]]
"""The values of a fact's sealed fields, by name."""

_LABELS: Text = {"labels": {}}
# A note must have both, and the rules are checked on a bundle that lacks them.
_SIGNED: Text = {"author": "(sealed)", "reason": "(sealed)"}

STAND_INS: dict[type[Fact], Text] = {
    Created: _LABELS,
    Resulted: _LABELS,
    Noted: _SIGNED,
    Commanded: _SIGNED,
    Deferred: _SIGNED,
    Dropped: _SIGNED,
}
"""The fields that are sealed, and what stands in for each. They may be in the fact's `command`."""


def text_of(fact: Fact) -> Text:
    """Empty if it has none, or is `public`."""
    if (fields := STAND_INS.get(type(fact))) is None:
        return {}
    holder = getattr(fact, "command", fact)
    text = {}
    for name in fields:
        if value := getattr(holder, name):
            text[name] = value
    return {} if text and getattr(holder, "public", False) else text


def with_text(fact: Fact, text: Text) -> Fact:
    if command := getattr(fact, "command", None):
        return replace(fact, command=replace(command, **text))
    return replace(fact, **text)


def without_text(fact: Fact) -> Fact:
    return with_text(fact, {name: STAND_INS[type(fact)][name] for name in text_of(fact)})


def with_labels(fact: Fact, labels: dict[str, str]) -> Fact:
    """A result as the rules give it, for a bundle that lacks the sealed text.

    A fight that began before labels were sealed still shows them in its first event.
    """
    return replace(fact, labels=labels) if isinstance(fact, Resulted) else fact
