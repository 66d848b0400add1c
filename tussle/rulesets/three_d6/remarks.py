"""What the timeline says where no other event tells the story, and its words for the marks."""

from tussle.rules import Phrase, Remark
from tussle.rulesets.three_d6.body.limbs import CRIPPLED
from tussle.rulesets.three_d6.body.parts import HANDS, spoken
from tussle.rulesets.three_d6.combat.guards import PARRIES
from tussle.rulesets.three_d6.harm.fire import FLAMES

_TEXTS = {
    "critical_hit": "It is a critical hit, so {other} gets no defence.",
    "unseen_attack": "{who} does not see the attack coming, and gets no defence.",
    "cannot_defend": "{who} is {condition}, and gets no defence.",
    "unnoticed_attack": "{who} fails to notice the invisible attack, and gets no defence.",
    "cannot_resist": "{who} cannot resist, so {other} needs no roll.",
    "shoved": "A shove's damage counts double for knockback: {damage} makes {force}.",
    "no_wound": "That attack does not wound, so {who} takes no injury.",
    "hits_obstacle": "{who} hits an obstacle or the edge, with the force of {distance}.",
    "hits_combatant": "{who} is thrown into {other}, with the force of {distance}.",
    "beats_flames": "{who} beats at the flames, with action {done} of the {needed} needed.",
}
# This would tell other teams the victim's ST.
_SECRET = {
    "knocked_back": (
        "{who} is knocked back a yard for each full {resistance} of force, "
        "so a force of {force} makes {distance}."
    ),
}
MARKS = {
    "shock_next_turn": "{who} will have {value} shock in the next turn.",
    "shock_waits": "{who} keeps {value} shock for the next round, unless they act in this one.",
    "round_of_last_retreat": "{who} has used the retreat of round {value}.",
    "round_of_collapse": "{who} has lain still since round {value}.",
    "round_of_knockout": "{who}'s time unconscious counts from round {value}.",
    "count_of_readies": "The actions spent on putting out {who}'s fire come to {value}.",
    "count_of_turns_without_air": "It is {who}'s turn number {value} without air.",
}
_PARRIES = {
    f"{PARRIES}{arm}": f"That was {{who}}'s parry number {{value}} with the {spoken(arm)}."
    for arm in HANDS
}

_ENDS = {
    "shock_next_turn": "No more shock is held back for {who}'s next turn.",
    "shock_waits": "{who} keeps no shock for the next round.",
    "round_of_last_retreat": "{who} may retreat again.",
    "round_of_collapse": "{who} no longer lies still.",
    "round_of_knockout": "{who}'s time unconscious no longer counts.",
    "count_of_readies": "The actions spent on putting out {who}'s fire no longer count.",
    "count_of_turns_without_air": "{who} is no longer kept from breathing.",
} | {
    f"{PARRIES}{arm}": f"The count of {{who}}'s parries with the {spoken(arm)} starts again."
    for arm in HANDS
}
_LEVELS = tuple(
    Phrase(f"level.{name}", "keeps that part from being used") for name in CRIPPLED.values()
)
_SHOCK = Phrase("level.shock", "is a penalty of {level}")
_STEPS = (
    Phrase("step.to_a_crippled_part", "a part that is crippled already takes {amount}"),
    Phrase("step.least_that_cripples", "a limb takes no more than the {amount} that cripple it"),
)
_PURPOSES = (
    Phrase("purpose.balance", "to keep their balance"),
    Phrase("purpose.consciousness", "to stay conscious"),
    Phrase("purpose.death", "to stay alive"),
    Phrase("purpose.knockdown", "against knockdown and stunning"),
    Phrase("purpose.recovery", "to recover"),
)
_LEAST = (
    *(Phrase(f"least.damage.{fire}", "fire always does at least 1") for fire in FLAMES),
    Phrase("least.damage.strike", "that counts as 0 for a crushing blow, and as 1 for any other"),
)

RECORDS = (
    *(
        Remark(name, text, ends=_ENDS.get(name))
        for name, text in (_TEXTS | MARKS | _PARRIES).items()
    ),
    *(Remark(name, text, secret=True) for name, text in _SECRET.items()),
)
