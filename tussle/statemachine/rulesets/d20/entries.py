"""The fifty entries, with what a sheet needs in order to select each."""

from collections.abc import Collection
from dataclasses import dataclass

from tussle.events.validation import unknown
from tussle.statemachine.rulesets.d20.attacks import ADVANCED, CAUGHT_ARROW
from tussle.statemachine.rulesets.d20.sheet import MELEE_KINDS, Sheet


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    requires: tuple[str, ...] = ()
    level: int = 1
    one_of: tuple[str, ...] = ()
    """Advanced attacks, of which the sheet needs one."""
    per_levels: int = 0
    """It can be selected once for each so many levels."""
    repeats: bool = False
    """It can be selected several times, within a limit that has a check of its own."""
    rolled: bool = False
    """It has a roll of its own, which can have a bonus and be improved."""


_IN_ORDER = (
    Entry("advanced_attack", ("basic_attacks",), repeats=True),
    Entry("automatic_throw", ("throw",), 10, rolled=True),
    Entry("automatic_death_blow", ("death_blow",), 15),
    Entry("automatic_dodge", ("dodge", "multiple_dodge"), 12, rolled=True),
    Entry("automatic_hold", ("hold",), 8, rolled=True),
    Entry("automatic_joint_lock", ("joint_lock",), 10, rolled=True),
    Entry("automatic_knockout", ("knockout",), 5, repeats=True),
    Entry("automatic_parry", ("parry",), rolled=True),
    Entry("back_flip", ("dodge",), rolled=True),
    Entry(
        "back_flip_attack",
        ("back_flip",),
        one_of=("axe_kick", "backhand", "snap_kick"),
        rolled=True,
    ),
    Entry("basic_attacks"),
    Entry("tackle", rolled=True),
    Entry("throw", rolled=True),
    Entry("critical_throw", ("throw",), per_levels=3),
    Entry("break_fall", ("roll_with_impact",), rolled=True),
    Entry("cartwheel_attack", one_of=("axe_kick", "knife_hand", "wheel_kick"), rolled=True),
    Entry("choke", rolled=True),
    Entry("circular_parry", ("parry",), 4, rolled=True),
    Entry("drop_kick", ("dodge",), 4, one_of=("snap_kick", "crescent_kick")),
    Entry("grab_kick", ("grab",), 6, one_of=("snap_kick",)),
    Entry("parry_hand_attack", ("parry",), 4, one_of=("backhand", "knife_hand", "palm_strike")),
    Entry("parry_power_block", ("tackle", "parry"), 6),
    Entry("reverse_turning_kick", ("dodge",), 6, one_of=("snap_kick",)),
    Entry("critical_strike", per_levels=3),
    Entry("critical_strike_behind", ("critical_strike",), 6),
    Entry("crush", rolled=True),
    Entry("death_blow", level=8, per_levels=5),
    Entry("disarm", rolled=True),
    Entry("dodge", rolled=True),
    Entry("entangle", rolled=True),
    Entry("grab", rolled=True),
    Entry("handstand_attack", one_of=("axe_kick", "snap_kick"), rolled=True),
    Entry("hold", level=4, rolled=True),
    Entry("improve_combat_action", repeats=True),
    Entry("joint_lock", ("hold",), rolled=True),
    Entry("knockout", per_levels=2),
    Entry("knockout_behind", ("knockout",), 6),
    Entry("leap_attack", level=4),
    Entry("maintain_balance", rolled=True),
    Entry("move"),
    Entry("multiple_dodge", ("dodge",), 6, rolled=True),
    Entry("paralysis", rolled=True),
    Entry("parry", rolled=True),
    Entry("pin", ("tackle",), per_levels=3),
    Entry("pull_punch", rolled=True),
    Entry("roll_with_impact", rolled=True),
    Entry("simultaneous_attack"),
    Entry("somersault", ("dodge",), rolled=True),
    Entry("strike", rolled=True),
    Entry("weapon_kata", repeats=True),
)

ENTRIES = {entry.name: entry for entry in _IN_ORDER}
NUMBERS = {name: number for number, name in enumerate(ENTRIES, start=1)}

_BONUSES = (*(entry.name for entry in _IN_ORDER if entry.rolled), "save_vs_pain", "initiative")
_DEATH_BLOWS_FOR_17 = 4
_LEVELS_PER_IMPROVEMENT = 3


def title(name: str) -> str:
    return name.replace("_", " ").title()


def check(sheet: Sheet) -> None:
    """Raises ValueError, naming the entry, if the sheet breaks a requirement or a limit."""
    _check_names("actions", sheet.actions, ENTRIES, "entry")
    _check_names("advanced_attacks", sheet.advanced_attacks, ADVANCED, "advanced attack")
    _check_names("improved", sheet.improved, ENTRIES, "entry")
    for name in sheet.bonuses:
        if name in ENTRIES and name not in _BONUSES:
            raise _broken(name, "has no roll of its own, so it cannot be in `bonuses`")
    _check_names("bonuses", sheet.bonuses, _BONUSES, "roll")
    for name, times in sheet.known.items():
        _check_entry(sheet, ENTRIES[name], times)
    _check_automatic_forms(sheet.known)
    _check_choices(sheet, "advanced_attack", "advanced_attacks", sheet.advanced_attacks)
    _check_improvements(sheet)
    _check_weapons(sheet)


def _broken(name: str, problem: str) -> ValueError:
    return ValueError(f"{title(name)} (`{name}`, entry {NUMBERS[name]}) {problem}")


def _times(count: int) -> str:
    return {0: "not at all", 1: "once", 2: "twice"}.get(count, f"{count} times")


def _check_names(field: str, given: Collection[str], known: Collection[str], kind: str) -> None:
    for name in given:
        if name not in known:
            raise ValueError(unknown(field, name, known, kind).detail)


def _check_entry(sheet: Sheet, entry: Entry, times: int) -> None:
    name = entry.name
    if sheet.level < entry.level:
        raise _broken(name, f"requires level {entry.level}")
    for required in entry.requires:
        if required not in sheet.known:
            raise _broken(name, f"requires {title(required)} (`{required}`)")
    if entry.one_of and not any(attack in sheet.advanced_attacks for attack in entry.one_of):
        raise _broken(name, f"requires {' or '.join(entry.one_of)} in `advanced_attacks`")
    if entry.per_levels:
        if times > (most := sheet.level // entry.per_levels):
            limit = f"once for every {entry.per_levels} levels"
            raise _broken(name, f"can be selected {limit}, so {_times(most)} at this level")
    elif times > 1 and not entry.repeats:
        raise _broken(name, "can be selected only once")


def _check_automatic_forms(known: dict[str, int]) -> None:
    if "automatic_death_blow" in known and known["death_blow"] < _DEATH_BLOWS_FOR_17:
        needed = f"`death_blow` selected {_DEATH_BLOWS_FOR_17} times"
        raise _broken("automatic_death_blow", f"requires a Death Blow on 17 to 20: {needed}")
    if known.get("automatic_knockout", 0) > known.get("knockout", 0):
        raise _broken("automatic_knockout", "cannot be selected more often than `knockout`")


def _check_choices(sheet: Sheet, name: str, field: str, chosen: tuple[str, ...]) -> None:
    if len(set(chosen)) < len(chosen):
        raise _broken(name, f"gives a different choice each time, and `{field}` repeats one")
    _check_count(sheet, name, field, len(chosen))


def _check_count(sheet: Sheet, name: str, field: str, chosen: int) -> None:
    """The choices imply the entry, so a sheet need not count it. A count may have some to spare."""
    if (times := sheet.actions.get(name, chosen)) < chosen:
        raise _broken(name, f"counts {times} in `actions`, but `{field}` accounts for {chosen}")


def _check_improvements(sheet: Sheet) -> None:
    improve, most = "improve_combat_action", sheet.level // _LEVELS_PER_IMPROVEMENT
    for name, times in sheet.improved.items():
        if not ENTRIES[name].rolled:
            raise _broken(improve, f"cannot improve `{name}`, which has no roll to add to")
        if name not in sheet.known:
            raise _broken(improve, f"cannot improve `{name}`, which is not in `actions`")
        if times > most:
            limit = f"once for every {_LEVELS_PER_IMPROVEMENT} levels"
            raise _broken(improve, f"can improve `{name}` {limit}, so {_times(most)} at this level")
    _check_count(sheet, improve, "improved", sum(sheet.improved.values()))


def _check_weapons(sheet: Sheet) -> None:
    melee = [weapon.id for weapon in sheet.weapons if weapon.kind in MELEE_KINDS]
    for id in sheet.katas:
        if id not in melee:
            raise _broken("weapon_kata", f'needs "{id}" among the blunt or edged `weapons`')
    _check_choices(sheet, "weapon_kata", "katas", sheet.kata_weapons)
    if any(weapon.id == CAUGHT_ARROW for weapon in sheet.weapons):
        raise ValueError(f'The rules use the name "{CAUGHT_ARROW}". Give the weapon another id')
