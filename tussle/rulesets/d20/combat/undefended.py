"""Tells the timeline why the target of a blow is not asked for a defence."""

from tussle.rules import Combatant, Remark, Scene, glossary
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.combat.blow import Blow

_WORDS = glossary("out_of_the_fight")


def explain(scene: Scene, blow: Blow, who: Combatant, *, can_pay: bool) -> None:
    if who is not blow.target:
        return
    state = scene.state
    binding = [grip for grip, side, _ in holds.ties(state, who) if "defend" in side.forbids]
    if not who.can_resist:
        out = "dead" if who.looks_dead else who.awareness
        scene.remark(who, "defenceless", condition=who.mobility if who.conscious else out)
    elif who.surrendered:
        scene.remark(who, "defenceless", condition="out_of_the_fight")
    elif binding:
        scene.remark(who, "bound", hold=binding[0].label)
    elif blow.attack.only_free_defences:
        scene.remark(who, "too_fast", blow.attacker)
    elif not can_pay:
        scene.remark(who, "no_attack_left")
    else:
        scene.remark(who, "no_defence")


FROM_BEHIND = Remark("from_behind", "{who}'s attack comes from behind {other}.")
RECORDS = (
    FROM_BEHIND,
    Remark("unaware", "{who} does not see {other}'s attack coming, and cannot defend."),
    Remark("defenceless", "{who} is {condition}, and cannot defend."),
    Remark("bound", "{who} cannot defend during the {hold}."),
    Remark("too_fast", "{other}'s attack is too fast for any defence that {who} has."),
    Remark("no_attack_left", "{who} has no attack left to pay for a defence."),
    Remark("no_defence", "{who} has no defence that works against this attack."),
)
