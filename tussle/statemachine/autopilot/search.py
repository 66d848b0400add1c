"""What options are worth in a situation.

A situation is worth the harm that one could do from it in a few actions, less the harm that the
enemy could. So a hold, a drawn sword or a potion is worth what the rules then allow and forbid.
"""

from collections import Counter
from itertools import islice

from msgspec import msgpack
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.statemachine.autopilot.situations import Option, Outcome, Situation, expected
from tussle.statemachine.kernel.overlay import rules_of

_ACTIONS = 8
_FEW_ACTIONS = 4
"""Against an enemy who is nearly out, little is worth preparing."""
_PATIENCE = 0.9
"""What harm is worth if it comes one action later."""
_CAUTION = 0.7
"""What the enemy's prospects count for. They are a guess, and the timid never end a fight."""
_URGENCY = 0.6
"""The part of a plan's worth that is lost if it begins one action later."""
_FIRST_LOOK = 70, 10
"""Trials for the options that a search begins with: one's own, and the enemy's."""
_PLANS = 5
"""So many of those are followed further. The rest count for what they gain at once."""
_WORK = 90
"""Trials for what comes after. When they are spent, a search tries only its best attacks.

A trial counts whether or not the notebook has it, so that what is kept changes no choice.
"""
_OPENINGS = 8
"""How many of a game's actions a search watches for, among those that are not open at first."""
_FAVOURITES = 2
_SLIGHT = 0.001
UNLIKELY = 0.06
"""An outcome that is less likely counts for its gain, but is not followed further."""


def worth_of_options(root: Situation, *, finishing: bool) -> dict[bytes, float]:
    """By name, how much better each is than doing nothing. Those that lead nowhere are left out."""
    actions = _FEW_ACTIONS if finishing else _ACTIONS
    return root.recall(("worth", actions), lambda: Search(root, actions).worth_of_options())


def beyond_its_gain(root: Situation, worth: dict[bytes, float]) -> float:
    """What the best attack is `worth` for the ones that follow it. Any action has those to come."""
    attacks = best_attacks(root, 0, likely_options(root, 0))
    known = (worth[a.name] - expected(root.outcomes(a)) for a in attacks if a.name in worth)
    return next(known, 0)


def price_of_delay(root: Situation) -> float:
    """What a lost action costs besides a blow: it puts off whatever is better than one."""

    def work_out() -> float:
        worth = worth_of_options(root, finishing=False)
        attacks = best_attacks(root, 0, likely_options(root, 0))
        usual = max((worth.get(attack.name, 0) for attack in attacks), default=0)
        return _URGENCY * max(max(worth.values(), default=0) - usual, 0)

    return root.recall("price of delay", work_out)


class Search:
    """Plans that begin with a hold are tried only from the root."""

    def __init__(self, root: Situation, actions: int) -> None:
        self._root, self._actions, self._work = root, actions, _WORK
        self._options = likely_options(root, 0)
        self._at_root = {option.name for side in (0, 1) for option in root.options(side)}
        ours, theirs = (best_attacks(root, side, likely_options(root, side)) for side in (0, 1))
        favourites = ours[:_FAVOURITES], theirs[:1]
        self._favourites = {attack.name for each in favourites for attack in each}
        changing = (o for o in self._options if any(x.after is not root for x in root.outcomes(o)))
        plans = list(islice(changing, _PLANS))
        self._plans = self._favourites | {plan.name for plan in plans}
        self._watched = (
            _actions_to_watch(root, 0, [*favourites[0], *plans]),
            _actions_to_watch(root, 1, favourites[1]),
        )
        self._prospects: dict[tuple[Situation, int, int, int], float] = {}
        self._shortlists: dict[tuple[Situation, int], list[Option]] = {}

    def worth_of_options(self) -> dict[bytes, float]:
        root = self._root
        paid = root.recall(("paid", self._actions), self._worth_of_paid)
        best = max(paid.values(), default=-1.0)
        own = max((self._own(self._first(o)) for o in self._options if o.cost), default=0.0)
        worth, threat = dict(paid), self._threat(root)
        for option in self._options:
            outcomes = self._first(option)
            if option.cost or not outcomes:
                continue
            more = self._own(outcomes) - own
            safer = threat - sum(o.chance * self._threat(o.after) for o in outcomes)
            if more > _SLIGHT or (more > -_SLIGHT and safer > _SLIGHT):
                then = sum(o.chance * (o.gain + self._best_paid(o.after)) for o in outcomes)
                if then > best + _SLIGHT:
                    worth[option.name] = then
        idle = _PATIENCE * self._prospect(root, 0, self._actions - 1, 1) - threat
        return {name: value - idle for name, value in worth.items()}

    def _first(self, option: Option) -> list[Outcome]:
        outcomes = self._root.outcomes(option)
        if option.name in self._plans:
            return outcomes
        return [outcome._replace(after=self._root) for outcome in outcomes]

    def _best_paid(self, after: Situation) -> float:
        actions = self._actions
        paid = after.recall(("paid", actions), lambda: Search(after, actions)._worth_of_paid())
        return max(paid.values(), default=-1.0)

    def _worth_of_paid(self) -> dict[bytes, float]:
        root, worth = self._root, {}
        for option in self._options:
            outcomes = self._first(option)
            if option.cost and outcomes and self._own(outcomes) > _SLIGHT:
                worth[option.name] = self._persisting(outcomes) - self._threat(root)
        return worth

    def _persisting(self, outcomes: list[Outcome]) -> float:
        """What an option gains and spares, if it is taken again whenever it changes nothing.

        That is what would happen. Otherwise a weak blow would be credited with a better plan,
        which it puts off for ever.
        """
        root, again = self._root, [0.0]
        for actions in range(1, self._actions + 1):
            value = 0.0
            for outcome in outcomes:
                after, spent = self._next(outcome), max(outcome.spent[0], 1)
                left = max(actions - spent, 0)
                if after is root:
                    then = again[left] + (expected(root.rest(0)) if left else 0)
                else:
                    then = self._prospect(after, 0, left, 1)
                spared = self._prospect(root, 1, actions, 1) - self._prospect(after, 1, actions, 1)
                value += outcome.chance * (
                    outcome.gain + _CAUTION * spared + _PATIENCE**spent * then
                )
            again.append(value)
        return again[-1]

    def _own(self, outcomes: list[Outcome]) -> float:
        return sum(o.chance * (o.gain + self._later(self._next(o), o.spent[0])) for o in outcomes)

    def _next(self, outcome: Outcome) -> Situation:
        return outcome.after if outcome.chance >= UNLIKELY else self._root

    def _threat(self, situation: Situation) -> float:
        return _CAUTION * self._prospect(situation, 1, self._actions, 1)

    def _later(self, situation: Situation, spent: int) -> float:
        return _PATIENCE**spent * self._prospect(situation, 0, self._actions - spent, 1)

    def _prospect(self, situation: Situation, side: int, actions: int, depth: int) -> float:
        """The most that a side gains in so many actions, `depth` of which may prepare others."""
        if actions <= 0:
            return 0
        key = situation, side, actions, depth
        if key not in self._prospects:
            self._prospects[key] = 0  # A free action may lead back here.
            self._prospects[key] = self._best(*key)
        return self._prospects[key]

    def _best(self, situation: Situation, side: int, actions: int, depth: int) -> float:
        sign, rest = -1 if side else 1, situation.rest(side)

        def then(after: Situation, cost: int, depth: int) -> float:
            return _PATIENCE**cost * self._prospect(after, side, actions - cost, depth)

        if not situation.can_act(side):
            return sum(o.chance * (sign * o.gain + then(o.after, 1, depth)) for o in rest)
        later = _a_turn_on(_a_turn_on(situation, side), 1 - side)
        best = then(later, 1, depth)
        for option in self._shortlist(situation, side):
            outcomes, cost = situation.outcomes(option), option.cost
            if cost > actions:
                continue
            if _repeatable(situation, option, side):
                best = max(best, sign * expected(outcomes) + then(later, max(cost, 1), depth))
            elif self._work > 0 and is_move(option.command):
                best = max([best, *(then(o.after, cost, depth) for o in outcomes[:1])])
            elif self._work > 0 and depth and self._may_prepare(situation, option, side):
                ways = ((o.chance, o.after if o.chance >= UNLIKELY else later) for o in outcomes)
                retries = situation, self._root
                onward = (p * then(to, cost, depth - (to not in retries)) for p, to in ways)
                best = max(best, sign * expected(outcomes) + sum(onward))
        return best + sign * expected(rest)

    def _may_prepare(self, situation: Situation, option: Option, side: int) -> bool:
        """Anyone may get up, get free or take a weapon. Holds are tried only at the root."""
        if option.command.target is None or option.command.action == "break_free":
            return option.cost > 0
        afar = not self._favourites and not situation.sides[0].grips
        return not side and (situation is self._root or afar)

    def _shortlist(self, situation: Situation, side: int) -> list[Option]:
        if (situation, side) not in self._shortlists:
            options = situation.options(side, self._watched[side])
            chosen = [
                o for o in options if not is_move(o.command) and self._tries(situation, side, o)
            ]
            chosen += _approaches(situation, side, options)
            self._work -= sum(_trials(situation.outcomes(option)) for option in chosen)
            self._shortlists[situation, side] = chosen
        return self._shortlists[situation, side]

    def _tries(self, situation: Situation, side: int, option: Option) -> bool:
        """Past the first action, only the best attacks and what has become possible since."""
        if option.name in (self._plans if situation is self._root else self._favourites):
            return True
        if self._work <= 0 or not option.cost:
            return False
        if option.command.target is None or option.command.action == "break_free":
            return True
        plainer = msgpack.encode(replace(option.command, part=None))
        others = situation.options(side, (option.command.action,))
        is_variant = option.command.part and any(o.name == plainer for o in others)
        return option.name not in self._at_root and not is_variant


def likely_options(situation: Situation, side: int) -> list[Option]:
    """As many as a budget allows, by habit's liking, with a variant of each action first."""

    def work_out() -> list[Option]:
        options = situation.options(side)
        listed = [o for o in options if not (is_move(o.command) or _is_a_whim(situation, side, o))]
        listed.sort(key=lambda option: -situation.liking(side, option))
        seen: Counter[str] = Counter()
        places = {}
        for option in listed:
            places[option.name] = seen[option.command.action]
            seen[option.command.action] += 1
        listed.sort(key=lambda option: places[option.name])
        kept, work = [], _FIRST_LOOK[side]
        for option in (*_approaches(situation, side, options), *listed):
            if work > 0:
                kept.append(option)
                work -= _trials(situation.outcomes(option))
        return kept

    return situation.recall(("likely", side), work_out)


def _is_a_whim(situation: Situation, side: int, option: Option) -> bool:
    """Dropping something only seems to pay, when it leaves the budget room for another plan."""
    world, who = situation.world, situation.sides[side]
    drops = option.command.action == "drop"
    return drops and (rules_of(world).appeal(world, who, option.command) or 0) <= 0


def _actions_to_watch(root: Situation, side: int, kept: list[Option]) -> list[str]:
    """Past the first action, the others would only be listed and passed over."""
    rules, options = rules_of(root.world), root.options(side)
    wanted = {option.command.action for option in kept} | {"break_free"}
    open_now = {option.command.action for option in options}
    aimed = {o.command.action for o in options if o.command.target and not o.command.to}
    closed = [name for name in rules.content_actions if name not in open_now]
    passed_over = aimed | set(rules.content_actions).difference(closed[:_OPENINGS])
    return [name for name in rules.by_name if name in wanted or name not in passed_over]


def _trials(outcomes: list[Outcome]) -> int:
    return max(sum(outcome.trials for outcome in outcomes), 1)


def best_attacks(situation: Situation, side: int, options: list[Option]) -> list[Option]:
    """Those of the options that harm and use nothing up, the best first."""
    attacks = (option for option in options if _repeatable(situation, option, side))
    return sorted(attacks, key=lambda attack: -harm_per_action(situation, attack))


def harm_per_action(situation: Situation, attack: Option) -> float:
    return abs(expected(situation.outcomes(attack))) / max(attack.cost, 1)


def is_move(command: Command) -> bool:
    return command.to is not None and command.target is None


def _approaches(situation: Situation, side: int, options: list[Option]) -> list[Option]:
    """For each cost, the move that comes nearest without treading on the other."""
    goal = situation.sides[1 - side].position[0]
    nearest: dict[int, tuple[int, Option]] = {}
    for option in options:
        if is_move(option.command) and option.command.to:
            gap = abs(option.command.to[0] - goal)
            if 0 < gap < nearest.get(option.cost, (situation.gap,))[0]:
                nearest[option.cost] = gap, option
    return [option for _, option in nearest.values()]


def _repeatable(situation: Situation, option: Option, side: int) -> bool:
    """Whether it gains something, and uses nothing up."""

    def work_out() -> bool:
        outcomes, who = situation.outcomes(option), situation.sides[side]
        if expected(outcomes) * (-1 if side else 1) <= 0:
            return False
        later = outcomes[0].after
        after, name = later.sides[side], option.command.action
        if name in rules_of(later.world).content_actions and not later.options(side, (name,)):
            return False
        return (after.supplies, after.holding) == (who.supplies, who.holding)

    return situation.recall(("repeatable", option.name), work_out)


def _a_turn_on(situation: Situation, side: int) -> Situation:
    """Without what is likely to wear off in that side's turn, such as a stun or a raised guard."""

    def work_out() -> Situation:
        after = next((outcome.after for outcome in situation.rest(side)), situation)
        old, new = situation.sides[side], after.sides[side]
        wore_off = old.states() != new.states() or old.marks.keys() > new.marks.keys()
        return after if wore_off else situation

    return situation.recall(("a turn on", side), work_out)
