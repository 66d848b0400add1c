"""What a rule can do: roll, ask, and change the fight by recording facts."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tussle.events import facts
from tussle.events.commands import Command
from tussle.events.facts import Rolled, Square
from tussle.messages import Reason
from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine.basics.dice import Check, Dice, Modifiers
from tussle.statemachine.basics.seed import Chance
from tussle.statemachine.basics.table import Table
from tussle.statemachine.kernel import hands, timers
from tussle.statemachine.kernel.exchange import Exchange
from tussle.statemachine.kernel.hands import Hands
from tussle.statemachine.kernel.modifiers import Roll, modifiers_on
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.remarks import Remark
from tussle.statemachine.kernel.settle import settle

if TYPE_CHECKING:
    from tussle.statemachine.kernel.ruleset import Ruleset


class IllegalTransition(Exception):
    """A rule fired a trigger that its machine has no row for. That is a mistake in the rule."""


@rule
def refuse_change(scene: "Scene", who: Combatant, trigger: str) -> None:
    state = who.state_of(scene.rules.by_trigger[trigger].name)
    raise IllegalTransition(
        f'"{trigger}" leads nowhere from "{state}". If that may happen, use `change_if_possible`.'
    )


@rule
def tell(
    scene: "Scene", who: Combatant, name: str, other: Combatant | None, values: dict[str, int | str]
) -> None:
    secret = scene.rules.all(Remark)[name].secret
    scene.record(facts.Remarked(who.id, name, other.id if other else None, values, secret))


def _hold_on(holder: Combatant, held: Combatant, part: str) -> Hold | None:
    for hold in holder.grips:
        if hold.held == held.id and hold.part == part:
            return hold
    return None


class Scene(Exchange):
    """The combatants in `state` are live: after a change, the same objects show its result.

    A `cause` or a `rule` is a few words in snake case, such as `major_wound`.
    """

    def __init__(
        self,
        rules: "Ruleset",
        live: Encounter,
        latest: Command,
        chance: Chance,
        *,
        answers: bool = False,
    ) -> None:
        super().__init__(live, latest, chance, answers=answers)
        self.rules = rules
        self.turn_spent = self.round_counted = self.replacing = self.unprompted = False
        self.steps_run = 0
        self.successes: list[Combatant] = []
        if self.state.content is not live.content:
            rules_of(self.state)

    @property
    def turn_is_one_action(self) -> bool:
        """Whether turns are ordered and alternate, so that each is a single action."""
        return self.rules.alternating and self.state.terms.turns == "ordered"

    def succeeds(self, target: Combatant) -> bool:
        """Notes that the action has succeeded on `target`, and says whether its outcome follows.

        It does not if the action only lends its attempt to one from the fight's content.
        """
        self.successes.append(target)
        return not self.replacing

    def ask(
        self,
        who: Combatant,
        kind: str,
        candidates: Iterable[Command],
        objection: Callable[[Command], Reason | str | None],
        against: Combatant | None = None,
        *,
        vetted: bool = False,
    ) -> Command | None:
        """As `Exchange.ask`, less the answers that a status forbids."""
        if self.unprompted:
            return None
        if not timers.is_hindered(self.rules, who):
            return super().ask(who, kind, candidates, objection, against, vetted=vetted)

        def forbidden(answer: Command) -> Reason | None:
            return timers.forbidden(self.state, who, answer.action)

        allowed = (answer for answer in candidates if not forbidden(answer))
        return super().ask(
            who, kind, allowed, lambda a: forbidden(a) or objection(a), against, vetted=vetted
        )

    def modified(self, who: Combatant, purpose: str, check: Check) -> Check:
        """The check with all its modifiers, among them those of holds, items and statuses."""
        against = self.state.combatants[check.against] if check.against else None
        found = modifiers_on(self.state, who, Roll(purpose, check.rule, against, check.using))
        if not (found or check.later):
            return check
        for status in who.statuses.values():
            # A status may share its name with a skill, which it must not replace.
            if status in found:
                found[status] += check.modifiers.get(status, 0)
        return replace(check, modifiers=check.modifiers | found | check.later, later={})

    def roll(
        self,
        who: Combatant,
        purpose: str,
        dice: Dice,
        rule: str,
        modifiers: Modifiers | None = None,
        *,
        unaided: bool = False,
    ) -> int:
        """The total of a roll that neither succeeds nor fails, such as damage.

        Nothing else modifies an `unaided` roll, such as one for damage that `who` suffers.
        """
        check = Check(rule, dice, modifiers or {})
        check = check if unaided else self.modified(who, purpose, check)
        return self._roll(who, purpose, check, judged=False).total

    def check(
        self,
        who: Combatant,
        purpose: str,
        check: Check,
        *,
        preliminary: bool = False,
        secret: bool = False,
    ) -> Rolled:
        """Rolls for `success`.

        A `preliminary` check only prepares the roll that an option's odds are about. Other teams
        learn nothing of a `secret` one, not even its result.
        """
        if self._to_recall and self._script is None:
            return self._recall(Rolled)
        check = self.modified(who, purpose, check)
        return self._roll(who, purpose, check, judged=True, secret=secret)

    def contest(self, who: Combatant, check: Check, opponent: Combatant, resisting: Check) -> int:
        """By how much `who` wins: zero for a tie, and negative for a loss."""
        check = self.modified(who, "contest", check)
        resisting = self.modified(opponent, "contest", resisting)
        margin = check.margin(self._roll(who, "contest", check, judged=False).natural)
        margin -= resisting.margin(self._roll(opponent, "contest", resisting, judged=False).natural)
        winner = (who if margin > 0 else opponent).id if margin else None
        self.record(facts.Contested(check.rule, who.id, opponent.id, abs(margin), winner))
        return margin

    def _roll(
        self, who: Combatant, purpose: str, check: Check, *, judged: bool, secret: bool = False
    ) -> Rolled:
        dice = check.dice
        natural, faces = self._throw(who, purpose, dice)
        modifiers, added = {}, 0
        for name, value in check.modifiers.items():
            if value:
                modifiers[name] = value
                added += value
        total = natural * dice.factor + dice.plus
        if check.under:
            level, needs = added, None
        else:
            total, level, needs = total + added, None, check.needs if judged else None
        rolled = Rolled(
            who.id,
            purpose,
            check.rule,
            dice.thrown,
            natural,
            total,
            faces,
            dice.plus,
            modifiers,
            level,
            needs,
            check.succeeds(natural) if judged else None,
            not faces,  # It was scripted.
            secret,
            dice.factor,
        )
        self.record(rolled)
        return rolled

    def change(self, who: Combatant, trigger: str, cause: str) -> bool:
        """Fires a trigger, and settles the consequences. The machine must have a row for it."""
        table = self.rules.by_trigger[trigger]
        if not table.allows(who.state_of(table.name), trigger):
            refuse_change(self, who, trigger)
        return self.change_if_possible(who, trigger, cause)

    def change_if_possible(self, who: Combatant, trigger: str, cause: str) -> bool:
        """Whether it fired. It does not without a row, or to end a state that only time ends."""
        table = self.rules.by_trigger[trigger]
        if not table.allows(who.state_of(table.name), trigger):
            return False
        if who.details and timers.holds_fast(who, table, trigger):
            return False
        self.fire(who, table, trigger, cause)
        return True

    def fire(self, who: Combatant, table: Table, trigger: str, cause: str) -> None:
        """The one step by which any machine but a hold changes."""
        source = who.state_of(table.name)
        to = table.fire(source, trigger)
        injury = status.injury if (status := self.rules.statuses.get(to)) else None
        change = facts.Transitioned(table.name, who.id, trigger, source, to, cause, part=injury)
        self.record(change)
        if who.details:
            timers.follow(self, who, table, change)
        settle(self, who, change)

    def apply(
        self,
        who: Combatant,
        status: str,
        cause: str,
        *,
        turns: int | None = None,
        rounds: int | None = None,
        actions: int | None = None,
        level: int = 0,
        by: Combatant | None = None,
    ) -> None:
        """Gives a status, if possible, for its usual time or for the one given.

        `actions` counts those that go by unused. `level` is a number for its rules to read.
        """
        time = timers.time_of(turns, rounds, actions)
        timers.apply(self, who, status, cause, time, level, by.id if by else None)

    def put_off(self, who: Combatant, status: str, turns: int) -> bool:
        """Gives a status that keeps the command, and hands it to its `resume` after so many turns.

        Where only the attempt's odds are wanted, it says False, and the rule goes on at once.
        """
        self.apply(who, status, status)
        kept = replace(self.command, rolls=None, nonce=None, expected_version=None)
        self.record(facts.StatusSet(who.id, status, "turns", turns, command=kept))
        return True

    def foregone(self, success: bool) -> None:
        """Notes, for the odds, how an answer that needs no roll turns out."""

    def clear(self, who: Combatant, status: str, cause: str) -> None:
        """Ends a status, if `who` has it, whatever time it has left."""
        timers.clear(self, who, status, cause)

    def hold(
        self,
        holder: Combatant,
        held: Combatant,
        part: str,
        trigger: str,
        cause: str,
        *,
        using: str | None = None,
        mutual: bool = False,
        hands: Hands = (),
    ) -> None:
        """Fires a trigger of the hold that `holder` has, or is taking, on that part.

        A new hold occupies those `hands`, which drop what they have.
        """
        old = _hold_on(holder, held, part)
        source = "free" if old is None else old.state
        if old is not None:
            using, mutual, hands = old.using, old.mutual, old.hands
        in_the_way = (item for hand in hands for item in holder.items_in(hand))
        for item in dict.fromkeys(in_the_way) if holder.item_hands else ():
            if not self.rules.is_secured(self.state, item):
                self.drop(holder, item, cause)
        to = self.rules.holds.fire(source, trigger)
        self.record(
            facts.Transitioned(
                "hold", held.id, trigger, source, to, cause, holder.id, part, using, mutual, hands
            )
        )
        if old is not None and to == "free":
            self.rules.hold_ended(self, old, trigger)

    def free(self, hold: Hold, cause: str, trigger: str = "release") -> None:
        """Ends a hold, unless something else has ended it already."""
        holder, held = self.state.combatants[hold.holder], self.state.combatants[hold.held]
        if _hold_on(holder, held, hold.part):
            self.hold(holder, held, hold.part, trigger, cause)

    def hurt(
        self,
        who: Combatant,
        lost: dict[str, int],
        cause: str,
        *,
        steps: dict[str, int] | None = None,
        by: Combatant | None = None,
        part: str | None = None,
        kind: str | None = None,
    ) -> None:
        """Takes from pools. Only `who`'s team sees `steps`, so armour may be named there."""
        left = {pool: who.pools[pool] - amount for pool, amount in lost.items()}
        self.record(
            facts.Damaged(who.id, cause, lost, left, steps or {}, by.id if by else None, part, kind)
        )

    def move(self, who: Combatant, to: Square, cause: str) -> None:
        if to != who.position:
            self.record(facts.Moved(who.id, who.position, to, cause))

    def drop(self, who: Combatant, item: Item, cause: str, square: Square | None = None) -> None:
        self.record(
            facts.ItemMoved(item.id, item.owner, cause, who.id, square=square or who.position)
        )

    def take(self, who: Combatant, item: Item, source: Combatant | None, cause: str) -> None:
        """Puts an item in hand, from a combatant or else from the ground."""
        chosen = hands.choose(self.state, who, hands.needed_for(self.state, item))
        loser = source.id if source else None
        self.record(facts.ItemMoved(item.id, item.owner, cause, loser, who.id, hands=chosen))

    def stow(self, who: Combatant, item: Item, cause: str) -> None:
        """Puts away an item that is in hand."""
        self.record(facts.ItemMoved(item.id, item.owner, cause, who.id, who.id, stowed=True))

    def remark(
        self, who: Combatant, name: str, other: Combatant | None = None, **values: int | str
    ) -> None:
        """Adds the `Remark` of that name to the timeline."""
        tell(self, who, name, other, values)

    def mark(self, who: Combatant, mark: str, value: int) -> None:
        """Keeps a number in `who.marks`. Zero removes it."""
        if who.marks.get(mark, 0) != value:
            self.record(facts.Marked(who.id, mark, value))

    def spend(self, who: Combatant, actions: int = 1, *, ahead: bool = False) -> None:
        """Uses up actions, and borrows any that are lacking from the next round.

        Where turns alternate, the first action is the turn being taken, and each further one is a
        turn to miss. Actions spent `ahead`, as on a defence, are all turns to miss.
        """
        paid, skips = min(actions, who.actions_left), who.skips
        if self.turn_is_one_action:
            skips += paid if ahead else max(paid - 1, 0)
            self.turn_spent |= not ahead
        left, borrowed = who.actions_left - paid, who.borrowed + actions - paid
        self.record(facts.ActionsSpent(who.id, left, skips, borrowed))
