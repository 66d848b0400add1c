"""A combatant's options as short lists, with the long runs of variants folded away."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tussle.projections.documents import OptionDocument
from tussle.projections.phrases import describe_command

SHORT = 12
_FIELDS = ("action", "target", "attack", "weapon", "using", "skill", "pace", "part", "declare")


class Entry(NamedTuple):
    """One option, or several that have what `label` says in common."""

    label: str
    options: list[OptionDocument]

    @property
    def remark(self) -> str:
        chances = sorted(known["chance"] for each in self.options if (known := each.get("odds")))
        odds = " to ".join(dict.fromkeys(map(_percent, chances[:1] + chances[-1:])))
        if len(self.options) > 1:
            return ", ".join(filter(None, (f"{len(self.options)} ways", odds)))
        cost = self.options[0].get("cost", 1)
        price = "" if cost == 1 else f"{cost} actions" if cost else "free"
        return ", ".join(filter(None, (odds, price)))


def entries(options: Sequence[OptionDocument], name: Callable[[str], str]) -> list[Entry]:
    """A long list is grouped by the first field in which its options differ."""
    if len(options) > SHORT:
        for field in _FIELDS:
            groups: dict[Any, list[OptionDocument]] = {}
            for option in options:
                groups.setdefault(option["command"].get(field), []).append(option)
            if len(groups) > 1:
                return [_entry(group, name) for group in groups.values()]
    return [_entry([option], name) for option in options]


def _entry(options: list[OptionDocument], name: Callable[[str], str]) -> Entry:
    first, *others = (option["command"] for option in options)
    shared = {
        key: value for key, value in first.items() if all(o.get(key) == value for o in others)
    }
    return Entry(describe_command(shared, name) + ("..." if others else ""), options)


def _percent(chance: float) -> str:
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"
