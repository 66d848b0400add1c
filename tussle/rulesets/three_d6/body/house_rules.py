"""The numbers in the rulings that a table may change. A penalty is written without its minus."""

from typing import Annotated

from tussle.rules import Input, Meta, house_rules_reader, limits

Adjustment = Annotated[int, Meta(ge=0, le=100)]
Threshold = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]


class HouseRules(Input, frozen=True):
    critical_hits: bool = True
    """Whether a critical hit allows no defence."""
    strike_knockback: bool = True
    """Whether crushing strikes cause knockback."""
    cutting_knockback: bool = False
    """Whether a cut that armour stops causes knockback."""
    blunt_trauma: bool = False
    """Whether a blow that flexible armour stops still injures: 1 for each full 5 points of crushing
    damage that reached that armour, or each full 10 of another type. A choke is not a blow."""
    scaled_shock: bool = False
    """Whether shock, for someone with 20 HP or more, is -1 for each full tenth of HP lost to one
    wound."""
    tired_halves: bool = False
    """Whether dodge and move are halved, rounding up, below a third of FP. Below a third of HP as
    well, they are halved twice."""
    repeat_parry_penalty: Adjustment = 0
    """The penalty to a parry for each earlier parry with the same arm since the defender's last
    turn began."""

    prone_attack_penalty: Adjustment = 4
    """The penalty to attack while prone."""
    kneeling_attack_penalty: Adjustment = 2
    """The penalty to attack while kneeling."""
    prone_defense_penalty: Adjustment = 3
    """The penalty to defend while prone."""
    kneeling_defense_penalty: Adjustment = 2
    """The penalty to defend while kneeling."""
    stunned_penalty: Adjustment = 4
    """The penalty to defend while stunned."""
    invisible_penalty: Adjustment = 4
    """The penalty to defend against telekinesis."""
    notice_penalty: Adjustment = 2
    """The penalty to the Per check that a parry or block of telekinesis needs."""
    retreat_dodge_bonus: Adjustment = 3
    """What a retreat adds to a dodge."""
    retreat_bonus: Adjustment = 1
    """What a retreat adds to a parry or a block."""
    acrobatic_bonus: Adjustment = 2
    """What an acrobatic dodge gains or loses."""

    hold_bonus: Adjustment = 5
    """A bodily holder's bonus against `break_free`."""
    pin_bonus: Adjustment = 10
    """The same, for a pin."""
    suffocation_turns: Threshold = 240
    """The turns in a row without air that kill."""

    max_shock: Adjustment = 4
    """The largest penalty that shock gives."""
    knockout_margin: Threshold = 5
    """Failing a `knockdown` roll by this much knocks out."""
    knockout_rounds: Threshold = 900
    """The rounds after which someone who was knocked out wakes."""
    certain_death_multiple: Annotated[int, Meta(ge=1, le=20)] = 5
    """Death is certain at this many times full HP below zero."""
    apparent_death_rounds: Threshold = 43_200
    """The rounds after which the apparently dead wake."""

    burning_at: Threshold = 3
    """The burning damage in one hit that sets clothes `burning`."""
    ablaze_at: Threshold = 10
    """The burning damage in one hit that sets clothes `ablaze`."""
    flesh_burns_at: Threshold = 30
    """The burning damage in one hit that sets someone without clothes `ablaze`."""
    items_burn_at: Threshold = 10
    """The burning damage in one hit that lights items in hand."""
    ablaze_readies: Threshold = 3
    """How many `extinguish` actions put out someone who is `ablaze`."""


house = house_rules_reader(HouseRules)
