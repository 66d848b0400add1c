"""A back flip as a defence, as a move, and as an attack on someone behind."""

from msgspec import structs

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Listener,
    Reason,
    Remark,
    Scene,
    Why,
    facing,
    grid,
    moments,
    rule,
)
from tussle.rulesets.d20.body import holds, movement
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import LONG_MELEE
from tussle.rulesets.d20.body.sheet import house_of
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.damage import Hit
from tussle.rulesets.d20.combat.defence import Attempt, Choice
from tussle.rulesets.d20.combat.moments import Attacking
from tussle.rulesets.d20.manoeuvres.dodge import Tumble
from tussle.rulesets.d20.manoeuvres.strike import ON_A_BLOW

_AT_BACK = "at_back:"


class _Dodge(Tumble):
    def succeed(self, scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
        who = choice.defender
        holds.rise(scene, who, "stand", self.name)
        self.retreat(scene, blow, who, LONG_MELEE - grid.apart(who, blow.attacker))


_NOT_BEHIND = Why(
    "target_not_behind", "Back Flip Attack needs a target behind {who}, and {target} is not."
)
_JUST_MOVED = Why(
    "back_turned_too_late",
    "Back Flip Attack cannot follow {who}'s combat move. Its target must be behind before that.",
)


@rule
def is_strict(state: Encounter) -> bool:
    strict = house_of(state).strict_back_flip
    return state.terms.facing if strict is None else strict


def _has_at_the_back(state: Encounter, who: Combatant, target: Combatant) -> bool:
    """Both before any move that comes with the attack, and after it."""
    before = state.who(who.id)
    walked = structs.replace(
        who, facing=facing.direction(before.position, who.position) or who.facing
    )
    return all(facing.is_at_the_back(each, target.position) for each in (before, walked))


class _Attack(Hit):
    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        placed = "behind" in (command.situation or ()) or _AT_BACK + target.id in who.marks
        if placed or not is_strict(state):
            return None
        if not _has_at_the_back(state, who, target):
            return _NOT_BEHIND(who=who, target=target)
        # Turning round at no cost would put anyone behind, on every turn.
        return _JUST_MOVED(who=who) if movement.MOVED in who.marks else None

    def make(
        self, scene: Scene, who: Combatant, targets: list[Combatant], command: Command
    ) -> None:
        # It is the target who is behind, and so sees it coming.
        situation = tuple(word for word in command.situation or () if word != "behind")
        super().make(scene, who, targets, structs.replace(command, situation=situation))


def _note_who_is_behind(scene: Scene, attacking: Attacking) -> None:
    if is_strict(scene.state):
        scene.mark(attacking.other, _AT_BACK + attacking.who.id, int(attacking.behind))


def _forget_who_is_behind(scene: Scene, begun: moments.ActionBegun) -> None:
    for mark in [mark for mark in begun.who.marks if mark.startswith(_AT_BACK)]:
        scene.mark(begun.who, mark, 0)


_MOVE = movement.Move("back_flip_move", 15, guard=4)
_ATTACK = _Attack(
    "back_flip_attack",
    ("back_flip", "back_flip_attack"),
    techniques=("snap_kick", "backhand", "axe_kick"),
    riders=ON_A_BLOW,
    reach=LONG_MELEE,
    acrobatic=True,
    description="Flip backwards into a blow at someone behind you, up to two squares away.",
)
RECORDS = (
    Entry("back_flip", 9, ("dodge",), rolled=True),
    _Dodge(
        "back_flip",
        ("dodge", "back_flip"),
        falls=(True, False),
        description="Dodge and land out of reach. If it fails, you fall and take the blow in full.",
    ),
    *_MOVE.records(),
    _MOVE.action("back_flip", "Flip to another square, which helps your defence."),
    Entry(
        "back_flip_attack",
        10,
        ("back_flip",),
        one_of=("axe_kick", "backhand", "snap_kick"),
        rolled=True,
    ),
    *_ATTACK.records(),
    Listener("at_back", Attacking, _note_who_is_behind, at_once=True),
    Listener("turning_round", moments.ActionBegun, _forget_who_is_behind, at_once=True),
    Remark(
        _AT_BACK.rstrip(":"),
        "{who} has an attacker at their back.",
        ends="{other} no longer counts as being at {who}'s back.",
    ),
)
