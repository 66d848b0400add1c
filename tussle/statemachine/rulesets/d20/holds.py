"""The hold machine, and what each kind of hold means for the two who are in it."""

from dataclasses import dataclass, replace

from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine.dice import Dice
from tussle.statemachine.rulesets.d20.attacks import D4, D6, D8, LIMB_OF, OFF_ARM
from tussle.statemachine.rulesets.d20.sheet import weapon_of
from tussle.statemachine.table import Row, Table

_ANY = ("grappled", "held", "locked", "choked", "crushed", "entangled")

HOLDS = Table(
    "hold",
    Row("grab", "free", "grappled"),
    Row("hold", "free", "held"),
    Row("pin", "free", "held"),
    Row("lock", "free", "locked"),
    Row("choke", ("free", "held"), "choked"),
    Row("crush", "free", "crushed"),
    Row("entangle", "free", "entangled"),
    Row("lose_weapon", "entangled", "free"),
    Row("escape", _ANY, "free"),
    Row("release", _ANY, "free"),
    resting="free",
)

# The part of a hold on an entangled weapon, whose id is the hold's `using`.
WEAPON = "weapon"
PARTS = ("arm", "leg", "body", "neck", "finger", "wrist", "elbow", WEAPON, *LIMB_OF)
ESCAPES = ("ps", "pp", "escape_artist")

# A neck hold carries this as `using`, so that a choke made from it is still known to be a hold.
NECK_HOLD = "neck_hold"
ON_THE_GROUND = "ground"

_EVERYTHING = frozenset({"attack", "defend", "deflect", "rise"})
_NOTHING: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    """What a hold does to one of the two. Nobody on either side of any hold can move."""

    forbids: frozenset[str] = _NOTHING
    offence: int = 0
    """Added to attacks on the other party."""
    defence: int = 0
    close: bool = False
    """Only what works at grappling range can be used."""
    hands: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Grip:
    name: str
    holder: Side
    held: Side
    escapes: tuple[str, ...]
    follow_up: str | None = None
    """The one attack that the holder may still make, on the one held."""
    to_take: int = 0
    breaks: Dice | None = None
    pain: int = 0
    breaks_grasp: bool = False
    squeeze: Dice | None = None


_STILL = Side(_EVERYTHING)
_BUSY = Side(_EVERYTHING, hands=2)
_ONE_HANDED = Side(frozenset({"deflect"}), offence=2, defence=-4, hands=1)
_GRAPPLER = Side(offence=3, defence=-4, close=True)
_TANGLED = Side(offence=2, defence=-2)
_BY_PS, _BY_PP = ("ps", "escape_artist"), ("pp", "escape_artist")

GRAPPLE = Grip("grapple", _GRAPPLER, _GRAPPLER, _BY_PS)
ENTANGLEMENT = Grip("entanglement", _TANGLED, _TANGLED, _BY_PS)
CRUSHING = Grip("crush", _BUSY, _STILL, _BY_PS, squeeze=D4)
CHOKING = Grip(
    "choke",
    Side(frozenset({"attack", "rise"}), hands=2),
    Side(offence=4, close=True),
    ESCAPES,
    squeeze=D6,
)
HELD_CHOKING = replace(CHOKING, name="neck_hold", holder=_BUSY, held=_STILL)
HOLDS_BY_PART = {
    "arm": Grip("arm_hold", _BUSY, _STILL, _BY_PP, follow_up="disarm"),
    "leg": Grip("leg_hold", _BUSY, _STILL, _BY_PP),
    "body": Grip("body_hold", _BUSY, _STILL, _BY_PP),
    "neck": Grip("neck_hold", _BUSY, _STILL, _BY_PP, follow_up="choke"),
}
LOCKS = {
    "finger": Grip("finger_lock", _ONE_HANDED, _STILL, _BY_PP, to_take=2, breaks=D4),
    "wrist": Grip("wrist_lock", _ONE_HANDED, _STILL, _BY_PP, breaks=D6, breaks_grasp=True),
    "elbow": Grip("elbow_lock", _BUSY, _STILL, _BY_PP, breaks=D8, pain=-4, breaks_grasp=True),
}
_BY_STATE = {"grappled": GRAPPLE, "entangled": ENTANGLEMENT, "crushed": CRUSHING}


def grip_of(hold: Hold) -> Grip:
    if hold.state == "held":
        return HOLDS_BY_PART[hold.part]
    if hold.state == "locked":
        return LOCKS[hold.part]
    if hold.state == "choked":
        return HELD_CHOKING if hold.using == NECK_HOLD else CHOKING
    return _BY_STATE[hold.state]


def ties(who: Combatant) -> list[tuple[Grip, Side, str]]:
    """Every hold that `who` is in, with their side of it and the other party's id."""
    if not (who.grips or who.held_by):
        return []
    return [
        *((grip := grip_of(hold), grip.holder, hold.held) for hold in who.grips),
        *((grip := grip_of(hold), grip.held, hold.holder) for hold in who.held_by),
    ]


def tied(who: Combatant) -> bool:
    return bool(who.grips or who.held_by)


def stopped(state: Encounter, who: Combatant, grip: Grip, other: str, doing: str) -> str:
    name = grip.name.replace("_", " ")
    return f"{who.name} cannot {doing} during the {name} with {state.who(other).name}."


def forbids(state: Encounter, who: Combatant, what: str, doing: str = "") -> str | None:
    """Why a hold keeps `who` from one of: attack, defend, deflect, rise."""
    for grip, side, other in ties(who):
        if what in side.forbids:
            return stopped(state, who, grip, other, doing or what)
    return None


def rooted(state: Encounter, who: Combatant, doing: str = "move") -> str | None:
    for grip, _, other in ties(who):
        return stopped(state, who, grip, other, doing)
    return None


def _entangled_parts(who: Combatant) -> set[str]:
    return {hold.part for hold in who.held_by if hold.state == "entangled"}


def entangled(who: Combatant, limb: str | None) -> bool:
    """A limb that is named without a side is the one that would attack."""
    parts = _entangled_parts(who)
    return bool(parts) and (limb in parts or {f"left_{limb}", f"right_{limb}"} <= parts)


def _entangled_arms(who: Combatant) -> tuple[bool, bool]:
    """The leading arm, and the other."""
    parts = _entangled_parts(who)
    return "arm" in parts or "right_arm" in parts, OFF_ARM in parts


def in_entangled_arm(who: Combatant, item: Item) -> bool:
    leading, other = _entangled_arms(who)
    return leading if item == who.holding[0] else other


def traps(hold: Hold, item: Item) -> bool:
    return hold.part == WEAPON and hold.using == item.id


def cannot_entangle(who: Combatant, target: Combatant, part: str) -> str | None:
    part = LIMB_OF.get(part, part)
    if any(LIMB_OF.get(hold.part, hold.part) == part for hold in who.grips_on(target)):
        return f"{who.name} has {target.name}'s {part} entangled already."
    return None


def usable_hands(who: Combatant) -> int:
    """Those that no hold takes up. What they carry does not count."""
    if not tied(who):
        return 2
    return 2 - sum(grip_of(hold).holder.hands for hold in who.grips) - sum(_entangled_arms(who))


def empty_hands(state: Encounter, who: Combatant) -> int:
    weapons = [weapon_of(state, item) for item in who.holding]
    carried = sum(weapon.hands if weapon else 1 for weapon in weapons)
    # One who twists an arm behind a back has a hand at that wrist to take its weapon.
    twisting = any(grip_of(hold).follow_up == "disarm" for hold in who.grips)
    return usable_hands(who) + twisting - carried
