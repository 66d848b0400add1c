"""Finds the parts of content, wherever they are, each with its path."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tussle.statemachine.content.shapes import (
    Content,
    ContentAction,
    ContentAmount,
    ContentStatus,
    ContentStep,
    ContentTest,
    ContentZone,
    Steps,
    listed,
)

ROOT = "$.content"
ROLES = {"holder": "holding_{}", "held": "held_in_{}"}
"""The name of the status that each party to a position has."""
NEAR = "near_{}"
"""The name of the status that the aura of another gives."""
_DICE = re.compile(r"[dD]?\d")

Owner = ContentStatus | ContentAction | ContentZone


def statuses(content: Content) -> Iterator[tuple[str, ContentStatus, str]]:
    """Those of positions come after the plain ones, and those of auras last."""
    yield from _declared(content)
    for name, status, where in _declared(content):
        if status.aura:
            yield NEAR.format(name), status.aura.gives, f"{where}.aura.gives"


def _declared(content: Content) -> Iterator[tuple[str, ContentStatus, str]]:
    for name, status in content.statuses.items():
        yield name, status, f"{ROOT}.statuses.{name}"
    for name, position in content.positions.items():
        for role, pattern in ROLES.items():
            if (side := getattr(position, role)) is not None:
                yield pattern.format(name), side, f"{ROOT}.positions.{name}.{role}"


def owners(content: Content) -> Iterator[tuple[str, Owner, str]]:
    """Everything that can have steps."""
    yield from statuses(content)
    for name, action in content.actions.items():
        yield name, action, f"{ROOT}.actions.{name}"
    for name, zone in content.zones.items():
        yield name, zone, f"{ROOT}.zones.{name}"


def lists_of(owner: Owner) -> dict[str, Steps]:
    if isinstance(owner, ContentAction):
        return {"then": owner.then, "instead": owner.instead or (), "failed": owner.failed}
    return {"each_turn": owner.each_turn} | {f"when.{k}": steps for k, steps in owner.when.items()}


def steps_of(owner: Owner, where: str = "") -> Iterator[tuple[ContentStep, str]]:
    """Those within other steps too."""
    for field, steps in lists_of(owner).items():
        yield from _within(steps, f"{where}.{field}")


def _within(steps: Steps, where: str) -> Iterator[tuple[ContentStep, str]]:
    for n, step in enumerate(steps):
        yield step, f"{where}[{n}]"
        yield from _within(step.failed, f"{where}[{n}].failed")
        yield from _within(step.passed, f"{where}[{n}].passed")


def entries(
    given: Mapping[str, Any] | tuple[Mapping[str, Any], ...],
) -> Iterator[tuple[dict[str, Any], ContentTest | None]]:
    """Of `modifiers`, `against` or `twice`: each entry's purposes, and its `if`."""
    for entry in given if isinstance(given, tuple) else (given,):
        if purposes := {purpose: value for purpose, value in entry.items() if purpose != "if"}:
            yield purposes, entry.get("if")


def all_tests(owner: Owner, where: str = "") -> Iterator[tuple[ContentTest, str]]:
    """Those within other tests too."""
    found = [(step.test, f"{at}.if") for step, at in steps_of(owner, where)]
    if isinstance(owner, ContentAction):
        found.append((owner.needs, f"{where}.needs"))
    elif isinstance(owner, ContentStatus):
        for field in ("modifiers", "against", "twice"):
            found += [(test, f"{where}.{field}") for _, test in entries(getattr(owner, field))]
    for test, at in found:
        if isinstance(test, ContentTest):
            yield from with_inner_tests(test, at)


def with_inner_tests(test: ContentTest, where: str = "") -> Iterator[tuple[ContentTest, str]]:
    yield test, where
    for n, each in enumerate(test.any):
        yield from with_inner_tests(each, f"{where}.any[{n}]")
    if isinstance(test.lacks, ContentTest):
        yield from with_inner_tests(test.lacks, f"{where}.not")
    for party, each in parties_of(test):
        yield from with_inner_tests(each, f"{where}.{party}")


def lacked(test: ContentTest) -> tuple[str, ...]:
    """The names in its `not`."""
    return () if isinstance(test.lacks, ContentTest) else listed(test.lacks)


def dice_in(amount: int | str | ContentAmount | None) -> str | None:
    if isinstance(amount, ContentAmount):
        return amount.of if _DICE.match(amount.of) else None
    return amount if isinstance(amount, str) else None


def parties_of(test: ContentTest) -> Iterator[tuple[str, ContentTest]]:
    for party, given in ("self", test.self), ("other", test.other), ("target", test.target):
        if given:
            yield party, given if isinstance(given, ContentTest) else ContentTest(has=given)
