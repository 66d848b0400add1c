"""The hold machine, and what being on either side of a hold means."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from tussle.rules import (
    Combatant,
    Encounter,
    Hold,
    Item,
    Listener,
    Modifier,
    Modifiers,
    Phrase,
    Reason,
    Roll,
    Row,
    RuleRecord,
    Ruleset,
    Scene,
    Table,
    Why,
    forbidden,
    glossary,
    hands,
    moments,
    reasons,
    rule,
    rules_of,
)
from tussle.rulesets.d20.body.means import LIMB_OF, Means
from tussle.rulesets.d20.body.sheet import sheet_of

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

# The part of a hold on a weapon, whose id is the hold's `using`.
WEAPON = "weapon"
PARTS = ("arm", "leg", "body", "neck", "finger", "wrist", "elbow", WEAPON, *LIMB_OF)
ESCAPES = ("ps", "pp", "escape_artist")
BY_PS, BY_PP = ("ps", "escape_artist"), ("pp", "escape_artist")


@dataclass(frozen=True)
class Side:
    """What a hold does to one of the two. Nobody on either side of any hold can move."""

    forbids: tuple[str, ...] = ()
    offence: int = 0
    """Added to attacks on the other party."""
    defence: int = 0
    close: bool = False
    """Only what works at grappling range can be used."""
    hands: int = 0
    """How many the hold occupies."""


STILL = Side(("attack", "defend", "deflect", "rise"))
BUSY = replace(STILL, hands=2)


@dataclass(frozen=True)
class Grip(RuleRecord):
    """A kind of hold: any that has this `state`, and this `part` and `using` if they are given."""

    state: str
    holder: Side
    held: Side
    escapes: tuple[str, ...]
    part: str | None = None
    using: str | None = None
    known_as: str | None = None
    follow_up: str | None = None
    """The one attack that the holder may still make, on the one held."""
    maintain: Callable[[Scene, Combatant, Combatant], None] | None = None
    """What the holder does with each attack, where the hold ends without that."""
    loose: bool = False
    """Its hand can let go, to join in a two-handed attack on the one held."""

    @property
    def label(self) -> str:
        return self.known_as or self.name

    def phrases(self) -> tuple[Phrase, ...]:
        return glossary(self.label, f"in_{self.label}")

    def hampers(self, state: Encounter, who: Combatant, means: Means) -> Reason | None:
        """Why the one held cannot attack with that."""
        return None

    def posture_changed(self, scene: Scene, hold: Hold, who: Combatant) -> None:
        """Keeps up what it demands, when one of the two has fallen or risen."""

    def escaped(self, scene: Scene, who: Combatant, holder: Combatant) -> None:
        """What it costs to have broken free."""

    def ended(self, scene: Scene, holder: Combatant, held: Combatant) -> None:
        pass


def grip_of(state: Encounter, hold: Hold) -> Grip:
    return _grip(rules_of(state), hold.state, hold.part, hold.using)


@lru_cache(maxsize=1024)
def _grip(rules: Ruleset, state: str, part: str, using: str | None) -> Grip:
    fitting = [
        grip
        for grip in rules.all(Grip).values()
        if grip.state == state and grip.part in (None, part) and grip.using in (None, using)
    ]
    return max(fitting, key=lambda grip: (bool(grip.using), bool(grip.part)))


Tie = tuple[Grip, Side, str]


def ties(state: Encounter, who: Combatant) -> tuple[Tie, ...]:
    """Every hold that `who` is in, with their side of it and the other party's id."""
    return _ties(rules_of(state), who.grips, who.held_by) if who.grips or who.held_by else ()


@lru_cache(maxsize=256)
def _ties(rules: Ruleset, grips: tuple[Hold, ...], held_by: tuple[Hold, ...]) -> tuple[Tie, ...]:
    found = []
    for hold in grips:
        grip = _grip(rules, hold.state, hold.part, hold.using)
        found.append((grip, grip.holder, hold.held))
    for hold in held_by:
        grip = _grip(rules, hold.state, hold.part, hold.using)
        found.append((grip, grip.held, hold.holder))
    return tuple(found)


def grips_held_by(state: Encounter, who: Combatant) -> Iterable[Grip]:
    """Each kind of hold that is on `who`, once."""
    return {grip.name: grip for grip, _, _ in _ties(rules_of(state), (), who.held_by)}.values()


def tied(who: Combatant) -> bool:
    return bool(who.grips or who.held_by)


_STOPPED = Why("hold_forbids", "{who} cannot {action} during the {hold} with {other}.")
NO_FREE_HAND = Why("no_free_hand", "{who} has no hand free for that {action}.")
_WORDS = glossary("defend", "deflect", "rise", "immobilized")


def stopped(state: Encounter, who: Combatant, grip: Grip, other: str, doing: str) -> Reason:
    return _STOPPED(who=who, action=doing, hold=grip.label, other=state.who(other))


def forbids(state: Encounter, who: Combatant, what: str, doing: str = "") -> Reason | None:
    """Why a hold keeps `who` from one of: attack, defend, deflect, rise."""
    for grip, side, other in ties(state, who):
        if what in side.forbids:
            return stopped(state, who, grip, other, doing or what)
    return None


def rooted(state: Encounter, who: Combatant) -> Reason | None:
    for _, _, other in ties(state, who):
        return reasons.CANNOT_MOVE_IN_HOLD(who=who, other=state.who(other))
    return None


@rule
def rise(scene: Scene, who: Combatant, trigger: str, cause: str) -> None:
    """As a part of another manoeuvre, unless a status forbids `stand`."""
    if not forbidden(scene.state, who, "stand"):
        scene.change_if_possible(who, trigger, cause)


def traps(hold: Hold, item: Item) -> bool:
    return hold.part == WEAPON and hold.using == item.id


@rule
def usable_hands(state: Encounter, who: Combatant, on: Combatant | None = None) -> int:
    """Those that no hold takes up, but for a loose hold `on` someone. Items do not count."""
    sound = rules_of(state).hands(who)
    count = len(sound)
    for hold in who.grips:
        if not (on and hold.held == on.id and grip_of(state, hold).loose):
            count -= len([hand for hand in hold.hands if hand in sound])
    return count


def occupied_hands(who: Combatant) -> set[str]:
    return {hand for hold in who.grips for hand in hold.hands}


def wields(who: Combatant, item: Item) -> bool:
    """A secured weapon stays on a hand that holds someone, where it is of no use."""
    return not who.grips or occupied_hands(who).isdisjoint(who.hands_with(item))


@rule
def has_room(state: Encounter, who: Combatant, item: Item | None) -> bool:
    """Whether there are empty hands for that item, or one for anything small."""
    return hands.can_take(state, who, item) if item else bool(hands.empty(state, who))


@rule
def items_in(state: Encounter, who: Combatant, hand: str) -> list[Item]:
    return who.items_in(hand)


def mark_for(name: str, holder: Combatant, held: Combatant) -> str:
    """The name of a holder's mark. With more arms than two, there is one for each victim."""
    return name if sheet_of(holder).arms == 2 else f"{name}:{held.id}"


def cannot_close_in(state: Encounter, who: Combatant, target: Combatant) -> Reason | None:
    if who.position != target.position:
        for _, _, other in ties(state, who):
            if other != target.id:
                return reasons.CANNOT_STEP_OVER(who=who, other=state.who(other), target=target)
    return None


def cannot_take_hold(
    state: Encounter, who: Combatant, target: Combatant, rule: str
) -> Reason | None:
    """For a hold that is not an attack of its own: a pin, or one taken in defence."""
    if usable_hands(state, who, target) < 2:
        return reasons.NEEDS_BOTH_HANDS(who=who, action=rule)
    return cannot_close_in(state, who, target)


def take_hold(
    scene: Scene,
    who: Combatant,
    target: Combatant,
    trigger: str,
    part: str,
    cause: str,
    *,
    using: str | None = None,
    mutual: bool = False,
) -> None:
    """With the emptiest hands, which drop what they have. The leading one is used last."""
    state, rules = scene.state, scene.rules
    grip = _grip(rules, rules.holds.fire("free", trigger), part, using)
    chosen = hands.choose(state, who, grip.holder.hands, hands.unoccupied(state, who)[::-1])
    scene.hold(who, target, part, trigger, cause, using=using, mutual=mutual, hands=chosen)
    free_lost_weapons(scene, who, cause)


def seize(
    scene: Scene,
    who: Combatant,
    target: Combatant,
    trigger: str,
    part: str,
    cause: str,
    *,
    using: str | None = None,
    immobilizes: bool = True,
) -> None:
    """A bodily grab, in place of what `who` had on the target."""
    for hold in (*who.grips_on(target), *(hold for hold in target.grips_on(who) if hold.mutual)):
        scene.free(hold, cause)
    scene.close_in(who, target, cause)
    take_hold(scene, who, target, trigger, part, cause, using=using)
    for hold in target.grips if immobilizes else ():
        if not hold.mutual:
            scene.free(hold, "immobilized")


def free_lost_weapons(scene: Scene, who: Combatant, cause: str) -> None:
    """Ends the hold on each weapon that `who` no longer has in hand."""
    for hold in who.held_by:
        if hold.part == WEAPON and who.in_hand(hold.using) is None:
            scene.free(hold, cause, "lose_weapon")


def _keep_demands(scene: Scene, changed: moments.Changed) -> None:
    who = changed.who
    for hold in (*who.grips, *who.held_by) if changed.change.machine == "posture" else ():
        grip_of(scene.state, hold).posture_changed(scene, hold, who)


def _ended(scene: Scene, ended: moments.HoldEnded) -> None:
    grip_of(scene.state, ended.hold).ended(scene, ended.other, ended.who)


@rule
def modifier_of(state: Encounter, grip: Grip) -> str:
    """A name that no bonus on a sheet has, since the one would replace the other."""
    return f"in_{grip.label}"


def _leverage(state: Encounter, who: Combatant, roll: Roll) -> Modifiers:
    """What the holds between the two add to an attack. Holds of one kind count once."""
    target = roll.against and roll.against.id
    return {
        modifier_of(state, grip): side.offence
        for grip, side, other in ties(state, who)
        if other == target
    }


def _hindrance(state: Encounter, who: Combatant, roll: Roll) -> Modifiers:
    return {modifier_of(state, grip): side.defence for grip, side, _ in ties(state, who)}


DEMANDS = Listener("demands_of_holds", moments.Changed, _keep_demands, at_once=True)
RECORDS = (
    DEMANDS,
    Listener("ends_of_holds", moments.HoldEnded, _ended, at_once=True),
    Modifier("leverage", ("attack",), _leverage),
    Modifier("hindrance", ("defense",), _hindrance),
)
