"""The numbers in the rulings that a table may change. A penalty is written without its minus."""

from typing import Annotated

from tussle.rules import Encounter, Input, Meta, limits

Adjustment = Annotated[int, Meta(ge=0, le=100)]
Threshold = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]


class HouseRules(Input, frozen=True):
    critical_hits: bool = True
    strike_knockback: bool = True
    cutting_knockback: bool = False
    blunt_trauma: bool = False
    scaled_shock: bool = False
    tired_halves: bool = False
    repeat_parry_penalty: Adjustment = 0

    prone_attack_penalty: Adjustment = 4
    kneeling_attack_penalty: Adjustment = 2
    prone_defense_penalty: Adjustment = 3
    kneeling_defense_penalty: Adjustment = 2
    stunned_penalty: Adjustment = 4
    invisible_penalty: Adjustment = 4
    notice_penalty: Adjustment = 2
    retreat_dodge_bonus: Adjustment = 3
    retreat_bonus: Adjustment = 1
    acrobatic_bonus: Adjustment = 2

    hold_bonus: Adjustment = 5
    pin_bonus: Adjustment = 10
    suffocation_turns: Threshold = 240

    max_shock: Adjustment = 4
    knockout_margin: Threshold = 5
    knockout_rounds: Threshold = 900
    certain_death_multiple: Annotated[int, Meta(ge=1, le=20)] = 5
    apparent_death_rounds: Threshold = 43_200

    burning_at: Threshold = 3
    ablaze_at: Threshold = 10
    flesh_burns_at: Threshold = 30
    items_burn_at: Threshold = 10
    ablaze_readies: Threshold = 3


def house(state: Encounter) -> HouseRules:
    return state.house_rules.read_as(HouseRules)
