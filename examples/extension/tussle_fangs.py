"""`fangs`: the `3d6` rules, with a bite that poisons."""

from tussle import rules
from tussle.rules import Combatant, Command, Encounter, Scene
from tussle.rulesets import three_d6


class Sheet(three_d6.Sheet, frozen=True):
    venom: rules.Amount = 0


def bite(scene: Scene, who: Combatant, command: Command) -> None:
    sheet, target = who.sheet.read_as(Sheet), scene.state.who(command.target)
    skill = three_d6.dexterity_in_turn(scene.state, who, ("dx", sheet.dx))
    if three_d6.lands(scene, who, target, skill) and scene.succeeds(target):
        scene.apply(target, "envenomed", "bite", level=sheet.venom, by=who)


NO_FANGS = rules.Why("no_fangs", "{who} has no fangs.")
WORDS = rules.glossary("venom")


def cannot_bite(state: Encounter, who: Combatant, command: Command) -> rules.Reason | None:
    if not who.sheet.read_as(Sheet).venom:
        return NO_FANGS(who=who)
    return rules.common.out_of_reach(who, state.who(command.target), 1)


def sting(scene: Scene, who: Combatant) -> None:
    three_d6.wound(scene, who, who.level_of("envenomed"), "venom", ignores="all")


BITE = rules.Action(
    "bite",
    bite,
    rules.common.at_those_within(1, "bite"),
    cannot_bite,
    needs=("target",),
    can_fail=True,
    description="Poison someone for three turns.",
)
ENVENOMED = rules.Status(
    "envenomed",
    turns=3,
    each_turn=sting,
    modifiers={"attack": -1},
    begins="feels the venom spread",
    ends="shakes off the venom",
)

RULESET = three_d6.RULESET.extended("fangs", BITE, ENVENOMED, based_on=3, sheet=Sheet)
