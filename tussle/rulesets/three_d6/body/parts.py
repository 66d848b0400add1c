"""The parts of a body, and how hard each is to grab, hit and cripple."""

from typing import Literal, NamedTuple

PartName = Literal[
    "torso",
    "neck",
    "right_arm",
    "left_arm",
    "right_leg",
    "left_leg",
    "right_hand",
    "left_hand",
    "right_foot",
    "left_foot",
]


class Part(NamedTuple):
    """`limb` is the arm or leg that it is, or ends. More than HP / `crippled_by` cripples it."""

    to_grab: int
    to_hit: int
    limb: str | None = None
    crippled_by: int = 0


PARTS = {
    "torso": Part(0, 0),
    "neck": Part(-3, -5),
    "right_arm": Part(-1, -2, "right_arm", 2),
    "left_arm": Part(-1, -2, "left_arm", 2),
    "right_leg": Part(-1, -2, "right_leg", 2),
    "left_leg": Part(-1, -2, "left_leg", 2),
    "right_hand": Part(-2, -4, "right_arm", 3),
    "left_hand": Part(-2, -4, "left_arm", 3),
    "right_foot": Part(-2, -4, "right_leg", 3),
    "left_foot": Part(-2, -4, "left_leg", 3),
}
ARMS = ("right_arm", "left_arm")
HANDS = (*ARMS, *(f"arm_{n}" for n in range(3, 21)))
"""Every arm that a sheet can have. Those beyond the first two cannot be aimed at."""
LEGS = ("right_leg", "left_leg")
END_OF = {part.limb: name for name, part in PARTS.items() if part.limb and part.limb != name}


def spoken(part: str) -> str:
    return part.replace("_", " ")
