"""The records that a scenario file holds."""

from typing import Any, Literal

from msgspec import field

from tussle.events.commands import Command, Id, Input


class ExpectedHold(Input, frozen=True):
    holder: str | None = None
    held: str | None = None
    state: str | None = None
    part: str | None = None
    using: str | None = None
    mutual: bool | None = None
    position: str | None = None


class ExpectedCombatant(Input, frozen=True):
    has: tuple[str, ...] = field(name="is", default=())
    lacks: tuple[str, ...] = field(name="not", default=())
    conditions: tuple[str, ...] | None = None
    name: str | None = None
    team: str | None = None
    hp: int | None = None
    fp: int | None = None
    sdc: int | None = None
    pools: dict[str, int] = {}
    actions_left: int | None = None
    position: tuple[int, int] | None = None
    facing: tuple[int, int] | None = None
    holding: tuple[str, ...] | None = None
    carrying: tuple[str, ...] | None = None
    marks: dict[str, int] = {}
    present: bool | None = None
    surrendered: bool | None = None
    out: str | None = None
    full: dict[str, int] = {}
    injuries: tuple[str, ...] | None = None
    supplies: dict[str, int] = {}
    meta: dict[str, Any] = {}


ANY = "*"
"""The default of a field for which null is a value that can be expected."""


class Expected(Input, frozen=True):
    """A part of the state, once the step's exchange is over."""

    id: str | None = None
    ruleset: str | None = None
    ruleset_version: int | None = None
    version: int | None = None
    status: Literal["active", "paused", "ended"] | None = None
    round: int | None = None
    order: tuple[str, ...] | None = None
    turn: str | None = ANY
    waiting_for: tuple[str, ...] | None = None
    winner: str | None = ANY
    pending: dict[str, Any] | Literal["*"] | None = "*"
    combatants: dict[str, ExpectedCombatant] = {}
    holds: tuple[ExpectedHold, ...] | None = None
    ground: tuple[dict[str, Any], ...] | None = None
    zones: tuple[dict[str, Any], ...] | None = None


class Step(Input, frozen=True):
    """`command` stays as it was written, since a step may expect it to be refused as invalid."""

    command: dict[str, Any]
    answers: dict[Id, tuple[Id | Command, ...]] = {}
    never_offered: dict[Id, tuple[Id, ...]] = {}
    refused: str | None = None
    expect: Expected | None = None


class Scenario(Input, frozen=True):
    """`setup` is the body that creates the encounter, as it was written."""

    title: str
    setup: dict[str, Any]
    steps: tuple[Step, ...] = ()
    refused: str | None = None


STEP_FIELDS = ("answers", "never_offered", "refused", "expect")
