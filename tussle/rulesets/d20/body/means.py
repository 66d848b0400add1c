"""What an attack is made with: an unarmed technique, a weapon, or the whole body."""

from typing import NamedTuple

from tussle.rules import AND, ITEM, Combatant, Dice, Encounter, Item, Reason, Why, glossary, joined
from tussle.rulesets.d20.body.sheet import sheet_of, weapon_of

GRAPPLING, MELEE, LONG_MELEE = 0, 1, 2
D4, D6, D8, D20, D100 = (Dice(1, sides) for sides in (4, 6, 8, 20, 100))

CAUGHT_ARROW = "caught_arrow"
BOTH_WEAPONS = "both_weapons"
LIMB_OF = {f"{side}_{limb}": limb for limb in ("arm", "leg") for side in ("left", "right")}
LEADING_ARM = "right_arm"


class Means(NamedTuple):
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
    def told(self) -> object:
        """What it is, as a parameter of a message."""
        return joined(AND, [ITEM(id=item.id) for item in self.items] or [self.name])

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

ONE_HAND = Means("hand")
BOTH_HANDS = Means("hands", hands=2)
_WORDS = glossary(ONE_HAND.name, BOTH_HANDS.name, CAUGHT_ARROW)


def weapon_means(state: Encounter, item: Item) -> Means | None:
    if (weapon := weapon_of(state, item)) is None:
        return None
    return Means(
        weapon.id,
        (Dice.parse(weapon.damage),),
        "arm",
        weapon.hands,
        weapon.nearest,
        weapon.farthest,
        weapon.kind,
        weapon.sharp or weapon.kind == "edged",
        (item,),
        weapon.parryable,
    )


def pair_of(state: Encounter, who: Combatant) -> list[Means]:
    """The two one-handed melee weapons of someone who fights with paired weapons, or none."""
    if not sheet_of(who).paired_weapons:
        return []
    in_hand = [weapon_means(state, item) for item in who.holding]
    pair = [means for means in in_hand if means and means.hands == 1 and not means.ranged][:2]
    return pair if len(pair) == 2 else []


_NO_PAIR = Why(
    "no_paired_weapons", "{who} needs `paired_weapons` and a one-handed melee weapon in each hand."
)


def both_weapons(state: Encounter, who: Combatant) -> Means | Reason:
    if not (pair := pair_of(state, who)):
        return _NO_PAIR(who=who)
    first, second = pair
    return first._replace(
        name=f"{first.name} and {second.name}",
        dice=first.dice + second.dice,
        hands=2,
        nearest=max(first.nearest, second.nearest),
        farthest=min(first.farthest, second.farthest),
        sharp=first.sharp or second.sharp,
        items=first.items + second.items,
    )
