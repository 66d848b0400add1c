"""A crippled arm, leg, hand or foot. Each is a status, and a lasting injury."""

from tussle.rules import Combatant, Scene, Status, glossary, rule
from tussle.rulesets.three_d6.body.holds import free_arm
from tussle.rulesets.three_d6.body.limbs import CRIPPLED
from tussle.rulesets.three_d6.body.parts import LEGS, PARTS, spoken

_WORDS = glossary("injury", "crippled")


@rule
def cripple(scene: Scene, who: Combatant, part: str) -> None:
    scene.apply(who, CRIPPLED[part], "injury")


def give_way(scene: Scene, who: Combatant, part: str) -> None:
    """What follows at once, however the part came to be crippled."""
    limb = PARTS[part].limb or part
    if limb in LEGS:
        scene.change_if_possible(who, "fall", "crippled")
        return
    for item in who.items_in(limb):
        scene.drop(who, item, "crippled")
    free_arm(scene, who, limb, "crippled")


@rule
def mend(scene: Scene, who: Combatant) -> None:
    for status in CRIPPLED.values():
        scene.clear(who, status, "healing")


RECORDS = tuple(
    Status(
        name,
        injury=part,
        level=1,
        begins=f"has a crippled {spoken(part)}",
        ends=f"can use the {spoken(part)} again",
    )
    for part, name in CRIPPLED.items()
)
