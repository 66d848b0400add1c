"""Getting out of a hold, and letting go of one."""

from dataclasses import replace

from tussle.rules import (
    Check,
    Combatant,
    Command,
    Encounter,
    Hold,
    Reason,
    Scene,
    Why,
    bonds,
    break_free_action,
    common,
)
from tussle.rulesets.d20.body.holds import grip_of
from tussle.rulesets.d20.body.means import D20, D100
from tussle.rulesets.d20.body.sheet import sheet_of
from tussle.rulesets.d20.combat.defence import able


def _bond_to_break(state: Encounter, who: Combatant, command: Command) -> Hold | None:
    """Of several holds between the two, the latest that this way out works on."""
    latest = bonds(who, command)[::-1]
    return next((h for h in latest if command.using in (None, *grip_of(state, h).escapes)), None)


def _struggle(scene: Scene, who: Combatant, command: Command) -> list[Hold]:
    other, hold = scene.state.who(command.target), _bond_to_break(scene.state, who, command)
    assert hold is not None
    using = command.using or grip_of(scene.state, hold).escapes[0]
    return [hold] if not able(other) or _struggles_out(scene, who, other, using) else []


def _struggles_out(scene: Scene, who: Combatant, other: Combatant, using: str) -> bool:
    ours, theirs = ({using: getattr(sheet_of(side), using)} for side in (who, other))
    if using == "escape_artist":
        return bool(scene.check(who, "check", Check(using, D100, ours, under=True)).success)
    return scene.contest(who, Check("break_free", D20, ours), other, Check("hold", D20, theirs)) > 0


def _freed(scene: Scene, who: Combatant, hold: Hold) -> None:
    grip_of(scene.state, hold).escaped(scene, who, scene.state.who(hold.holder))


_WRONG_WAY = Why("wrong_way_out", "The ways out of the {hold} are: {ways}.")
_NO_SKILL = Why("no_escape_artist", "{who} does not have the Escape Artist skill.")


def _cannot_break_free(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if _bond_to_break(state, who, command) is None:
        grip = grip_of(state, bonds(who, command)[0])
        return _WRONG_WAY(hold=grip.label, ways=grip.escapes)
    if command.using == "escape_artist" and not sheet_of(who).escape_artist:
        return _NO_SKILL(who=who)
    return None


def _releasable(state: Encounter, who: Combatant, command: Command) -> list[Hold]:
    target = state.who(command.target)
    grips = [hold for hold in who.grips_on(target) if command.part in (None, hold.part)]
    return [hold for hold in grips if not (hold.mutual and able(target))]


def _release(scene: Scene, who: Combatant, command: Command) -> None:
    for hold in _releasable(scene.state, who, command):
        scene.free(hold, "release")


_MUTUAL = Why(
    "grapple_mutual", "A grapple is mutual, so {who} cannot just end it. Use `break_free`."
)


def _cannot_release(state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
    if _releasable(state, who, command):
        return None
    if any(hold.mutual for hold in bonds(who, command)):
        return _MUTUAL(who=who)
    return common.RELEASE.objection(state, who, command)


RECORDS = (
    break_free_action(
        _struggle,
        _cannot_break_free,
        ways=lambda state, hold: grip_of(state, hold).escapes,
        freed=_freed,
        takes=("using", "part"),
    ),
    replace(common.RELEASE, run=_release, objection=_cannot_release),
)
