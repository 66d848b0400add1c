"""Reasons that more than one ruleset gives. The same fact has the same key in all of them."""

from tussle.messages import Why

CONFLICTING_FIELDS = Why("conflicting_fields", "`{action:text}` takes only one of: {fields:text}.")
DOES_NOT_KNOW = Why("does_not_know", "{who} does not know {action:title}.")

OUT_OF_REACH = Why(
    "out_of_reach", "{target} is {distance} squares away, and {who} reaches {reach}. Move closer."
)
OBSTACLE_BETWEEN = Why("obstacle_between", "An obstacle stands between {who} and {target}.")
STANDING_ALREADY = Why("standing_already", "{who} is standing already.")

ITEM_NOT_HELD = Why("item_not_held", "{who} is not holding the {item}.")
HANDS_FULL = Why("hands_full", "{who} has no hand to spare for the {item}.")
HANDS_HOLDING = Why("hands_holding", "{who}'s hold takes both hands. Release it first.")
NEEDS_BOTH_HANDS = Why("needs_both_hands", "{who} needs the use of both hands for that {action}.")

NO_HOLD = Why("no_hold", "{who} is not holding {target}.")
NO_HOLD_ON_PART = Why("no_hold_on_part", "{who} is not holding {target} by the {part}.")
HOLDING_ALREADY = Why("holding_already", "{who} and {target} are grappling already.")
CANNOT_MOVE_IN_HOLD = Why("cannot_move_in_hold", "{who} cannot move while in a hold with {other}.")
CANNOT_STEP_OVER = Why(
    "cannot_step_over", "{who} is in a hold with {other}, and cannot step over to {target}."
)

CANNOT_PARRY_SHOT = Why("cannot_parry_shot", "A shot from a ranged weapon cannot be parried.")
