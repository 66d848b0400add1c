"""The tables of offence: what one hits with, the ways to attack, and what can ride on a hit."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tussle.projections.state import Item
from tussle.statemachine.dice import Dice

GRAPPLING, MELEE, LONG_MELEE = 0, 1, 2
D4, D6, D8, D20, D100 = (Dice(1, sides) for sides in (4, 6, 8, 20, 100))

CAUGHT_ARROW = "caught_arrow"
BOTH_WEAPONS = "both_weapons"
LIMB_OF = {f"{side}_{limb}": limb for limb in ("arm", "leg") for side in ("left", "right")}
OFF_ARM = "left_arm"


class Means(NamedTuple):
    """What an attack is made with: an unarmed technique, a weapon, or the whole body."""

    name: str
    dice: tuple[Dice, ...] = ()
    limb: str | None = "arm"
    hands: int = 1
    nearest: int = GRAPPLING
    farthest: int = MELEE
    kind: str = "blunt"
    sharp: bool = False
    items: tuple[Item, ...] = ()
    parryable: bool = False
    """Whether it is a shot that can be parried all the same."""

    @property
    def ranged(self) -> bool:
        return self.kind not in ("blunt", "edged")

    @property
    def shot(self) -> bool:
        return self.kind in ("arrow", "bullet", "energy")


def _by_name(*techniques: Means) -> dict[str, Means]:
    return {technique.name: technique for technique in techniques}


BASIC = _by_name(
    Means("punch", (D4,)),
    Means("elbow", (D6,), farthest=GRAPPLING),
    Means("knee", (D6,), "leg", 0, farthest=GRAPPLING),
    Means("kick", (D6,), "leg", 0, nearest=MELEE),
)
ADVANCED = _by_name(
    Means("backhand", (D6,)),
    Means("knife_hand", (D6,)),
    Means("palm_strike", (D6,)),
    Means("snap_kick", (D6,), "leg", 0),
    Means("crescent_kick", (Dice(1, 10),), "leg", 0, nearest=MELEE),
    Means("wheel_kick", (Dice(1, 10),), "leg", 0, nearest=MELEE),
    Means("axe_kick", (Dice(2, 6),), "leg", 0, nearest=MELEE),
)
TECHNIQUES = BASIC | ADVANCED


@dataclass(frozen=True, slots=True, eq=False)
class Rider:
    """An extra effect of a hit. An entry selected n times sets it off on a natural 21 - n."""

    name: str
    declared: bool = False
    undeclared: str | None = None
    """The entry whose natural roll sets it off without a declaration."""
    from_behind: str | None = None
    always: str | None = None
    melee_only: bool = False
    alone: bool = False
    """No other rider joins it."""
    drops_bonus: bool = False
    dice_times: int = 1
    damage_times: int = 1


CRITICAL = Rider(
    "critical_strike",
    undeclared="critical_strike",
    from_behind="critical_strike_behind",
    dice_times=2,
)
CRITICAL_THROW = Rider("critical_throw", undeclared="critical_throw", damage_times=3)
DEATH_BLOW = Rider(
    "death_blow",
    declared=True,
    always="automatic_death_blow",
    melee_only=True,
    alone=True,
    drops_bonus=True,
    damage_times=3,
)
KNOCKOUT = Rider(
    "knockout",
    declared=True,
    undeclared="automatic_knockout",
    from_behind="knockout_behind",
    melee_only=True,
    drops_bonus=True,
)
PULL_PUNCH = Rider("pull_punch", declared=True, melee_only=True, alone=True, drops_bonus=True)
PIN = Rider("pin", declared=True)

DECLARED = {rider.name: rider for rider in (DEATH_BLOW, KNOCKOUT, PULL_PUNCH, PIN)}
PULLED_ON = 11


@dataclass(frozen=True, slots=True, eq=False)
class Attack:
    name: str
    bonuses: tuple[str, ...]
    means: Means | None = None
    """None where the attacker chooses one of `techniques`, or a weapon if it is `armed`."""
    techniques: tuple[str, ...] = ()
    armed: bool = False
    riders: tuple[Rider, ...] = ()
    needs: int = 5
    cost: int = 1
    reach: int | None = None
    """How far it carries the blow, in place of the reach of its means."""
    acrobatic: bool = False
    lands_in_melee: bool = False
    parried: bool = True
    knocks_down: bool = False
    bonus_halves: int = 2
    """How much of the damage bonus it adds, in halves."""
    extra_damage: int = 0
    defence_penalty: int = 0
    only_free_defences: bool = False
    critical: bool = False
    grip: str | None = None
    """The trigger of the hold that it takes."""
    parts: tuple[str, ...] = ()
    """The first is the default."""
    sided: bool = False
    """Whether a limb can also be named with its side."""

    @property
    def bodily(self) -> bool:
        """Whether it takes the attacker into the target's square."""
        return self.grip is not None and self.grip != "entangle"

    def techniques_among(self, advanced: tuple[str, ...]) -> list[str]:
        """Those that are open to someone who knows these advanced attacks."""
        return [name for name in self.techniques if name in BASIC or name in advanced]


_ON_A_BLOW = (DEATH_BLOW, KNOCKOUT, CRITICAL, PULL_PUNCH)
_ONE_HAND = Means("hand")
_BOTH_HANDS = Means("hands", hands=2)

STRIKE = Attack("strike", ("strike",), None, tuple(TECHNIQUES), armed=True, riders=_ON_A_BLOW)
LEAP = replace(
    STRIKE,
    name="leap_attack",
    cost=3,
    reach=LONG_MELEE,
    acrobatic=True,
    lands_in_melee=True,
    extra_damage=3,
)
BACK_FLIP_ATTACK = Attack(
    "back_flip_attack",
    ("back_flip", "back_flip_attack"),
    techniques=("snap_kick", "backhand", "axe_kick"),
    riders=_ON_A_BLOW,
    reach=LONG_MELEE,
    acrobatic=True,
)
CARTWHEEL = Attack(
    "cartwheel_attack",
    ("cartwheel_attack",),
    techniques=("knife_hand", "wheel_kick", "axe_kick"),
    riders=_ON_A_BLOW,
    reach=LONG_MELEE,
    acrobatic=True,
    lands_in_melee=True,
)
HANDSTAND = Attack(
    "handstand_attack",
    ("handstand_attack",),
    techniques=("snap_kick", "axe_kick"),
    riders=_ON_A_BLOW,
    acrobatic=True,
    defence_penalty=-2,
)
TACKLE = Attack(
    "tackle",
    ("tackle",),
    Means("body", (D4,), None, 0),
    riders=(CRITICAL, PULL_PUNCH, PIN),
    parried=False,
    knocks_down=True,
    bonus_halves=1,
)
THROW = Attack(
    "throw",
    ("throw",),
    Means("hands", (D6,), hands=2),
    riders=(CRITICAL_THROW, PULL_PUNCH),
    parried=False,
    knocks_down=True,
    bonus_halves=1,
)
PARALYSIS = Attack("paralysis", ("paralysis",), _ONE_HAND, needs=14)
DISARM = Attack("disarm", ("disarm",), _ONE_HAND, parts=("arm",), sided=True)
ENTANGLE = Attack(
    "entangle", ("entangle",), _ONE_HAND, grip="entangle", parts=("arm", "leg"), sided=True
)
GRAB = Attack("grab", ("grab", "strike"), _ONE_HAND, grip="grab")
GRAB_KICK = replace(GRAB, name="grab_kick", riders=(PULL_PUNCH,))
HOLD = Attack("hold", ("hold",), _BOTH_HANDS, grip="hold", parts=("body", "arm", "leg", "neck"))
JOINT_LOCK = Attack(
    "joint_lock", ("joint_lock",), _BOTH_HANDS, grip="lock", parts=("wrist", "finger", "elbow")
)
CHOKE = Attack("choke", ("choke", "strike"), _BOTH_HANDS, grip="choke")
CRUSH = Attack("crush", ("crush", "strike"), _BOTH_HANDS, grip="crush")

ATTACKS = (
    *(STRIKE, LEAP, BACK_FLIP_ATTACK, CARTWHEEL, HANDSTAND, TACKLE, THROW, PARALYSIS),
    *(DISARM, ENTANGLE, GRAB, GRAB_KICK, HOLD, JOINT_LOCK, CHOKE, CRUSH),
)

# These are never commands: each is the second half of another action.
_UNARMED = replace(STRIKE, armed=False)
KICK_AFTER_GRAB = replace(
    _UNARMED, name="grab_kick", techniques=("snap_kick",), defence_penalty=-5, critical=True
)
DROP_KICK = replace(_UNARMED, name="drop_kick", techniques=("snap_kick", "crescent_kick"))
TURNING_KICK = replace(_UNARMED, name="reverse_turning_kick", techniques=("snap_kick",))
HAND_ATTACK = replace(
    _UNARMED,
    name="parry_hand_attack",
    techniques=("backhand", "knife_hand", "palm_strike"),
    defence_penalty=-3,
)
POWER_BLOCK = replace(TACKLE, name="parry_power_block", only_free_defences=True)
SIMULTANEOUS = replace(STRIKE, name="simultaneous_attack")
THROWN_BODY = Attack(
    "thrown_body",
    ("strike",),
    Means("body", (D4,), None, 0, kind="body"),
    knocks_down=True,
    bonus_halves=0,
)
