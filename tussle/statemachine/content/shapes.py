"""What `content` in a setup can hold. docs/content.md is made from these records.

A stored fight has its content with the fields in this order, so a new field goes last.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from tussle import limits
from tussle.events.commands import Count
from tussle.events.inputs import Amount, Id, Input, Name, Number, Text
from tussle.statemachine.basics.dice import DiceText

Names = Annotated[tuple[Id, ...], Meta(max_length=limits.CONTENT_ACTIONS)]
Distance = Annotated[int, Meta(ge=0, le=limits.COORDINATE)]
Shove = Annotated[int, Meta(ge=1, le=limits.KNOCKBACK_YARDS)]
Factor = Annotated[float, Meta(ge=-1000, le=1000)]
Side = Literal["enemies", "allies", "any"]
Keep = Literal["best", "worst"]
Trigger = Literal[
    "hit", "was_hit", "dealt", "hurt", "held", "down", "turn_end", "expires", "gained"
]

_FEW, _LISTED = Meta(max_length=limits.LABELS), Meta(max_length=limits.CONTENT_STEPS)
Percentage = Annotated[str, Meta(pattern="^[0-9]{1,3}%$")]
Levels = Annotated[dict[Id, Number | Percentage], _FEW]


def listed(names: str | tuple[str, ...]) -> tuple[str, ...]:
    """For a field that takes one name or several."""
    return (names,) if isinstance(names, str) else names


class ContentSelector(Input, frozen=True):
    """Everyone else who is so near, but for the dead and those behind an obstacle."""

    within: Distance
    """In squares."""
    side: Side = "any"
    """Only `enemies`, or only `allies`."""


class ContentTest(Input, frozen=True):
    """Tests of a subject, all of which must hold.

    The subject is that of the step, the target in `needs`, and the bearer in a modifier. The other
    party of the actor or bearer is `other`, and that of anyone else is the actor or bearer. No test
    sees another team's hidden status.
    """

    has: Id | Names = field(name="is", default=())
    """The subject has all of these statuses and conditions."""
    lacks: "Id | Names | ContentTest" = field(name="not", default=())
    """It has none of these. With tests: they do not all hold."""
    below: Levels = {}
    """Each pool is under that number, or that share of its full value, as in `{"hp": "50%"}`. The
    name of a status stands for its stacks."""
    above: Levels = {}
    """The same, for over it."""
    within: Distance | None = None
    """It is at most so many squares from the other party."""
    behind: bool | None = None
    """Whether the one who acts is behind the one who is acted on."""
    holding: bool | Id | Names | None = None
    """Whether it has the other party in a hold. With ids: it has those items in hand."""
    meta: Annotated[dict[Id, Name | Number | bool], _FEW] = {}
    """Its `meta` has each of these values, alone or in a list."""
    side: Side = "any"
    """It is among the other party's `enemies`, or `allies`."""
    near: ContentSelector | None = None
    """Someone of that side of the subject's is so near to it, and still fights. The other party
    does not count."""
    moved: Count | None = None
    """It is at least so many squares from where its turn began. Where turns have no order, it is
    from where the action began."""
    position: Id | Names = ()
    """The hold between the two is in one of these positions. `none` is a hold that has none."""
    role: Literal["holder", "held"] | None = field(name="as", default=None)
    """The actor or bearer has this part in that hold."""
    dealt: Count | None = None
    """At least so much damage was dealt: so far in this action, or in this moment."""
    action: Id | Names = ()
    """The moment comes of one of these actions, statuses or zones. In an action that `answers`, it
    is the attack. In a modifier, it is the roll as the timeline names it, the action under way, or
    what a check resists: the action, status or zone, or a status that a failure would give."""
    type: Id | Names = ()
    """The damage of the moment is of one of these types."""
    any: "Annotated[tuple[ContentTest, ...], _LISTED]" = ()
    """At least one of these holds."""
    self: "Names | ContentTest" = ()
    """Tests of the one that `self` names in a step. A list is short for `is`."""
    other: "Names | ContentTest" = ()
    """The same, for `other`."""
    target: "Names | ContentTest" = ()
    """The same, for `target`."""
    margin: Count | None = None
    """In `failed` or `passed` of a step: its check failed or passed by at least so much."""


class ContentAmount(Input, frozen=True):
    """An amount that follows from the fight. It is rounded down."""

    of: Id
    """`dealt`, `stacks`, dice such as `2d8`, or a number on the sheet of `self`, such as `st` or
    `skills.brawn`."""
    times: Annotated[float, Meta(ge=0, le=1000)] | None = None
    """What it is multiplied by."""


class ContentRoll(Input, frozen=True):
    """It succeeds at `needs` or more."""

    dice: DiceText
    """The dice that the actor or bearer rolls, with the purpose `check`."""
    needs: Number
    """The lowest total that succeeds."""


class ContentStep(Input, frozen=True):
    """One thing that happens to its subject, with the fields that go with it.

    It has one of `damage`, `heal`, `apply`, `clear`, `push`, `pull`, `teleport`, `position`,
    `reverse`, `zone`, `avoid`, `out`, `save` and `roll`. Any step takes `who`, `if` and `resist`.
    """

    damage: Amount | DiceText | ContentAmount | None = None
    """Deals this much damage by the rules. It is in the name of the actor or bearer, and damage to
    the bearer is in the name of whoever applied the status."""
    type: Id | None = None
    """With `damage`: one of the ruleset's types, or a name of your own. In `d20`, a `fall` and an
    `explosion` can be deflected."""
    part: Id | None = None
    """With `damage`, in `3d6`: the part of the body."""
    lethal: bool | None = None
    """With `damage`, in `opposed`: whether it can kill."""
    direct: bool | None = None
    """With `damage`: whether it passes through armour and S.D.C."""
    heal: Amount | DiceText | ContentAmount | None = None
    """Restores this much, up to the full value. It does nothing for anyone who looks dead."""
    pool: Id | None = None
    """With `heal`: the pool to restore, by default `hp`. With `damage`: the pool to take from, with
    no armour, ward or wound."""
    apply: Id | None = None
    """Gives one of your statuses or a condition of the ruleset, if the subject can have it."""
    turns: Count | None = None
    """With `apply`: how many turns it lasts."""
    rounds: Count | None = None
    """With `apply` or `zone`: how many rounds it lasts."""
    clear: Id | None = None
    """Ends a status or a condition, or the holds behind a condition such as `grappled`."""
    push: Shove | None = None
    """Moves the subject so many squares straight away from the other party. It stops at an
    obstacle, and breaks bodily holds."""
    who: Literal["target", "self", "other"] | ContentSelector = "target"
    """The step's subject. `target` is an action's target, a status's bearer, or whoever is in a
    zone. `self` is the actor, or whoever applied the status or laid the zone. If nobody did, it is
    the bearer in `when`, and elsewhere the step is skipped. `other` is the other party of a moment
    or of a position. A selector gives those near the actor or bearer."""
    resist: Id | None = None
    """An attribute, skill or save. The step is skipped if its subject passes a check of it."""
    test: ContentTest | None = field(name="if", default=None)
    """The step is skipped unless this holds."""
    half: bool = False
    """With `damage` and `resist`: a pass halves the damage."""
    difficulty: Number = 0
    """With `resist` or `save`: the check is harder by so much."""
    save: Id | None = None
    """One check, as for `resist`, with steps for each outcome. Its subject is their `target`."""
    roll: ContentRoll | None = None
    """A roll of plain dice, with steps for each outcome."""
    failed: "Steps" = ()
    """With `save` or `roll`: steps for a failure."""
    passed: "Steps" = ()
    """With `save` or `roll`: steps for a success."""
    pull: Shove | None = None
    """As `push`, but towards the other party, and no nearer than the next square."""
    teleport: bool | Shove | None = None
    """In an action: puts the subject on the command's `to`, past anything in between. That may be
    so many squares from the actor or, with `true`, within the action's `range`."""
    position: Id | None = None
    """Moves the hold between the subject and the other party into that position, if its `from`
    allows. `none` leaves only the hold."""
    reverse: bool | None = None
    """Swaps the holder and the held, if the held can take hold. The hold keeps its position, and
    becomes the ruleset's plainest."""
    zone: Id | None = None
    """Lays that zone on the action's area, or else on the subject's square."""
    avoid: bool | None = None
    """In an action that `answers`: the attack misses."""
    out: Id | None = None
    """The subject is out of the fight, as after a surrender. If that ends the fight, this word is
    the result's `cause`."""


Steps = Annotated[tuple[ContentStep, ...], _LISTED]

Bonuses = Annotated[dict[Id, Number | ContentTest], _FEW]
Twice = Annotated[dict[Id, Keep | ContentTest], _FEW]
Against = Annotated[dict[Id, Number | Keep | ContentTest], _FEW]
Factors = Annotated[dict[Id, Factor], _FEW]


class ContentAura(Input, frozen=True):
    """A status for everyone else who is so near to the bearer, for as long as they are. It reaches
    nobody who is dead or behind an obstacle, and stops when the bearer dies."""

    within: Distance
    """In squares."""
    gives: "ContentStatus"
    """The status, whose source is the bearer. For `dread`, its name is `near_dread`. Several
    bearers give it once. It has no time or aura of its own."""
    side: Side = "any"
    """Only the bearer's `enemies`, or only its `allies`."""


class ContentStatus(Input, frozen=True):
    """With neither `turns` nor `rounds`, it lasts until it is cleared."""

    turns: Count | None = None
    """It lasts for this many of the bearer's turns, counting those that begin after it was applied.
    Skipped turns count. Where turns have no order, the end of each round is one turn."""
    rounds: Count | None = None
    """It lasts until this many rounds have ended. With ordered turns, a round in which the bearer
    had no turn left does not count."""
    each_turn: Steps = ()
    """Steps that run as each of the bearer's turns begins. They never prompt anyone, and they stop
    at death."""
    modifiers: Bonuses | Annotated[tuple[Bonuses, ...], _LISTED] = {}
    """An amount for each purpose of the bearer's rolls, such as `{"attack": 2}`. A positive one
    helps. It shows in the timeline under the status's name, and counts in the odds. It may also be
    a list of such entries, each with an `if`."""
    forbids: Names = ()
    """Actions and answers, by their exact names, so `dodge` still allows `retreat_dodge`. What
    contains a forbidden action is forbidden too: `strike` stops a leap or a counter-attack, and
    `move` every step and retreat. `pass` and `decline` cannot be forbidden."""
    again: Id | None = None
    """The status of yours that it becomes when it, or one linked to it, is applied to the bearer
    again. Without this it stays as it is, and the longer time counts."""
    after: Id | None = None
    """The status of yours that it becomes when its time runs out."""
    begins: Name | None = None
    """Words for the timeline that follow the bearer's name, such as "is caught in a net"."""
    ends: Name | None = None
    """The same, for when it ends."""
    when: dict[Trigger, Steps] = {}
    """Steps for a moment: `hit` and `was_hit` (an attack landed), `dealt` and `hurt` (damage took
    something), `held`, `down` (unconscious or dead), `turn_end`, `gained` (the bearer got this
    status during the fight) and `expires` (its time ran out). They run once the action's outcome is
    complete, before a winner is looked for. In one chain of such steps, each status of each bearer
    reacts to each kind of moment once."""
    takes: Factors = {}
    """What damage to the bearer is multiplied by, for each type or for `all`. It is rounded down.
    Below 0, the damage heals."""
    deals: Factors = {}
    """The same, for damage by the bearer."""
    healed: Annotated[float, Meta(ge=0, le=1000)] | None = None
    """What a `heal` step of the bearer's hit points is multiplied by. It is rounded down."""
    absorbs: Count | None = None
    """It takes this much damage in the bearer's place, after `takes` and before armour, and then
    ends. A new dose fills it again."""
    immune: Names = ()
    """Statuses and conditions that steps cannot give the bearer."""
    stacks: Count | None = None
    """Each dose adds one, up to this many, and starts the time again."""
    against: Against | Annotated[tuple[Against, ...], _LISTED] = {}
    """As `modifiers` and `twice`, for others' rolls against the bearer."""
    twice: Twice | Annotated[tuple[Twice, ...], _LISTED] = {}
    """The bearer makes rolls of that purpose twice, and keeps the `best` or the `worst`. The two
    cancel out. It may be a list, as `modifiers` may."""
    sheet: Annotated[dict[Id, Number | Annotated[dict[Id, Number], _FEW]], _FEW] = {}
    """Is added to those numbers of the sheet, as far as the sheet allows, such as `{"st": 4}` or
    `{"skills": {"brawn": 1}}`. Full pools stay as they are."""
    lasts_while: Id | None = field(name="while", default=None)
    """It ends once whoever applied it does not have that status. With `hold`, once they no longer
    hold the bearer. It is not carried to another fight."""
    hidden: bool = False
    """Only the bearer's team sees it, until it first affects another. Till then, other teams'
    options, odds and tests ignore it."""
    description: Text | None = None
    """Words for a player. By default they are written from its fields."""
    aura: ContentAura | None = None
    """What it does to those nearby."""


class ContentAction(Input, frozen=True):
    """It is attempted `like` a stock action, or else within a `range` and with a `roll`."""

    like: Id | None = None
    """An action of the ruleset, whose fields, cost, restrictions, roll and defences it takes.
    Whatever forbids that action forbids this one."""
    then: Steps = ()
    """Steps that run on success. With `like`, they follow that action's usual outcome."""
    instead: Steps | None = None
    """With `like`: steps that run on success, in place of the usual outcome."""
    range: Distance | None = None
    """Without `like`: it takes a `target` who is within this many squares and not behind an
    obstacle. With neither field, it acts on the actor."""
    roll: ContentRoll | None = None
    """Without `like`: the roll that it needs. With neither field, it always succeeds."""
    needs: ContentTest = ContentTest()
    """The tests without which it cannot be used."""
    uses: Id | Annotated[dict[Id, Count], _FEW] | None = None
    """One of a supply, or so much of each supply and pool. It is spent whether or not the action
    succeeds."""
    learned: bool = False
    """Whether it is only for those who have it in `knows`."""
    cost: Annotated[int, Meta(ge=0, le=limits.ACTIONS_PER_ROUND)] | None = None
    """The actions that it takes. By default 1, the cost of the action that it is like, or 0 if it
    `answers`."""
    label: Name | None = None
    """Its name in menus."""
    description: Text | None = None
    """Words for menus. By default they are written from its fields."""
    area: Annotated[int, Meta(ge=0, le=limits.AREA)] | None = None
    """It is aimed at a `target` or `onto` a square. Its steps are for everyone within so many
    squares of that who is not behind an obstacle or dead, in turn order. Steps with another subject
    then run once. With no `range`, it is for those around the actor."""
    shape: Literal["burst", "cone", "line"] = "burst"
    """With `area`: a `cone`, which is a right angle wide, and a `line` begin at the actor, and go
    so many squares towards the aim."""
    side: Side | None = None
    """Whom it can be aimed at, or touches. `allies` and `any` take in the actor."""
    cooldown: Count | None = None
    """It cannot be used again in this turn or in the actor's next so many, whether or not it
    succeeded. An answer is back as the last of those turns begins, so `1` allows one between two
    turns. Where turns have no order, each round is a turn."""
    failed: Steps = ()
    """Steps for when it does not succeed."""
    answers: Id | None = None
    """It is offered in prompts of that kind, `defense` or in `d20` also `deflection`, in place of
    the other answers and not on a turn. Its target is the attacker."""


class ContentPosition(Input, frozen=True):
    """A state of a hold, which ends with that hold."""

    sources: Names = field(name="from", default=())
    """The positions from which it can be reached, with `none` for a hold that has none. By default,
    any."""
    holder: ContentStatus | None = None
    """A status that the holder has meanwhile. For `mount`, its name is `holding_mount`."""
    held: ContentStatus | None = None
    """The same for the one who is held, as `held_in_mount`. Both come from the holder."""


class ContentZone(Input, frozen=True):
    """Squares that do something. The option `terrain` and the step `zone` lay it."""

    when: dict[Literal["enter", "turn_end"], Steps] = {}
    """`enter` comes once in a move that touches any of its squares, also when one is pushed, thrown
    or knocked back. A move goes in a straight line, unless it must go round an obstacle.
    `turn_end` comes for whoever ends a turn in it."""
    each_turn: Steps = ()
    """Steps for whoever begins a turn in it. They never prompt anyone."""
    rounds: Count | None = None
    """It lasts until so many rounds have ended. By default, for the whole fight."""
    costs: Shove = 1
    """The squares of movement that it takes to enter one of its squares. A single step is always
    allowed."""
    stops: bool = False
    """Whether a move ends on the first of its squares."""
    blocks: bool = False
    """Whether it is an obstacle. It is not laid where someone stands."""
    description: Text | None = None
    """Words for a player. By default they are written from its fields."""
    lasts_while: Id | None = field(name="while", default=None)
    """It is lifted once whoever laid it does not have that status."""


class Content(Input, frozen=True):
    """A game's own rules, each under a name."""

    statuses: Annotated[dict[Id, ContentStatus], Meta(max_length=limits.CONTENT_STATUSES)] = {}
    """Lasting effects, such as poison or a blessing."""
    actions: Annotated[dict[Id, ContentAction], Meta(max_length=limits.CONTENT_ACTIONS)] = {}
    """Things to do on a turn or in answer to an attack, such as casting a spell."""
    pools: Annotated[dict[Id, Amount], Meta(max_length=limits.CONTENT_POOLS)] = {}
    """Pools that everyone has, such as `{"mana": 10}`, with that full value unless a combatant's
    `full` gives another. They stay between 0 and full, and are carried."""
    positions: Annotated[dict[Id, ContentPosition], Meta(max_length=limits.CONTENT_POSITIONS)] = {}
    """The states of your own machine on a hold, such as guard and mount."""
    zones: Annotated[dict[Id, ContentZone], Meta(max_length=limits.CONTENT_ZONES)] = {}
    """Kinds of terrain, such as a pit or a wall of fire."""
