"""A lock on a finger, a wrist or an elbow, which breaks if its victim pulls free."""

from dataclasses import dataclass

from tussle.rules import (
    Combatant,
    Dice,
    Encounter,
    Modifier,
    Modifiers,
    Phrase,
    Roll,
    Scene,
    Square,
    Status,
    glossary,
)
from tussle.rulesets.d20.body import harm, holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import BUSY, BY_PP, STILL, Grip, Side
from tussle.rulesets.d20.body.means import BOTH_HANDS, D4, D6, D8, LEADING_ARM
from tussle.rulesets.d20.body.sheet import is_secured
from tussle.rulesets.d20.combat.attack import BodilyGrab
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.manoeuvres.hold import GrabInDefence

_ONE_HANDED = Side(("deflect",), offence=2, defence=-4, hands=1)
_TO_TAKE = {"finger": 2}


@dataclass(frozen=True)
class _Lock(Grip):
    breaks: Dice = D4
    pain: int = 0
    breaks_grasp: bool = False

    def phrases(self) -> tuple[Phrase, ...]:
        return *super().phrases(), *glossary(f"broken_{self.part}")

    def escaped(self, scene: Scene, who: Combatant, holder: Combatant) -> None:
        cause = f"broken_{self.part}"
        if cause in scene.rules.statuses:
            scene.apply(who, cause, "break_free")
        for item in holds.items_in(scene.state, who, LEADING_ARM) if self.breaks_grasp else ():
            if not is_secured(scene.state, item):
                scene.drop(who, item, cause)
                holds.free_lost_weapons(scene, who, cause)
        amount = scene.roll(who, "damage", self.breaks, cause, unaided=True)
        harm.wound(scene, who, amount, cause, direct=True, by=holder)
        if who.conscious and not harm.bears_pain(scene, who, {cause: self.pain}):
            harm.black_out(scene, who, holder, cause)


class _JointLock(BodilyGrab):
    def bonus_for_part(self, part: str | None) -> Modifiers:
        return {f"{part}_lock": _TO_TAKE.get(part or "", 0)}

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        holds.seize(scene, blow.attacker, blow.target, "lock", blow.part or "wrist", self.name)


def _bonus_in_defence(state: Encounter, who: Combatant, roll: Roll) -> Modifiers:
    return JOINT_LOCK.bonus_for_part(*roll.using) if roll.rule == "automatic_joint_lock" else {}


JOINT_LOCK = _JointLock(
    "joint_lock",
    ("joint_lock",),
    BOTH_HANDS,
    parts=("wrist", "finger", "elbow"),
    description="Lock a joint, so that its owner cannot fight, and breaks it by pulling free.",
)
BROKEN = tuple(
    Status(
        f"broken_{joint}",
        injury=joint,
        begins=f"has a broken {joint}",
        ends=f"no longer has a broken {joint}",
    )
    for joint in JOINT_LOCK.parts
)
RECORDS = (
    *BROKEN,
    Entry("joint_lock", 35, ("hold",), rolled=True),
    *JOINT_LOCK.records(),
    _Lock("finger_lock", "locked", _ONE_HANDED, STILL, BY_PP, "finger", breaks=D4),
    _Lock("wrist_lock", "locked", _ONE_HANDED, STILL, BY_PP, "wrist", breaks=D6, breaks_grasp=True),
    _Lock(
        "elbow_lock", "locked", BUSY, STILL, BY_PP, "elbow", breaks=D8, pain=-4, breaks_grasp=True
    ),
    Entry("automatic_joint_lock", 6, ("joint_lock",), 10, rolled=True),
    GrabInDefence(
        "automatic_joint_lock",
        ("joint_lock", "automatic_joint_lock"),
        exposes=True,
        turns="joint_lock",
        contains=("joint_lock",),
        description="Stop the blow and lock a joint. If it fails, you take the blow in full.",
    ),
    Modifier("automatic_joint_lock", ("defense",), _bonus_in_defence),
)
