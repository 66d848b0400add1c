"""What `content` in a setup can hold. docs/content.md is made from these records."""

from typing import Annotated, Literal

from msgspec import Meta

from tussle import limits
from tussle.events.commands import Count
from tussle.events.inputs import Amount, Id, Input, Name, Number, Text
from tussle.statemachine.basics.dice import DiceText

Names = Annotated[tuple[Id, ...], Meta(max_length=limits.CONTENT_ACTIONS)]


class ContentStep(Input, frozen=True):
    """One of `damage`, `heal`, `apply`, `clear` and `push`, with the fields that go with it."""

    damage: Amount | DiceText | None = None
    """Deals this much damage by the rules, in the name of the actor or of whoever applied the
    status."""
    type: Id | None = None
    """With `damage`, in `3d6` and `d20`: the type of damage."""
    part: Id | None = None
    """With `damage`, in `3d6`: the part of the body."""
    lethal: bool | None = None
    """With `damage`, in `opposed`: whether it can kill."""
    direct: bool | None = None
    """With `damage`: whether it passes through armour and S.D.C."""
    heal: Amount | DiceText | None = None
    """Restores this much, up to the full value. It does nothing for anyone who looks dead."""
    pool: Id | None = None
    """With `heal`: the pool to restore. By default, `hp`."""
    apply: Id | None = None
    """Gives one of your statuses or a condition of the ruleset, if the subject can have it."""
    turns: Count | None = None
    """With `apply`: how many turns it lasts."""
    rounds: Count | None = None
    """With `apply`: how many rounds it lasts."""
    clear: Id | None = None
    """Ends a status or a condition, or the holds behind a condition such as `grappled`."""
    push: Annotated[int, Meta(ge=1, le=limits.KNOCKBACK_YARDS)] | None = None
    """Moves the subject so many squares straight away from the other party. It stops at an
    obstacle, and breaks bodily holds."""
    who: Literal["target", "self"] = "target"
    """The step's subject. `target` is an action's target or a status's bearer. `self` is the actor,
    or whoever applied the status. If nobody did, the step is skipped."""
    resist: Id | None = None
    """An attribute, skill or save. The step is skipped if its subject passes a check of it."""


Steps = Annotated[tuple[ContentStep, ...], Meta(max_length=limits.CONTENT_STEPS)]


class ContentStatus(Input, frozen=True):
    """With neither `turns` nor `rounds`, it lasts until it is cleared."""

    turns: Count | None = None
    """It lasts for this many of the bearer's turns, counting those that begin after it was applied.
    Skipped turns count. With `turns: free`, each `end_round` is one turn."""
    rounds: Count | None = None
    """It lasts until this many rounds have ended. With ordered turns, a round in which the bearer
    had no turn left does not count."""
    each_turn: Steps = ()
    """Steps that run as each of the bearer's turns begins. They never prompt anyone, and they stop
    at death."""
    modifiers: Annotated[dict[Id, Number], Meta(max_length=limits.LABELS)] = {}
    """An amount for each purpose of a roll, such as `{"attack": 2}`. A positive one helps whoever
    rolls. It shows in the timeline under the status's name, and counts in the odds."""
    forbids: Names = ()
    """Actions and answers, by their exact names, so `dodge` still allows `retreat_dodge`. `move`
    also forbids the step that comes with an attack. `pass` and `decline` cannot be forbidden."""
    again: Id | None = None
    """The status of yours that it becomes when it, or one linked to it, is applied to the bearer
    again. Without this it stays as it is, and the longer time counts."""
    after: Id | None = None
    """The status of yours that it becomes when its time runs out."""
    begins: Name | None = None
    """Words for the timeline that follow the bearer's name, such as "is caught in a net"."""
    ends: Name | None = None
    """The same, for when it ends."""


class ContentNeeds(Input, frozen=True):
    """The conditions that the actor and the target must have."""

    self: Names = ()
    """The actor must have all of these."""
    target: Names = ()
    """The target must have all of these."""


class ContentRoll(Input, frozen=True):
    """It succeeds at `needs` or more."""

    dice: DiceText
    """The dice that the actor rolls, with the purpose `check`."""
    needs: Number
    """The lowest total that succeeds."""


class ContentAction(Input, frozen=True):
    """It is attempted `like` a stock action, or else within a `range` and with a `roll`."""

    like: Id | None = None
    """An action of the ruleset, whose fields, cost, restrictions, roll and defences it takes.
    Whatever forbids that action forbids this one."""
    then: Steps = ()
    """Steps that run on success. With `like`, they follow that action's usual outcome."""
    instead: Steps | None = None
    """With `like`: steps that run on success, in place of the usual outcome."""
    range: Annotated[int, Meta(ge=0, le=limits.COORDINATE)] | None = None
    """Without `like`: it takes a `target` who is within this many squares and not behind an
    obstacle. With neither field, it acts on the actor."""
    roll: ContentRoll | None = None
    """Without `like`: the roll that it needs. With neither field, it always succeeds."""
    needs: ContentNeeds = ContentNeeds()
    """The conditions without which it cannot be used."""
    uses: Id | None = None
    """A supply. One is spent whether or not the action succeeds."""
    learned: bool = False
    """Whether it is only for those who have it in `knows`."""
    cost: Annotated[int, Meta(ge=0, le=limits.ACTIONS_PER_ROUND)] | None = None
    """The actions that it takes. By default 1, or the cost of the action that it is like."""
    label: Name | None = None
    """Its name in menus."""
    description: Text | None = None
    """A sentence for menus."""


class Content(Input, frozen=True):
    """A game's own statuses and actions, by name."""

    statuses: Annotated[dict[Id, ContentStatus], Meta(max_length=limits.CONTENT_STATUSES)] = {}
    """Lasting effects, such as poison or a blessing."""
    actions: Annotated[dict[Id, ContentAction], Meta(max_length=limits.CONTENT_ACTIONS)] = {}
    """Things to do on a turn, such as drinking a potion or casting a spell."""
