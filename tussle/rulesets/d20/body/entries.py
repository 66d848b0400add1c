"""What a sheet needs in order to select an entry. Each manoeuvre declares its own."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from tussle.rules import (
    Combatant,
    Phrase,
    Reason,
    RuleRecord,
    glossary,
    reasons,
    title,
    titles,
    unknown,
)
from tussle.rulesets.d20.body.means import ADVANCED
from tussle.rulesets.d20.body.sheet import Sheet, sheet_of


@dataclass(frozen=True)
class Entry(RuleRecord):
    number: int | None = None
    """Its place in the list of fifty."""
    requires: tuple[str, ...] = ()
    level: int = 1
    one_of: tuple[str, ...] = ()
    """Advanced attacks, of which the sheet needs one."""
    per_levels: int = 0
    """It can be selected once for each so many levels."""
    repeats: bool = False
    """It can be selected several times, within a limit that `check` keeps."""
    rolled: bool = False
    """It has a roll of its own, which can have a bonus and be improved."""
    check: Callable[["Entry", Sheet], None] | None = None
    """Raises `broken` for anything else that is wrong with a sheet, selected or not."""

    def phrases(self) -> tuple[Phrase, ...]:
        improved = glossary(f"improved_{self.name}") if self.rolled else ()
        return *glossary(self.name), *titles(self.name), *improved

    def broken(self, problem: str) -> ValueError:
        number = f", entry {self.number}" if self.number else ""
        return ValueError(f"{title(self.name)} (`{self.name}`{number}) {problem}")

    def check_choices(self, sheet: Sheet, field: str, chosen: tuple[str, ...]) -> None:
        if len(set(chosen)) < len(chosen):
            raise self.broken(f"gives a different choice each time, and `{field}` repeats one")
        self.check_count(sheet, field, len(chosen))

    def check_count(self, sheet: Sheet, field: str, chosen: int) -> None:
        """The choices imply the entry, so a sheet need not count it. It may have some to spare."""
        if (times := sheet.actions.get(self.name, chosen)) < chosen:
            raise self.broken(f"counts {times} in `actions`, but `{field}` accounts for {chosen}")


IMPROVE = Entry("improve_combat_action", 34, repeats=True)
_LEVELS_PER_IMPROVEMENT = 3


def unknown_to(who: Combatant, name: str) -> Reason | None:
    return None if name in sheet_of(who).known else reasons.DOES_NOT_KNOW(who=who, action=name)


def check(entries: Mapping[str, Entry], saves: Collection[str], sheet: Sheet) -> None:
    """Raises ValueError, naming the entry, if the sheet breaks a requirement or a limit."""
    _check_names("actions", sheet.actions, entries, "entry")
    _check_names("advanced_attacks", sheet.advanced_attacks, ADVANCED, "advanced attack")
    _check_names("improved", sheet.improved, entries, "entry")
    for name in sheet.bonuses:
        if name in entries and not entries[name].rolled:
            raise entries[name].broken("has no roll of its own, so it cannot be in `bonuses`")
    rolled = [name for name, entry in entries.items() if entry.rolled]
    _check_names("bonuses", sheet.bonuses, (*rolled, *saves, "initiative"), "roll")
    for name, times in sheet.known.items():
        _check_entry(sheet, entries[name], times)
    for entry in entries.values():
        if entry.check:
            entry.check(entry, sheet)
    _check_improvements(entries, sheet)


def _times(count: int) -> str:
    return {0: "not at all", 1: "once", 2: "twice"}.get(count, f"{count} times")


def _check_names(field: str, given: Collection[str], known: Collection[str], kind: str) -> None:
    for name in given:
        if name not in known:
            raise ValueError(unknown(field, name, known, kind).detail)


def _check_entry(sheet: Sheet, entry: Entry, times: int) -> None:
    if sheet.level < entry.level:
        raise entry.broken(f"requires level {entry.level}")
    for required in entry.requires:
        if required not in sheet.known:
            raise entry.broken(f"requires {title(required)} (`{required}`)")
    if entry.one_of and not any(attack in sheet.advanced_attacks for attack in entry.one_of):
        raise entry.broken(f"requires {' or '.join(entry.one_of)} in `advanced_attacks`")
    if entry.per_levels:
        if times > (most := sheet.level // entry.per_levels):
            limit = f"once for every {entry.per_levels} levels"
            raise entry.broken(f"can be selected {limit}, so {_times(most)} at this level")
    elif times > 1 and not entry.repeats:
        raise entry.broken("can be selected only once")


def _check_improvements(entries: Mapping[str, Entry], sheet: Sheet) -> None:
    most = sheet.level // _LEVELS_PER_IMPROVEMENT
    for name, times in sheet.improved.items():
        if not entries[name].rolled:
            raise IMPROVE.broken(f"cannot improve `{name}`, which has no roll to add to")
        if name not in sheet.known:
            raise IMPROVE.broken(f"cannot improve `{name}`, which is not in `actions`")
        if times > most:
            limit = f"once for every {_LEVELS_PER_IMPROVEMENT} levels"
            raise IMPROVE.broken(f"can improve `{name}` {limit}, so {_times(most)} at this level")
    IMPROVE.check_count(sheet, "improved", sum(sheet.improved.values()))
