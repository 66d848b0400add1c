"""A crippled arm, leg, hand or foot. Each is a status, and a lasting injury."""

from tussle.rules import Combatant, Listener, Scene, Status, glossary, moments, rule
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


def _crippled(scene: Scene, changed: moments.Changed) -> None:
    if (part := changed.change.part) and changed.change.to == CRIPPLED.get(part):
        give_way(scene, changed.who, part)


def _healed(scene: Scene, healed: moments.Healed) -> None:
    who = healed.who
    if max(healed.gained.values()) > 0 and who.pools["hp"] >= who.full["hp"]:
        mend(scene, who)


INJURIES = tuple(
    Status(
        name,
        injury=part,
        level=1,
        begins=f"has a crippled {spoken(part)}",
        ends=f"can use the {spoken(part)} again",
    )
    for part, name in CRIPPLED.items()
)
RECORDS = (
    *INJURIES,
    Listener("crippling", moments.Changed, _crippled, at_once=True),
    Listener("mending", moments.Healed, _healed, at_once=True),
)
