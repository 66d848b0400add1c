"""What the shared statuses mean in `3d6`.

Beside the purposes of rolls, modifiers know `dx`: any use of DX or of a skill based on it.
"""

from dataclasses import replace

from tussle.rules import Status, common
from tussle.rulesets.three_d6.body import shock
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.combat.defenses import DEFENSES
from tussle.rulesets.three_d6.harm.fire import GEAR_ALIGHT

_KNEELING, _PRONE = common.LOW_POSTURES

STUNNED = Status(
    "stunned",
    modifiers={"defense": lambda state, who: -house(state).stunned_penalty},
    forbids=tuple(each.name for each in DEFENSES if each.retreats or each.acrobatic),
    ended_by=("recovery",),
)

RECORDS = (
    replace(
        _KNEELING,
        modifiers={
            "attack": lambda state, who: -house(state).kneeling_attack_penalty,
            "defense": lambda state, who: -house(state).kneeling_defense_penalty,
        },
    ),
    replace(
        _PRONE,
        modifiers={
            "attack": lambda state, who: -house(state).prone_attack_penalty,
            "defense": lambda state, who: -house(state).prone_defense_penalty,
        },
    ),
    STUNNED,
    shock.STATUS,
    GEAR_ALIGHT,
    Status("burning", modifiers={"dx": -2}, ended_by=("extinguish",)),
    Status("ablaze", modifiers={"dx": -3}, ended_by=("extinguish",)),
)
