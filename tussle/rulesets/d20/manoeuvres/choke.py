"""A choke hurts on each `maintain`, in time knocks its victim out, and then kills."""

from dataclasses import replace

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Listener,
    Reason,
    Remark,
    Scene,
    Square,
    glossary,
    moments,
    rule,
)
from tussle.rulesets.d20.body import harm, holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import BUSY, ESCAPES, STILL, Grip, Side
from tussle.rulesets.d20.body.means import BOTH_HANDS, D6
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.attack import BodilyGrab
from tussle.rulesets.d20.combat.blow import Blow, roll_attack
from tussle.rulesets.d20.combat.defence import resolve
from tussle.rulesets.d20.manoeuvres import pull_punch
from tussle.rulesets.d20.manoeuvres.hold import NECK_HOLD
from tussle.rulesets.d20.manoeuvres.maintain import past_harm

COUNT = "choke_count"
"""The holder's mark, before version 3."""
_CHOKED_FOR = "choked_for"
_CHOKED_OUT = "choked_out"
_WORDS = glossary("long_choke")


def _has_neck_hold(who: Combatant, target: Combatant) -> bool:
    return any(hold.part == "neck" and hold.state == "held" for hold in who.grips_on(target))


class _Choke(BodilyGrab):
    def cannot_try(self, state: Encounter, who: Combatant, target: Combatant) -> Reason | None:
        return past_harm(state, target)

    def deliver(self, scene: Scene, blow: Blow, command: Command) -> None:
        if not _has_neck_hold(blow.attacker, blow.target):
            resolve(scene, blow)
        elif roll_attack(scene, blow):
            scene.remark(blow.attacker, "choke_from_a_hold", blow.target)
            blow.land(scene)

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        who, target = blow.attacker, blow.target
        if _has_neck_hold(who, target):
            scene.close_in(who, target, self.name)
            scene.hold(who, target, "neck", "choke", self.name)
        else:
            holds.seize(scene, who, target, "choke", "neck", self.name, immobilizes=False)
        pull_punch.begin_hold(scene, blow)


@rule
def count_choke(scene: Scene, who: Combatant, target: Combatant) -> int:
    """One more. All the chokes on one neck count together."""
    scene.mark(target, _CHOKED_FOR, count := target.marks.get(_CHOKED_FOR, 0) + 1)
    return count


def _strangle(scene: Scene, who: Combatant, target: Combatant) -> None:
    amount, steps = scene.roll(who, "damage", D6, "choke"), {}
    if pull_punch.is_pulled(who, target):
        steps["pull_punch"] = amount = amount // 2
    harm.wound(scene, target, amount, "choke", direct=True, by=who, steps=steps)
    if target.looks_dead:
        return
    if _CHOKED_OUT in target.marks:
        scene.change(target, "die", "choke")
        return
    beyond = count_choke(scene, who, target) - max(sheet_of(target).pe, 1)
    if beyond >= 0 and not harm.bears_pain(scene, target, {"long_choke": -beyond}):
        harm.black_out(scene, target, who, "choke")
        scene.mark(target, _CHOKED_OUT, 1)


class _Choking(Grip):
    def ended(self, scene: Scene, holder: Combatant, held: Combatant) -> None:
        scene.mark(holder, holds.mark_for(COUNT, holder, held), 0)
        pull_punch.end_hold(scene, holder, held)
        if all(other.state != "choked" for other in held.held_by):
            scene.mark(held, _CHOKED_OUT, 0)
            scene.mark(held, _CHOKED_FOR, 0)


def _come_round(scene: Scene, changed: moments.Changed) -> None:
    if changed.change.trigger == "wake":
        scene.mark(changed.who, _CHOKED_OUT, 0)


CHOKE = _Choke(
    "choke",
    ("choke", "strike"),
    BOTH_HANDS,
    riders=("pull_punch",),
    description="Take someone by the throat. Kept up, it hurts, and in time knocks them out.",
)
_CHOKING = _Choking(
    "choke",
    "choked",
    Side(("attack", "rise"), hands=2),
    Side(offence=4, close=True),
    ESCAPES,
    maintain=_strangle,
)
RECORDS = (
    Entry("choke", 17, rolled=True),
    *CHOKE.records(),
    _CHOKING,
    replace(
        _CHOKING, name="held_choke", holder=BUSY, held=STILL, using=NECK_HOLD, known_as="neck_hold"
    ),
    Listener("choke", moments.Changed, _come_round, at_once=True),
    Remark("choke_from_a_hold", "{who} has {other} by the neck already, so nobody can defend."),
    Remark(
        COUNT,
        "{who} has now spent {value} of their attacks on this choke.",
        ends="{who}'s choke is over.",
    ),
    Remark(
        _CHOKED_FOR,
        "That was squeeze number {value} on {who}'s throat, counting every choke on it.",
        ends="Nobody is choking {who}, so the count of squeezes starts again.",
    ),
    Remark(
        _CHOKED_OUT,
        "{who} is choked senseless, and will die if the choke is kept up.",
        ends="The next squeeze would no longer kill {who} outright.",
    ),
)
