"""A grab starts a grapple, and a kick may follow it. As a defence, it catches what flies."""

from dataclasses import replace

from tussle.rules import Combatant, Command, Encounter, Item, Reason, Scene, Square, Why, reasons
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.holds import BY_PS, Grip, Side
from tussle.rulesets.d20.body.means import CAUGHT_ARROW, ONE_HAND, Means
from tussle.rulesets.d20.body.sheet import Sheet
from tussle.rulesets.d20.combat.attack import BodilyGrab
from tussle.rulesets.d20.combat.blow import Blow, cannot_attack, means_of
from tussle.rulesets.d20.combat.defence import Attempt, Choice, Defence, resolve
from tussle.rulesets.d20.manoeuvres.strike import UNARMED_STRIKE

_KICK = replace(UNARMED_STRIKE, name="grab_kick", techniques=("snap_kick",), defence_penalty=-5)


class _Grab(BodilyGrab):
    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        mutual = any(hold.mutual for hold in target.grips_on(who))
        if mutual or any(hold.state != "entangled" for hold in who.grips_on(target)):
            return reasons.HOLDING_ALREADY(who=who, target=target)
        return super().cannot_command(state, who, target, command)

    def land(self, scene: Scene, blow: Blow, may_deflect: bool, at: Square | None) -> None:
        scene.close_in(blow.attacker, blow.target, self.name)
        holds.take_hold(scene, blow.attacker, blow.target, "grab", "body", self.name, mutual=True)


class _GrabKick(_Grab):
    def cannot_command(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        if not isinstance(kick := means_of(state, who, _KICK, command), Means):
            return kick
        hampered = (grip.hampers(state, who, kick) for grip in holds.grips_held_by(state, who))
        return next(filter(None, hampered), None) or super().cannot_command(
            state, who, target, command
        )

    def deliver(self, scene: Scene, blow: Blow, command: Command) -> None:
        if not resolve(scene, blow) or scene.lends_attempt:
            return
        state, who, target = scene.state, blow.attacker, blow.target
        means = means_of(state, who, _KICK, command)
        if isinstance(means, Means) and not cannot_attack(state, who, target, _KICK, means):
            kick = Blow(_KICK, who, target, means, declare=blow.declare, behind=blow.behind)
            kick.certain = "critical_strike"
            resolve(scene, kick)


_UNCATCHABLE = Why(
    "cannot_be_caught", "As a defence, Grab only catches a thrown weapon or an arrow."
)


class _Catch(Defence):
    def cannot_use(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        if blow.means.kind not in ("thrown", "arrow"):
            return _UNCATCHABLE()
        thrown = blow.means.items[0] if blow.means.kind == "thrown" else None
        if not holds.has_room(state, who, thrown):
            return reasons.HANDS_FULL(who=who, item=thrown.id if thrown else CAUGHT_ARROW)
        return None

    def succeed(self, scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
        who, means = choice.defender, blow.means
        caught = means.items[0] if means.kind == "thrown" else Item(CAUGHT_ARROW, who.id)
        scene.take(who, caught, None, self.name)


def _check_no_weapon_is_an_arrow(entry: Entry, sheet: Sheet) -> None:
    if any(weapon.id == CAUGHT_ARROW for weapon in sheet.weapons):
        raise ValueError(f'The rules use the name "{CAUGHT_ARROW}". Give the weapon another id')


_GRAPPLER = Side(offence=3, defence=-4, close=True)
GRAB = _Grab(
    "grab",
    ("grab", "strike"),
    ONE_HAND,
    description="Start a grapple, in which both of you hit more easily and defend worse.",
)
GRAB_KICK = _GrabKick(
    "grab_kick",
    ("grab", "strike"),
    ONE_HAND,
    riders=("pull_punch",),
    takes=("attack",),
    contains=("grab", "strike"),
    description="Grab someone, and follow with a critical kick.",
)
RECORDS = (
    Entry("grab", 31, rolled=True, check=_check_no_weapon_is_an_arrow),
    *GRAB.records(),
    Grip("grapple", "grappled", replace(_GRAPPLER, hands=1), _GRAPPLER, BY_PS, loose=True),
    _Catch("grab", ("grab",), margin=4, description="Catch it, which is harder than a dodge."),
    Entry("grab_kick", 20, ("grab",), 6, one_of=("snap_kick",)),
    *GRAB_KICK.records(),
)
