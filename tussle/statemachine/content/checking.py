"""Whatever content names must exist, what it declares must not, and its fields must go together."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from msgspec import to_builtins

from tussle import limits
from tussle.errors import Invalid
from tussle.events.facts import NO_STATUS
from tussle.events.validation import check_name
from tussle.statemachine.basics.dice import Dice
from tussle.statemachine.content import parts, sheets
from tussle.statemachine.content.harm import EVERY_TYPE
from tussle.statemachine.content.parts import ROOT
from tussle.statemachine.content.records import own_types
from tussle.statemachine.content.shapes import (
    Content,
    ContentAction,
    ContentAmount,
    ContentAura,
    ContentStatus,
    ContentStep,
    ContentTest,
    listed,
)
from tussle.statemachine.content.steps import VERBS
from tussle.statemachine.content.upkeep import WHILE_HELD
from tussle.statemachine.deciding.directives import RESERVED
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.statuses import Status, linked_groups
from tussle.statemachine.toolkit.conditions import TIMELESS

_GOES_WITH = {
    "damage": ("direct", "half", "pool", "type"),
    "heal": ("pool",),
    "apply": ("turns", "rounds"),
    "zone": ("rounds",),
    "save": ("failed", "passed"),
    "roll": ("failed", "passed"),
}
_ON_ANY_STEP = ("who", "if", "resist", "difficulty")
_NOT_IN_AN_AURA = ("turns", "rounds", "while", "again", "after", "absorbs", "hidden", "aura")
_A_SLIP = 0.8
"""How like a known name a new one must be, to be taken for a slip of the hand."""


def wrong(problem: str, where: str) -> Invalid:
    return Invalid(f"{problem} - at `{where}`")


def _check_dice(amount: object, where: str) -> None:
    try:
        if isinstance(amount, str):
            Dice.parse(amount)
    except ValueError as error:
        raise wrong(str(error), where) from None


def _check_time(timed: ContentStatus | ContentStep, where: str) -> None:
    if timed.turns and timed.rounds:
        raise wrong("Give `turns` or `rounds`, not both", where)


def _check_aura(aura: ContentAura, status: ContentStatus, where: str) -> None:
    if status.hidden:
        raise wrong("An aura shows, so its status cannot be `hidden`", where)
    for field in filter(to_builtins(aura.gives).__contains__, _NOT_IN_AN_AURA):
        raise wrong(f"What an aura gives has no `{field}`", f"{where}.gives")


def _check_not_a_slip(kind: str, name: str, known: Collection[str], where: str) -> None:
    """For a field that takes names of one's own."""
    if name not in known and (close := get_close_matches(name, known, 1, _A_SLIP)):
        check_name(kind, name, close, where)


class Checker:
    def __init__(self, rules: Ruleset, content: Content) -> None:
        self._rules, self._content = rules, content
        self._statuses = {name: status for name, status, _ in parts.statuses(content)}
        self._conditions = {*rules.conditions, *self._statuses}
        self._lasting = {*rules.machine_of, *self._statuses}
        self._givable = {*rules.givable, *content.statuses}
        self._forbiddable = {*rules.by_name, *rules.answers, *content.actions} - {"pass"}
        self._positions = (NO_STATUS, *content.positions)
        self._types = own_types(rules, content)

    def check(self) -> None:
        self._declared()
        self._links()
        self._ways_in()
        for _, owner, where in parts.owners(self._content):
            if isinstance(owner, ContentStatus):
                self._status(owner, where)
            elif isinstance(owner, ContentAction):
                self._action(owner, where)
            elif owner.lasts_while:
                check_name("status", owner.lasts_while, self._lasting, f"{where}.while")
            for step, at in parts.steps_of(owner, where):
                self._step(step, owner, at)
            for test, at in parts.all_tests(owner, where):
                self._test(test, at)

    def _declared(self) -> None:
        rules, content = self._rules, self._content
        machines = (rules.holds.name, *(machine.name for machine in rules.machines))
        stock = {*rules.conditions, *rules.by_name, *rules.answers, *RESERVED, *machines}
        stock |= {NO_STATUS, "decline", "create"}
        sections: dict[str, tuple[Collection[str], Collection[str]]] = {
            "statuses": (content.statuses, stock | ({"position"} if content.positions else set())),
            "actions": (content.actions, stock),
            "positions": (content.positions, {NO_STATUS}),
            "zones": (content.zones, {"damage"}),
        }
        for section, (names, taken) in sections.items():
            for name in filter(taken.__contains__, names):
                problem = f'The {rules.name} rules use the name "{name}". Choose another'
                raise wrong(problem, f"{ROOT}.{section}.{name}")
        seen = set()
        for name, _, where in parts.statuses(content):
            if name in seen or name in stock:
                raise wrong(f'This status is called "{name}", and so is another', where)
            seen.add(name)
        for section, others in ("pools", content.pools), ("zones", content.zones):
            for name in filter(seen.__contains__, others):
                raise wrong(f'A status is called "{name}" too', f"{ROOT}.{section}.{name}")

    def _links(self) -> None:
        for _, status, where in parts.statuses(self._content):
            for field, other in ("again", status.again), ("after", status.after):
                if other is not None:
                    check_name("status", other, self._content.statuses, f"{where}.{field}")
                    if status.hidden != self._statuses[other].hidden:
                        raise wrong("Linked statuses are all `hidden`, or none is", where)
        links = [Status(name, again=s.again, after=s.after) for name, s in self._statuses.items()]
        for group in linked_groups(links):
            if len(group) > limits.CONTENT_CHAIN:
                most = f"`again` and `after` may link at most {limits.CONTENT_CHAIN} statuses"
                raise wrong(most, f"{ROOT}.statuses.{group[0].name}")

    def _ways_in(self) -> None:
        positions, reached = self._content.positions, {NO_STATUS}
        for _ in positions:
            reached |= {n for n, p in positions.items() if not p.sources or reached & {*p.sources}}
        for name, position in positions.items():
            for source in position.sources:
                check_name("position", source, self._positions, f"{ROOT}.positions.{name}.from")
        if name := next((name for name in positions if name not in reached), ""):
            problem = "No hold can get here, since a new hold has the position `none`"
            raise wrong(problem, f"{ROOT}.positions.{name}.from")

    def _status(self, status: ContentStatus, where: str) -> None:
        _check_time(status, where)
        if status.stacks and (status.absorbs or status.again):
            raise wrong("A status that `stacks` has neither `absorbs` nor `again`", where)
        for field in ("modifiers", "against", "twice"):
            self._rolls(getattr(status, field), f"{where}.{field}")
        for name in status.forbids:
            if name in ("pass", "decline"):
                problem = f"Without `{name}` a fight could stall, so nothing forbids it"
                raise wrong(problem, f"{where}.forbids")
            check_name("action or answer", name, self._forbiddable, f"{where}.forbids")
        for name in status.immune:
            check_name("status", name, self._givable, f"{where}.immune")
        for field in ("takes", "deals"):
            for name in getattr(status, field):
                stock = (*self._rules.vocabulary.get("type", ()), EVERY_TYPE)
                _check_not_a_slip("type", name, stock, f"{where}.{field}")
        if needed := status.lasts_while:
            check_name("status", needed, {*self._lasting, WHILE_HELD}, f"{where}.while")
        if status.aura:
            _check_aura(status.aura, status, f"{where}.aura")
        for field, key, _ in sheets.changes_of(status):
            self._number(field, key, f"{where}.sheet")
            if field == "arms":
                raise wrong("No status changes `arms`", f"{where}.sheet")

    def _rolls(self, given: dict[str, object] | tuple[dict[str, object], ...], where: str) -> None:
        for entry in given if isinstance(given, tuple) else (given,):
            for purpose, value in entry.items():
                check_name("purpose", purpose, {*self._rules.dice_for, "healing", "if"}, where)
                if isinstance(value, ContentTest) != (purpose == "if"):
                    raise wrong("`if` takes tests, and nothing else does", f"{where}.{purpose}")

    def _number(self, field: str, key: str | None, where: str, *more: str) -> None:
        numbers = sheets.numbers(self._rules.sheet)
        check_name("number of a sheet", field, (*numbers, *more), where)
        if numbers.get(field, False) != (key is not None):
            has = "several numbers: name one of them" if key is None else "one number"
            raise wrong(f"`{field}` has {has}", where)

    def _action(self, action: ContentAction, where: str) -> None:
        aimed = action.range is not None or action.area is not None or bool(action.answers)
        steps = [step for step, _ in parts.steps_of(action)]
        if action.like is not None:
            check_name("stock action", action.like, self._rules.by_name, f"{where}.like")
            if action.range is not None or action.roll:
                problem = "An action that is `like` another takes that one's `range` and `roll`"
                raise wrong(problem, where)
            stock = self._rules.by_name[action.like]
            aimed = aimed or not {"target", "targets"}.isdisjoint(stock.needs + stock.takes)
        elif action.instead is not None:
            raise wrong("`instead` needs `like`. Use `then`", f"{where}.instead")
        if action.then and action.instead is not None:
            raise wrong("Give `then` or `instead`, not both", where)
        if action.answers is not None:
            check_name("kind of prompt", action.answers, self._rules.reacts_to, f"{where}.answers")
            if action.like or action.area is not None:
                raise wrong("An action that `answers` has neither `like` nor `area`", where)
        if action.needs.target and not aimed:
            raise wrong("This action has no target. Give it a `range`", f"{where}.needs.target")
        if not aimed and any((s.push or s.pull) and isinstance(s.who, str) for s in steps):
            raise wrong(
                "A `push` or a `pull` needs two parties, and this action has no target", where
            )
        if action.shape != "burst" and not action.area:
            raise wrong("A `shape` needs an `area`", where)
        if (action.area or 0) > limits.ZONE_AREA and any(step.zone for step in steps):
            raise wrong(f"A zone has an `area` of at most {limits.ZONE_AREA}", f"{where}.area")
        for name in action.uses if isinstance(action.uses, dict) else ():
            _check_not_a_slip("pool", name, self._content.pools, f"{where}.uses")
        _check_dice(action.roll.dice if action.roll else None, f"{where}.roll.dice")

    def _step(self, step: ContentStep, owner: parts.Owner, where: str) -> None:
        verb = self._verb(step, where)
        action = owner if isinstance(owner, ContentAction) else None
        if step.teleport and (action is None or action.like):
            raise wrong("Only an action that is `like` no other can `teleport`", where)
        if step.avoid and not (action and action.answers):
            raise wrong("Only an action that `answers` can `avoid`", where)
        if (step.save or step.roll) and not (step.failed or step.passed):
            raise wrong(f"`{verb}` needs steps in `failed` or `passed`", where)
        if step.half and not step.resist:
            raise wrong("`half` needs `resist`", where)
        if step.difficulty and not (step.resist or step.save):
            raise wrong("`difficulty` needs `resist` or `save`", where)
        if step.part is not None:
            check_name("part", step.part, self._rules.vocabulary["part"], f"{where}.part")
        if step.type is not None:
            named = (name for s in self._statuses.values() for name in (*s.takes, *s.deals))
            known = {*self._rules.vocabulary.get("type", ()), *named}
            _check_not_a_slip("type", step.type, known, f"{where}.type")
        amount = step.heal if step.damage is None else step.damage
        _check_dice(dice := parts.dice_in(amount), f"{where}.{verb}")
        if isinstance(amount, ContentAmount) and not dice:
            if amount.of == "stacks" and not isinstance(owner, ContentStatus):
                raise wrong("Only a status has `stacks`", f"{where}.{verb}.of")
            field, _, key = amount.of.partition(".")
            self._number(field, key or None, f"{where}.{verb}.of", "dealt", "stacks")
        _check_dice(step.roll.dice if step.roll else None, f"{where}.roll.dice")
        if step.position is not None:
            check_name("position", step.position, self._positions, f"{where}.position")
        if step.zone is not None:
            check_name("zone", step.zone, self._content.zones, f"{where}.zone")
        self._condition(step, where)

    def _verb(self, step: ContentStep, where: str) -> str:
        given = to_builtins(step)
        if len(verbs := [verb for verb in VERBS if verb in given]) != 1:
            raise wrong(f"A step has exactly one of: {', '.join(VERBS)}", where)
        [verb] = verbs
        if given[verb] is False:
            raise wrong(f"`{verb}` cannot be false. Leave the step out", where)
        takes = _GOES_WITH.get(verb, ())
        if verb == "damage":
            takes = ("pool", "half") if step.pool else (*takes, *self._rules.damage_takes)
        takes = tuple(dict.fromkeys((*takes, *_ON_ANY_STEP)))
        for field in given:
            if field != verb and field not in takes:
                problem = f"`{verb}` does not take `{field}` here. It takes: {', '.join(takes)}"
                raise wrong(problem, where)
        return verb

    def _condition(self, step: ContentStep, where: str) -> None:
        _check_time(step, where)
        if step.apply is not None:
            if step.apply in self._conditions - self._givable:
                how = "`position` or `aura`" if step.apply in self._statuses else "`like`"
                problem = f'No step applies "{step.apply}". Use {how}'
                raise wrong(problem, f"{where}.apply")
            check_name("status", step.apply, self._givable, f"{where}.apply")
            if step.apply in TIMELESS and (step.turns or step.rounds):
                raise wrong(f'"{step.apply}" cannot be given for a time', where)
        if step.clear in TIMELESS:
            raise wrong(f'No step can clear "{step.clear}"', f"{where}.clear")
        if step.clear is not None:
            check_name("condition", step.clear, self._conditions, f"{where}.clear")

    def _test(self, test: ContentTest, where: str) -> None:
        if test.margin and not re.search(r"\]\.(failed|passed)\[", where):
            raise wrong("`margin` is for a step in the `failed` or `passed` of another", where)
        for name in (*listed(test.has), *parts.lacked(test)):
            check_name("condition", name, self._conditions, where)
        for name in listed(test.position):
            check_name("position", name, self._positions, f"{where}.position")
        for name in listed(test.type):
            check_name("type", name, (*self._types, "lethal", "non_lethal"), f"{where}.type")
        for name, level in (*test.below.items(), *test.above.items()):
            if name in self._conditions and isinstance(level, str):
                raise wrong("Stacks are tested by their number, not by a share", where)
