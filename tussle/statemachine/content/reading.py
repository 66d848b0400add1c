"""Checks content, which is untrusted, and names the path of any mistake in it."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from msgspec import to_builtins

from tussle import limits
from tussle.errors import Invalid
from tussle.events.facts import NO_STATUS, Entrant
from tussle.events.inputs import Input
from tussle.events.validation import as_json, check_name, parse
from tussle.statemachine.basics.dice import Dice
from tussle.statemachine.content.shapes import (
    Content,
    ContentAction,
    ContentNeeds,
    ContentRoll,
    ContentStatus,
    ContentStep,
)
from tussle.statemachine.deciding.directives import DIRECTIVES
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.statuses import Status, linked_groups
from tussle.statemachine.toolkit.conditions import TIMELESS

T = TypeVar("T", bound=Input)

_ROOT = "$.content"
_INNER: dict[type, dict[str, type[Input]]] = {
    ContentStatus: {"each_turn": ContentStep},
    ContentAction: {
        "then": ContentStep,
        "instead": ContentStep,
        "needs": ContentNeeds,
        "roll": ContentRoll,
    },
}
_GOES_WITH = {
    "damage": ("direct",),
    "heal": ("pool",),
    "apply": ("turns", "rounds"),
    "clear": (),
    "push": (),
}


def read_content(rules: Ruleset, written: dict[str, Any]) -> dict[str, Any]:
    """The content as the fight stores it."""
    written = as_json(written, limits.CONTENT_BYTES, _ROOT)
    # msgspec's paths leave out the keys of a map, and its errors suggest nothing.
    _check_fields(Content, written, _ROOT)
    sections = (
        ("statuses", ContentStatus, limits.CONTENT_STATUSES),
        ("actions", ContentAction, limits.CONTENT_ACTIONS),
    )
    for section, kind, most in sections:
        entries = parse(dict[str, Any], written.get(section, {}), f"{_ROOT}.{section}")
        if len(entries) > most:
            raise _wrong(f"Content has at most {most} {section}", f"{_ROOT}.{section}")
        for name, entry in entries.items():
            _check_fields(kind, entry, f"{_ROOT}.{section}.{name}")
            parse(kind, entry, f"{_ROOT}.{section}.{name}")
    content = parse(Content, written, _ROOT)
    _Names(rules, content).check()
    return as_json(to_builtins(content), limits.CONTENT_BYTES, _ROOT)


def _check_fields(kind: type[Input], data: object, where: str) -> None:
    if isinstance(data, list):
        for n, item in enumerate(data[: limits.CONTENT_STEPS]):
            if isinstance(item, dict):
                _check_fields(kind, item, f"{where}[{n}]")
    elif isinstance(data, dict):
        for field, value in data.items():
            check_name("field", field, kind.__struct_fields__, where)
            if inner := _INNER.get(kind, {}).get(field):
                _check_fields(inner, value, f"{where}.{field}")


def _wrong(problem: str, where: str) -> Invalid:
    return Invalid(f"{problem} - at `{where}`")


def _steps(content: Content) -> Iterator[tuple[ContentStep, str]]:
    lists = [(s.each_turn, f"statuses.{name}.each_turn") for name, s in content.statuses.items()]
    for name, action in content.actions.items():
        lists += [
            (action.then, f"actions.{name}.then"),
            (action.instead or (), f"actions.{name}.instead"),
        ]
    for steps, where in lists:
        yield from ((step, f"{_ROOT}.{where}[{n}]") for n, step in enumerate(steps))


def _check_dice(amount: int | str | None, where: str) -> None:
    try:
        if isinstance(amount, str):
            Dice.parse(amount)
    except ValueError as error:
        raise _wrong(str(error), where) from None


def _check_time(timed: ContentStatus | ContentStep, where: str) -> None:
    if timed.turns and timed.rounds:
        raise _wrong("Give `turns` or `rounds`, not both", where)


class _Names:
    """Whatever content names must exist, and what it declares must not."""

    def __init__(self, rules: Ruleset, content: Content) -> None:
        self._rules, self._content = rules, content
        self._conditions = {*rules.conditions, *content.statuses}
        self._givable = {*rules.givable, *content.statuses}
        self._forbiddable = {*rules.by_name, *rules.answers, *content.actions} - {"pass"}

    def check(self) -> None:
        rules, content = self._rules, self._content
        stock = {*rules.conditions, *rules.by_name, *rules.answers, *DIRECTIVES}
        stock |= {
            NO_STATUS,
            "decline",
            "create",
            rules.holds.name,
            *(m.name for m in rules.machines),
        }
        for section, names in ("statuses", content.statuses), ("actions", content.actions):
            for name in filter(stock.__contains__, names):
                raise _wrong(
                    f'The {rules.name} rules use the name "{name}". Choose another',
                    f"{_ROOT}.{section}.{name}",
                )
        for name, status in content.statuses.items():
            self._status(status, f"{_ROOT}.statuses.{name}")
        links = [Status(name, again=s.again, after=s.after) for name, s in content.statuses.items()]
        for group in linked_groups(links):
            if len(group) > limits.CONTENT_CHAIN:
                most = f"`again` and `after` may link at most {limits.CONTENT_CHAIN} statuses"
                raise _wrong(most, f"{_ROOT}.statuses.{group[0].name}")
        for name, action in content.actions.items():
            self._action(action, f"{_ROOT}.actions.{name}")
        for step, where in _steps(content):
            self._step(step, where)

    def _status(self, status: ContentStatus, where: str) -> None:
        _check_time(status, where)
        for field, other in ("again", status.again), ("after", status.after):
            if other is not None:
                check_name("status", other, self._content.statuses, f"{where}.{field}")
        for purpose in status.modifiers:
            check_name("purpose", purpose, {*self._rules.dice_for, "healing"}, f"{where}.modifiers")
        for name in status.forbids:
            if name in ("pass", "decline"):
                raise _wrong(
                    f"Without `{name}` a fight could stall, so nothing forbids it",
                    f"{where}.forbids",
                )
            check_name("action or answer", name, self._forbiddable, f"{where}.forbids")

    def _action(self, action: ContentAction, where: str) -> None:
        aimed = action.range is not None
        if action.like is not None:
            check_name("stock action", action.like, self._rules.by_name, f"{where}.like")
            if aimed or action.roll:
                raise _wrong(
                    "An action that is `like` another takes that one's `range` and `roll`", where
                )
            stock = self._rules.by_name[action.like]
            aimed = not {"target", "targets"}.isdisjoint(stock.needs + stock.takes)
        elif action.instead is not None:
            raise _wrong("`instead` needs `like`. Use `then`", f"{where}.instead")
        if action.then and action.instead is not None:
            raise _wrong("Give `then` or `instead`, not both", where)
        if action.needs.target and not aimed:
            raise _wrong("This action has no target. Give it a `range`", f"{where}.needs.target")
        if not aimed and any(step.push for step in action.instead or action.then):
            raise _wrong("A `push` needs two parties, and this action has no target", where)
        for side, names in ("self", action.needs.self), ("target", action.needs.target):
            for name in names:
                check_name("condition", name, self._conditions, f"{where}.needs.{side}")
        _check_dice(action.roll.dice if action.roll else None, f"{where}.roll.dice")

    def _step(self, step: ContentStep, where: str) -> None:
        rules, given = self._rules, to_builtins(step)
        if len(verbs := [verb for verb in _GOES_WITH if verb in given]) != 1:
            raise _wrong(f"A step has exactly one of: {', '.join(_GOES_WITH)}", where)
        [verb] = verbs
        takes = (
            *_GOES_WITH[verb],
            *(rules.damage_takes if verb == "damage" else ()),
            "who",
            "resist",
        )
        for field in given.keys() - {verb, *takes}:
            raise _wrong(
                f"`{verb}` does not take `{field}` here. It takes: {', '.join(takes)}", where
            )
        for field, words in rules.vocabulary.items():
            if field in given:
                check_name(field, given[field], words, f"{where}.{field}")
        _check_dice(step.heal if step.damage is None else step.damage, f"{where}.{verb}")
        _check_time(step, where)
        if step.apply is not None:
            if step.apply in self._conditions - self._givable:
                raise _wrong(
                    f'Only an action of the rules brings "{step.apply}" about. Use `like`',
                    f"{where}.apply",
                )
            check_name("status", step.apply, self._givable, f"{where}.apply")
            if step.apply in TIMELESS and (step.turns or step.rounds):
                raise _wrong(f'"{step.apply}" cannot be given for a time', where)
        if step.clear in TIMELESS:
            raise _wrong(f'No step can clear "{step.clear}"', f"{where}.clear")
        if step.clear is not None:
            check_name("condition", step.clear, self._conditions, f"{where}.clear")


def check_against_sheets(
    rules: Ruleset, content: dict[str, Any], entrants: Collection[Entrant]
) -> None:
    """Pools and skills exist only on sheets."""
    pools = {pool for entrant in entrants for pool in entrant.pools}
    resistances = rules.resistances([parse(rules.sheet, entrant.sheet) for entrant in entrants])
    for step, where in _steps(parse(Content, content)):
        if step.pool is not None:
            check_name("pool", step.pool, pools, f"{where}.pool")
        if step.resist is not None:
            check_name("roll to resist", step.resist, resistances, f"{where}.resist")
