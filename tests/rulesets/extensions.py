"""Extensions that use what examples/extension does not, and a ruleset that is broken."""

from dataclasses import replace

from tussle.rules import Action, Modifier, Row, Status, common
from tussle.rulesets import d20, opposed, three_d6

TAILS = three_d6.RULESET.extended(
    "tails",
    three_d6.HoldKind("tail", takes_hands=False),
    Modifier("slimy", ("attack",), lambda state, who, roll: {"slimy": 1 if who.grips else 0}),
    based_on=2,
)


class Wrap(d20.BodilyGrab):
    def land(self, scene, blow, may_deflect, at):
        d20.holds.seize(scene, blow.attacker, blow.target, "wrap", "body", self.name)


WRAPS = d20.RULESET.extended(
    "wraps",
    d20.Entry("wrap", rolled=True),
    *Wrap("wrap", ("wrap",), d20.Means("coil", hands=0)).records(),
    d20.Grip("wrapping", "wrapped", d20.Side(), d20.Side(defence=-5), ("ps",)),
    based_on=2,
    holds=d20.RULESET.holds.with_rows(
        Row("wrap", "free", "wrapped"),
        Row("release", "wrapped", "free"),
        Row("escape", "wrapped", "free"),
    ),
)


def fire(trigger):
    def run(scene, who, command):
        scene.change(who, trigger, trigger)

    return Action(trigger, run, common.just(trigger), common.no_objection, cost=0)


MOODS = opposed.RULESET.extended(
    "moods",
    Status("cross", on={"boil": "raging"}),
    Status("raging", on={"calm_down": "none"}),
    fire("boil"),
    fire("calm_down"),
    replace(common.STAND, cost=0),
    based_on=2,
)
DANGLING = opposed.RULESET.extended("dangling", Status("odd", after="missing"), based_on=2)

GRUMPY = opposed.RULESET.extended(
    "grumpy",
    common.PASS.unless(lambda state, who, command: f"{who.name} is not {{in}} the mood."),
    based_on=2,
)
