"""What a rule can do: roll, ask, and change the fight by recording facts."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from tussle.events import facts
from tussle.events.commands import Command
from tussle.events.facts import NO_STATUS, Fact, Rolled, Square
from tussle.messages import Phrase, Reason, glossary
from tussle.projections.fold import APPLY
from tussle.projections.state import RESTING, Combatant, Encounter, Hold, Item, direction
from tussle.statemachine.basics.dice import Check, Dice, Modifiers
from tussle.statemachine.basics.table import Table
from tussle.statemachine.kernel import facing, grid, hands, moments, timers
from tussle.statemachine.kernel.actions import AVOIDED, Reaction
from tussle.statemachine.kernel.hands import Hands
from tussle.statemachine.kernel.listeners import Reactions
from tussle.statemachine.kernel.modifiers import Roll, modifiers_on
from tussle.statemachine.kernel.moments import After, Before, BeforeHarm, BeforeRoll, Moment
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.remarks import Remark
from tussle.statemachine.kernel.settle import settle
from tussle.statemachine.kernel.source import Question, Source, Throw
from tussle.statemachine.kernel.spans import Attempt, Span, Teleporting
from tussle.statemachine.kernel.tally import Tally

B = TypeVar("B", bound=Before)
T = TypeVar("T")


_KEPT = (
    *glossary("best", "worst"),
    Phrase("remark.keeps_first_roll", "{who} rolls twice and keeps the {keep}: the first."),
    Phrase("remark.keeps_second_roll", "{who} rolls twice and keeps the {keep}: the second."),
)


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


class _OpenSpans:
    """As a context manager, it closes the innermost."""

    __slots__ = ("spans",)

    def __init__(self) -> None:
        self.spans: list[Span | Moment] = []

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.spans.pop()


class Scene:
    """The combatants in `state` are live: after a change, the same objects show its result.

    `command` began the exchange. A `cause` or a `rule` is a few words in snake case, such as
    `major_wound`.
    """

    def __init__(self, start: Encounter, command: Command, source: Source) -> None:
        self.rules = rules_of(start)
        self.start, self.state = start, start.copy()
        self.command, self.source = command, source
        self.reactions = Reactions()
        self.recorded: list[Fact] = []
        self._open = _OpenSpans()

    @cached_property
    def tally(self) -> Tally:
        return Tally()

    def record(self, fact: Fact) -> None:
        """Adds a fact to the fight. The other methods record the usual ones."""
        self.recorded.append(fact := self.source.keep(fact))
        APPLY[type(fact)](self.state, fact)

    def before(self, moment: B) -> B:
        """What is about to happen, as its listeners have changed it."""
        heard = type(moment) in self.rules.listeners
        return self.reactions.before(self, moment) if heard else moment

    def after(self, moment: After) -> None:
        """Tells the listeners what has happened."""
        if type(moment) in self.rules.listeners:
            self.reactions.after(self, moment)

    def within(self, span: Span | Moment) -> _OpenSpans:
        """For a `with` block, in which `innermost` finds that span."""
        self._open.spans.append(span)
        return self._open

    def innermost(self, kind: type[T]) -> T | None:
        for span in reversed(self._open.spans):
            if isinstance(span, kind):
                return span
        return None

    @property
    def lends_attempt(self) -> bool:
        """Whether the action only lends its attempt to one from the fight's content."""
        return (attempt := self.innermost(Attempt)) is not None and attempt.lent

    @property
    def turn_is_one_action(self) -> bool:
        """Whether turns are ordered and alternate, so that each is a single action."""
        return self.rules.alternating and self.state.terms.turns == "ordered"

    def succeeds(self, target: Combatant) -> bool:
        """Notes that the action has succeeded on `target`, and says whether its outcome follows.

        It does not if the action only lends its attempt to one from the fight's content.
        """
        if (attempt := self.innermost(Attempt)) is None:
            return True
        if attempt.action.can_fail:
            self.source.succeeded()
        attempt.successes.append(target)
        if attempt.action.is_attack(attempt.who, target):
            self.hits(attempt.who, target, attempt.action.name)
        return not attempt.lent

    def hits(self, who: Combatant, target: Combatant, action: str) -> None:
        """An attack has landed. `succeeds` says so by itself, but a counter-attack must."""
        dealt = attempt.dealt if (attempt := self.innermost(Attempt)) else {}
        self.after(moments.Hit(who, target, action, dealt))
        self.after(moments.WasHit(target, who, action, dealt))

    def ask(
        self,
        who: Combatant,
        kind: str,
        candidates: Iterable[Command],
        objection: Callable[[Command], Reason | str | None],
        against: Combatant | None = None,
        *,
        vetted: bool = False,
        reacts: bool = False,
    ) -> Command | None:
        """The candidate that `who` chooses, or None if they decline or have nothing to choose.

        Those that `objection` or a status speaks against are not offered. It also explains any
        other answer that is tried, so it must cope with every action of the ruleset. Candidates
        that are `vetted` are known to be legal, and `objection` then only explains.

        If `who` `reacts`, the content's reactions are offered too. One that is chosen is played
        here, and gives `AVOIDED` or None.
        """
        if not all(span.prompts for span in self._open.spans):
            return None
        hindered = timers.is_hindered(self.rules, who)

        def forbidden(answer: Command) -> Reason | None:
            return timers.forbidden_within(self.state, who, answer.action) if hindered else None

        legal: Iterator[Command]
        legal = (c for c in candidates if not forbidden(c) and (vetted or objection(c) is None))
        own = self.rules.all(Reaction) if reacts else {}
        if own:
            legal = chain(legal, self.reactions_open_to(who, kind, against))
        if (first := next(legal, None)) is None:
            return None

        def refusal(tried: Command) -> Reason | str | None:
            if (reaction := own.get(tried.action)) and reaction.kind == kind:
                return reaction.objection(self, who, against, tried)
            return forbidden(tried) or objection(tried)

        answer = self.source.answer(Question(who, kind, chain((first,), legal), refusal, against))
        if answer and against and kind == "defense":
            self.face(who, against.position, answer.action)
        if answer and answer.action in own:
            return AVOIDED if self._reacted(who, own[answer.action], against, answer) else None
        return answer

    def reactions_open_to(
        self, who: Combatant, kind: str, against: Combatant | None
    ) -> Iterator[Command]:
        for reaction in self.rules.all(Reaction).values():
            for each in reaction.candidates(self.state, who) if reaction.kind == kind else ():
                if not reaction.objection(self, who, against, each):
                    yield each

    def react(self, who: Combatant, attacker: Combatant) -> Command | None:
        """For an attack that has no defence of its own, and that only a reaction can stop."""
        if not (self.rules.all(Reaction) and who.fighting and who.can_resist):
            return None
        if facing.is_unaware(self.state, who) or "unaware" in (self.command.situation or ()):
            return None
        return self.ask(who, "defense", (), lambda _: None, attacker, reacts=True)

    def _reacted(
        self, who: Combatant, reaction: Reaction, against: Combatant | None, answer: Command
    ) -> bool:
        """An attack also misses if it can no longer be the attack that was begun."""
        parties = (who, against) if against else (who,)

        def as_they_are() -> list[object]:
            return [
                (each.position, each.fighting, each.can_resist, each.grips, each.holding)
                for each in parties
            ]

        before = as_they_are()
        return reaction.run(self, who, against, answer) or as_they_are() != before

    def modified(self, who: Combatant, purpose: str, check: Check) -> Check:
        """The check with all its modifiers, among them those of holds, items and statuses."""
        if check.against is None and (attempt := self.innermost(Attempt)):
            check = replace(check, against=attempt.opponent_of(who))
        against = self.state.combatants[check.against] if check.against else None
        found = modifiers_on(self.state, who, Roll(purpose, check.rule, against, check.using))
        if found or check.later:
            for status in who.statuses.values():
                # A status may share its name with a skill, which it must not replace.
                if status in found:
                    found[status] += check.modifiers.get(status, 0)
            check = replace(check, modifiers=check.modifiers | found | check.later, later={})
        return self.before(BeforeRoll(who, purpose, check)).check

    def roll(
        self,
        who: Combatant,
        purpose: str,
        dice: Dice,
        rule: str,
        modifiers: Modifiers | None = None,
        *,
        unaided: bool = False,
        against: Combatant | None = None,
    ) -> int:
        """The total of a roll that neither succeeds nor fails, such as damage.

        Nothing else modifies an `unaided` roll, such as one for damage that `who` suffers.
        """
        check = Check(rule, dice, modifiers or {}, against=against.id if against else None)
        check = check if unaided else self.modified(who, purpose, check)
        return self._roll(Throw(who, purpose, check)).total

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
        check = self.modified(who, purpose, check)
        return self._roll(Throw(who, purpose, check, True, preliminary, secret))

    def contest(self, who: Combatant, check: Check, opponent: Combatant, resisting: Check) -> int:
        """By how much `who` wins: zero for a tie, and negative for a loss."""
        ours, theirs = self._pitted(who, check, opponent), self._pitted(opponent, resisting, who)
        if (margin := self.source.margin(ours, theirs)) is None:
            margin = ours.check.margin(self._roll(ours).natural)
            margin -= theirs.check.margin(self._roll(theirs).natural)
        winner = (who if margin > 0 else opponent).id if margin else None
        self.record(facts.Contested(check.rule, who.id, opponent.id, abs(margin), winner))
        return margin

    def _pitted(self, who: Combatant, check: Check, other: Combatant) -> Throw:
        check = self.modified(who, "contest", replace(check, against=other.id))
        return Throw(who, "contest", check)

    def _roll(self, throw: Throw) -> Rolled:
        self.record(rolled := self.source.roll(throw))
        if throw.check.keep:
            rolled = self._roll_again(throw, rolled)
        self.after(moments.RollMade(throw.who, rolled, throw.check))
        return rolled

    def _roll_again(self, throw: Throw, first: Rolled) -> Rolled:
        self.record(second := self.source.roll(throw))
        choose = max if throw.check.keep == "best" else min
        kept = choose(first, second, key=lambda rolled: throw.check.rank(rolled.natural))
        name = "keeps_first_roll" if kept is first else "keeps_second_roll"
        values: dict[str, int | str] = {"keep": throw.check.keep or ""}
        self.record(facts.Remarked(throw.who.id, name, None, values, throw.secret))
        return kept

    def change(self, who: Combatant, trigger: str, cause: str) -> bool:
        """Fires a trigger, and settles the consequences. The machine must have a row for it."""
        table = self.rules.by_trigger[trigger]
        if not table.allows(who.state_of(table.name), trigger):
            refuse_change(self, who, trigger)
        return self.change_if_possible(who, trigger, cause)

    def change_if_possible(self, who: Combatant, trigger: str, cause: str) -> bool:
        """Whether it fired. It does not without a row, or to end a state that only time ends."""
        table = self.rules.by_trigger[trigger]
        if who.status_details and table.name in RESTING:
            return timers.fire_beneath(self, who, table, trigger, cause)
        if not table.allows(who.state_of(table.name), trigger):
            return False
        self.fire(who, table, trigger, cause)
        return True

    def fire(self, who: Combatant, table: Table, trigger: str, cause: str) -> None:
        """The one step by which any machine but a hold changes."""
        source = who.state_of(table.name)
        to = table.fire(source, trigger)
        injury = status.injury if (status := self.rules.statuses.get(to)) else None
        change = facts.Transitioned(table.name, who.id, trigger, source, to, cause, part=injury)
        if source in who.concealed or (source == NO_STATUS and status and status.hidden):
            change = replace(change, secret=True)
        self.record(change)
        if who.status_details:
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
        if not self.source.can_wait():
            return False
        self.apply(who, status, status)
        kept = replace(self.command, rolls=None, nonce=None, expected_version=None)
        self.record(facts.StatusSet(who.id, status, "turns", turns, command=kept))
        return True

    def foregone(self, success: bool) -> None:
        """Notes, for the odds, how an answer that needs no roll turns out."""
        self.source.foregone(success)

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
        if old is not None and to == "free" and old.position != NO_STATUS:
            self.place(old, "end", cause)
        self.record(
            facts.Transitioned(
                "hold", held.id, trigger, source, to, cause, holder.id, part, using, mutual, hands
            )
        )
        if old is not None and to == "free":
            self.after(moments.HoldEnded(held, holder, old, trigger))
        elif old is None:
            self.after(moments.HoldTaken(held, holder, holder.grips[-1]))

    def place(self, hold: Hold, trigger: str, cause: str, source: str | None = None) -> None:
        """Fires a trigger of a hold's position. A hold that was turned round names its `source`."""
        table, source = self.rules.positions, source or hold.position
        assert table is not None
        to = table.fire(source, trigger)
        change = facts.Transitioned(
            table.name, hold.held, trigger, source, to, cause, hold.holder, hold.part
        )
        self.record(change)
        self.after(moments.Placed(self.state.who(hold.held), self.state.who(hold.holder), change))

    def free(self, hold: Hold, cause: str, trigger: str = "release") -> None:
        """Ends a hold, unless something else has ended it already."""
        holder, held = self.state.combatants[hold.holder], self.state.combatants[hold.held]
        if _hold_on(holder, held, hold.part):
            self.hold(holder, held, hold.part, trigger, cause)

    def harm(
        self,
        who: Combatant,
        amount: int,
        cause: str,
        *,
        by: Combatant | None = None,
        kind: str | None = None,
    ) -> BeforeHarm:
        """Damage as listeners have changed it. A ruleset's wounding begins with this."""
        return self.before(BeforeHarm(who, amount, cause, by, kind))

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
        counts_as: str | None = None,
    ) -> None:
        """Takes from pools. Only `who`'s team sees `steps`, so armour may be named there.

        `counts_as` is its type for listeners, where the event names no `kind`.
        """
        left = {pool: who.pools[pool] - amount for pool, amount in lost.items()}
        self.record(
            facts.Damaged(who.id, cause, lost, left, steps or {}, by.id if by else None, part, kind)
        )
        if (amount := sum(lost.values())) > 0:
            self.after(moments.Hurt(who, by, amount, cause, kind or counts_as))
            if by is not None and by is not who:
                self.after(moments.Dealt(by, who, amount, cause, kind or counts_as))

    def move(self, who: Combatant, to: Square, cause: str) -> None:
        """A zone that stops it on the way may leave `who` short of that square."""
        if to == (source := who.position):
            return
        state = self.state
        way = (
            grid.way(state, source, to) if state.zones and not self.innermost(Teleporting) else [to]
        )
        self.record(facts.Moved(who.id, source, way[-1], cause))
        self.after(moments.Moved(who, source, cause))
        for zone in grid.zones_on(state, way) if state.zones else ():
            self.after(moments.Entered(who, zone))

    def close_in(self, who: Combatant, target: Combatant, cause: str) -> None:
        """Into the square of someone who is grabbed. Whoever may not move grabs from their own."""
        if not timers.rooted(self.state, who):
            self.move(who, target.position, cause)

    def face(self, who: Combatant, square: Square, cause: str, start: Square | None = None) -> None:
        """Turns `who` the way that leads to that square, from their own or from `start`."""
        way = who.facing and direction(start or who.position, square)
        if way and way != who.facing:
            self.record(facts.Faced(who.id, way, cause))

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
        left, borrowed = who.actions_left - paid, who.borrowed + actions - paid
        self.record(facts.ActionsSpent(who.id, left, skips, borrowed))
