"""What `content` in a setup can hold. docs/your-own-game.md says what each field does."""

from typing import Annotated, Literal

from msgspec import Meta

from tussle import limits
from tussle.events.commands import Count
from tussle.events.inputs import Amount, Id, Input, Name, Number, Text
from tussle.statemachine.dice import DiceText

Names = Annotated[tuple[Id, ...], Meta(max_length=limits.CONTENT_ACTIONS)]


class ContentStep(Input, frozen=True):
    """One of `damage`, `heal`, `apply`, `clear` and `push`, with the fields that go with it."""

    damage: Amount | DiceText | None = None
    type: Id | None = None
    part: Id | None = None
    lethal: bool | None = None
    direct: bool | None = None
    heal: Amount | DiceText | None = None
    pool: Id | None = None
    apply: Id | None = None
    turns: Count | None = None
    rounds: Count | None = None
    clear: Id | None = None
    push: Annotated[int, Meta(ge=1, le=limits.KNOCKBACK_YARDS)] | None = None
    who: Literal["target", "self"] = "target"
    resist: Id | None = None


Steps = Annotated[tuple[ContentStep, ...], Meta(max_length=limits.CONTENT_STEPS)]


class ContentStatus(Input, frozen=True):
    """With neither `turns` nor `rounds`, it lasts until it is cleared."""

    turns: Count | None = None
    rounds: Count | None = None
    each_turn: Steps = ()
    modifiers: Annotated[dict[Id, Number], Meta(max_length=limits.LABELS)] = {}
    forbids: Names = ()
    again: Id | None = None
    after: Id | None = None
    begins: Name | None = None
    ends: Name | None = None


class ContentNeeds(Input, frozen=True):
    """The conditions that the actor and the target must have."""

    self: Names = ()
    target: Names = ()


class ContentRoll(Input, frozen=True):
    """It succeeds at `needs` or more."""

    dice: DiceText
    needs: Number


class ContentAction(Input, frozen=True):
    """It is attempted `like` a stock action, or else within a `range` and with a `roll`."""

    like: Id | None = None
    then: Steps = ()
    instead: Steps | None = None
    range: Annotated[int, Meta(ge=0, le=limits.COORDINATE)] | None = None
    roll: ContentRoll | None = None
    needs: ContentNeeds = ContentNeeds()
    uses: Id | None = None
    learned: bool = False
    cost: Annotated[int, Meta(ge=0, le=limits.ACTIONS_PER_ROUND)] | None = None
    label: Name | None = None
    description: Text | None = None


class Content(Input, frozen=True):
    """A game's own statuses and actions, by name."""

    statuses: Annotated[dict[Id, ContentStatus], Meta(max_length=limits.CONTENT_STATUSES)] = {}
    actions: Annotated[dict[Id, ContentAction], Meta(max_length=limits.CONTENT_ACTIONS)] = {}
