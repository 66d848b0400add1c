"""A strike with a technique or a weapon, two acrobatic ones, and training with a weapon."""

from dataclasses import replace

from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import LONG_MELEE, TECHNIQUES
from tussle.rulesets.d20.body.sheet import MELEE_KINDS, Sheet
from tussle.rulesets.d20.combat.damage import Hit

ON_A_BLOW = ("death_blow", "knockout", "critical_strike", "pull_punch")

UNARMED_STRIKE = Hit("strike", ("strike",), techniques=tuple(TECHNIQUES), riders=ON_A_BLOW)
STRIKE = replace(
    UNARMED_STRIKE,
    armed=True,
    steps_back=True,
    description="Hit someone with a hand, a foot or a weapon.",
)
CARTWHEEL = Hit(
    "cartwheel_attack",
    ("cartwheel_attack",),
    techniques=("knife_hand", "wheel_kick", "axe_kick"),
    riders=ON_A_BLOW,
    reach=LONG_MELEE,
    acrobatic=True,
    lands_in_melee=True,
    description="Cartwheel in from two squares away, and strike.",
)
HANDSTAND = Hit(
    "handstand_attack",
    ("handstand_attack",),
    techniques=("snap_kick", "axe_kick"),
    riders=ON_A_BLOW,
    acrobatic=True,
    defence_penalty=-2,
    description="Kick from a handstand, which is harder to defend against.",
)


def _check_advanced_attacks(entry: Entry, sheet: Sheet) -> None:
    entry.check_choices(sheet, "advanced_attacks", sheet.advanced_attacks)


def _check_katas(entry: Entry, sheet: Sheet) -> None:
    melee = [weapon.id for weapon in sheet.weapons if weapon.kind in MELEE_KINDS]
    for id in sheet.katas:
        if id not in melee:
            raise entry.broken(f'needs "{id}" among the blunt or edged `weapons`')
    entry.check_choices(sheet, "katas", sheet.kata_weapons)


RECORDS = (
    Entry("basic_attacks", 11),
    Entry("advanced_attack", 1, ("basic_attacks",), repeats=True, check=_check_advanced_attacks),
    Entry("weapon_kata", 50, repeats=True, check=_check_katas),
    Entry("strike", 49, rolled=True),
    *STRIKE.records(),
    Entry("cartwheel_attack", 16, one_of=("axe_kick", "knife_hand", "wheel_kick"), rolled=True),
    *CARTWHEEL.records(),
    Entry("handstand_attack", 32, one_of=("axe_kick", "snap_kick"), rolled=True),
    *HANDSTAND.records(),
)
