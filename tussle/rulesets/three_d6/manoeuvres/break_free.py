"""Breaking free: a contest of ST against the firmest of one holder's holds."""

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Hold,
    Modifiers,
    Reason,
    Scene,
    break_free_action,
    common,
    glossary,
    rules_of,
)
from tussle.rulesets.three_d6.body.hold_kinds import HoldKind, kind_of
from tussle.rulesets.three_d6.body.holds import hands_in
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.rolls import against, level

_WORDS = glossary("both_hands", "coils", "hold_on")


def _firmness(state: Encounter, holder: Combatant, hold: Hold) -> Modifiers:
    kind, rules = kind_of(state, hold.using), house(state)
    if kind.bodily and hold.state == "pinned":
        return kind.strength(holder) | {"pin": rules.pin_bonus}
    grip = "both_hands" if hands_in(state, holder, hold) else "coils"
    return kind.strength(holder) | ({grip: rules.hold_bonus} if kind.takes_hands else {})


def _struggle(scene: Scene, who: Combatant, command: Command) -> list[Hold]:
    holder = scene.state.who(command.target)
    grips = holder.grips_on(who)
    firmest = max((_firmness(scene.state, holder, hold) for hold in grips), key=level)
    ours = against("break_free", kind_of(scene.state, command.using).strength(who))
    return grips if scene.contest(who, ours, holder, against("hold_on", firmest)) > 0 else []


def _ways(state: Encounter, hold: Hold) -> list[str | None]:
    return [kind.using for kind in rules_of(state).all(HoldKind).values()]


def _cannot_break_free(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    return kind_of(state, command.using).lacks(who, "break_free")


BREAK_FREE = break_free_action(_struggle, _cannot_break_free, ways=_ways, takes=("using",))
RECORDS = (BREAK_FREE, common.RELEASE)
