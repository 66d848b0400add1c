"""A ward that absorbs ten points before any wound, and thorns, for all three rulesets."""

from tussle.rules import Command, Listener, Scene, Status, moments
from tussle.rulesets import d20, opposed, three_d6


def absorb(scene: Scene, harm: moments.BeforeHarm) -> moments.BeforeHarm:
    left = harm.who.level_of("warded")
    if harm.amount < left:
        scene.apply(harm.who, "warded", "warded", level=left - harm.amount)
    else:
        scene.clear(harm.who, "warded", harm.cause)
    return harm.changed("warded", max(harm.amount - left, 0))


def prick(scene: Scene, hit: moments.WasHit) -> None:
    scene.rules.damage(scene, hit.other, Command("thorny", amount=2, by=hit.who.id))


RECORDS = (
    Status("warded", level=10),
    Listener("ward", moments.BeforeHarm, absorb, status="warded"),
    Status("thorny"),
    Listener("thorns", moments.WasHit, prick, status="thorny"),
)

THREE_D6 = three_d6.RULESET.extended("warded_3d6", *RECORDS, based_on=3)
D20 = d20.RULESET.extended("warded_d20", *RECORDS, based_on=3)
OPPOSED = opposed.RULESET.extended("warded_opposed", *RECORDS, based_on=3)
