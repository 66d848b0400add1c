"""The tests of an `if` or of `needs`."""

from collections.abc import Iterator, Mapping

from tussle.events.facts import NO_STATUS
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine.content import parts
from tussle.statemachine.content.occasion import Occasion
from tussle.statemachine.content.selectors import around, is_on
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
_UNMET = Why("needs_unmet", "The test `{test:text}` that it needs does not hold for {who}.")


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
                yield _UNMET(who=who, test=party)
            else:
                yield from self._objections(inner, subject)
        for name in listed(test.has):
            if not self._has(who, name):
                yield _NEEDS_CONDITION(who=who, condition=name)
        for name in listed(test.lacks):
            if self._has(who, name):
                yield _HAS_CONDITION(who=who, condition=name)
        yield from self._levels(who, test.below, -1, _BELOW)
        yield from self._levels(who, test.above, 1, _ABOVE)
        partner = occasion.partner_of(who)
        if test.position or test.role:
            yield from self._hold(test, partner if who.id == occasion.owner.id else who)
        for field, holds in self._plain(test, who, partner):
            if not holds:
                yield _UNMET(who=who, test=field)
        if test.any and all(self.objection(each, who) for each in test.any):
            yield from self._objections(test.any[0], who)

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

    def _plain(
        self, test: ContentTest, who: Combatant, partner: Combatant | None
    ) -> Iterator[tuple[str, bool]]:
        occasion = self._occasion
        if test.within is not None:
            yield "within", partner is not None and grid.apart(who, partner) <= test.within
        if test.behind is not None:
            yield "behind", self._is_from_behind(who, partner) == test.behind
        if isinstance(test.holding, bool):
            yield "holding", bool(who.grips_on(partner) if partner else who.grips) == test.holding
        elif test.holding:
            yield "holding", all(map(who.in_hand, listed(test.holding)))
        for key, value in test.meta.items():
            given = who.meta.get(key)
            yield "meta", value in given if isinstance(given, list) else value == given
        if test.side != "any":
            yield "side", is_on(test.side, who, partner or who)
        if test.near:
            others = around(self._state, who, test.near)
            yield "near", any(o.fighting and o.id != (partner or who).id for o in others)
        if test.moved:
            yield (
                "moved",
                grid.distance(facing.began_at(self._before, who), who.position) >= test.moved,
            )
        if test.dealt:
            yield "dealt", occasion.dealt >= test.dealt
        if test.action:
            yield "action", occasion.action in listed(test.action)
        if test.type:
            yield "type", occasion.type in listed(test.type)

    def _is_from_behind(self, who: Combatant, partner: Combatant | None) -> bool:
        if partner is None:
            return False
        acts = (who.id == self._occasion.owner.id) != self._occasion.suffers
        attacker, target = (who, partner) if acts else (partner, who)
        return self._said_behind or facing.is_behind(self._before, attacker, target)


def _share(percentage: str) -> int:
    return int(percentage.strip().removesuffix("%"))
