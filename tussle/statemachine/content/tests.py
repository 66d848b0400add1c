"""The tests of an `if` or of `needs`."""

from collections.abc import Iterator, Mapping

from tussle.events.facts import NO_STATUS
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine.content import parts
from tussle.statemachine.content.occasion import Occasion
from tussle.statemachine.content.selectors import WRONG_SIDE, around, is_on
from tussle.statemachine.content.shapes import ContentTest, listed
from tussle.statemachine.kernel import facing, grid

_NEEDS_CONDITION = Why("needs_condition", "{who} must be {condition} for that.")
_HAS_CONDITION = Why("needs_no_condition", "{who} must not be {condition} for that.")
_BELOW = Why("needs_below", "{who}'s {pool} must be below {level:text} for that.")
_ABOVE = Why("needs_above", "{who}'s {pool} must be above {level:text} for that.")
_POSITION = Why("needs_position", "That needs a hold in one of these positions: {positions}.")
_ROLES = {
    "holder": Why("needs_to_hold", "{who} must be the holder for that."),
    "held": Why("needs_to_be_held", "{who} must be the one who is held for that."),
}
_WITHIN = Why("needs_within", "The two are too far apart for that. Most squares: {squares}.")
_BEHIND = {
    True: Why("needs_behind", "That only works from behind."),
    False: Why("needs_in_front", "That does not work from behind."),
}
_HOLDING = {
    True: Why("needs_holding", "{who} must have the other in a hold for that."),
    False: Why("needs_not_holding", "{who} must let go for that."),
}
_IN_HAND = Why("needs_in_hand", "{who} must have the {item} in hand for that.")
_META = Why("needs_meta", "{who}'s {key:text} must be {value:text} for that.")
_NEAR = {
    "any": Why("needs_near", "Someone else must be near {who}. Most squares: {squares}."),
    "allies": Why("needs_ally_near", "An ally must be near {who}. Most squares: {squares}."),
    "enemies": Why("needs_enemy_near", "An enemy must be near {who}. Most squares: {squares}."),
}
_MOVED = Why("needs_moved", "{who} must move further first. Squares needed: {squares}.")
_ACTION = Why("needs_action", "That only works against: {actions}.")
_UNMET = Why("needs_unmet", "What that needs of {who} is not so.")


def holds_between(who: Combatant, other: Combatant | None) -> list[Hold]:
    """With no `other`, all of `who`'s. Of several between two, one with a position stands alone."""
    found = [*who.grips, *who.held_by]
    if other is None:
        return found
    found = [hold for hold in found if other.id in (hold.holder, hold.held)]
    return [hold for hold in found if hold.position != NO_STATUS] or found


class Tester:
    """`before` is the fight as the action began. `target` is whom that word names."""

    def __init__(
        self,
        state: Encounter,
        before: Encounter,
        occasion: Occasion,
        target: Combatant,
        *,
        said_behind: bool = False,
    ) -> None:
        self._state, self._before, self._occasion = state, before, occasion
        self._target, self._said_behind = target, said_behind

    def objection(self, test: ContentTest, who: Combatant) -> Reason | None:
        """Why it does not hold."""
        return next(self._objections(test, who), None)

    def _objections(self, test: ContentTest, who: Combatant) -> Iterator[Reason]:
        occasion = self._occasion
        for party, inner in parts.parties_of(test):
            if (subject := occasion.party(party, self._target)) is None:
                yield _UNMET(who=who)
            else:
                yield from self._objections(inner, subject)
        for name in listed(test.has):
            if not self._has(who, name):
                yield _NEEDS_CONDITION(who=who, condition=name)
        if isinstance(test.lacks, ContentTest) and not self.objection(test.lacks, who):
            yield _UNMET(who=who)
        for name in parts.lacked(test):
            if self._has(who, name):
                yield _HAS_CONDITION(who=who, condition=name)
        yield from self._levels(who, test.below, -1, _BELOW)
        yield from self._levels(who, test.above, 1, _ABOVE)
        partner = occasion.partner_of(who)
        if test.position or test.role:
            yield from self._hold(test, partner if who.id == occasion.owner.id else who)
        yield from self._of_the_scene(test, who, partner)
        if test.action and set(occasion.actions).isdisjoint(listed(test.action)):
            yield _ACTION(actions=listed(test.action))
        is_none_so = test.any and all(self.objection(each, who) for each in test.any)
        if is_none_so or not self._of_the_moment(test):
            yield _UNMET(who=who)

    def _has(self, who: Combatant, name: str) -> bool:
        if name in ("dead", "apparently_dead"):
            # Whoever only looks dead must pass for dead, and for nothing else.
            return name == "dead" and who.looks_dead
        if name in who.concealed and who.team != self._occasion.owner.team:
            return False
        return who.has(name) or name in who.conditions()

    def _levels(
        self, who: Combatant, levels: Mapping[str, int | str], sign: int, why: Why
    ) -> Iterator[Reason]:
        for name, level in levels.items():
            stacks = who.level_of(name) if self._has(who, name) else 0
            value, full = who.pools.get(name, stacks), who.full.get(name, 0)
            gap = value - level if isinstance(level, int) else 100 * value - _share(level) * full
            if gap * sign <= 0:
                yield why(who=who, pool=name, level=str(level))

    def _hold(self, test: ContentTest, other: Combatant | None) -> Iterator[Reason]:
        owner, wanted = self._occasion.owner, listed(test.position)
        found = [h for h in holds_between(owner, other) if not wanted or h.position in wanted]
        if wanted and not found:
            yield _POSITION(positions=wanted)
        elif test.role and all(getattr(hold, test.role) != owner.id for hold in found):
            yield _ROLES[test.role](who=owner)

    def _of_the_scene(
        self, test: ContentTest, who: Combatant, partner: Combatant | None
    ) -> Iterator[Reason]:
        if test.within is not None and not (partner and grid.apart(who, partner) <= test.within):
            yield _WITHIN(squares=test.within)
        if test.behind is not None and self._is_from_behind(who, partner) != test.behind:
            yield _BEHIND[test.behind]()
        if isinstance(test.holding, bool):
            if bool(who.grips_on(partner) if partner else who.grips) != test.holding:
                yield _HOLDING[test.holding](who=who)
        elif test.holding:
            yield from (
                _IN_HAND(who=who, item=i) for i in listed(test.holding) if not who.in_hand(i)
            )
        for key, value in test.meta.items():
            given = who.meta.get(key)
            if value not in (given if isinstance(given, list) else [given]):
                yield _META(who=who, key=key, value=str(value))
        if not is_on(test.side, who, partner or who):
            yield WRONG_SIDE[test.side](target=who)
        if near := test.near:
            others = around(self._state, who, near)
            if not any(o.fighting and o.id != (partner or who).id for o in others):
                yield _NEAR[near.side](who=who, squares=near.within)
        if (
            test.moved
            and grid.distance(facing.began_at(self._before, who), who.position) < test.moved
        ):
            yield _MOVED(who=who, squares=test.moved)

    def _of_the_moment(self, test: ContentTest) -> bool:
        occasion = self._occasion
        return (
            occasion.dealt >= (test.dealt or 0)
            and occasion.margin >= (test.margin or 0)
            and (not test.type or occasion.type in listed(test.type))
        )

    def _is_from_behind(self, who: Combatant, partner: Combatant | None) -> bool:
        if partner is None:
            return False
        acts = (who.id == self._occasion.owner.id) != self._occasion.suffers
        attacker, target = (who, partner) if acts else (partner, who)
        return self._said_behind or facing.is_behind(self._before, attacker, target)


def _share(percentage: str) -> int:
    return int(percentage.strip().removesuffix("%"))
