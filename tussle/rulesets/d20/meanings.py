"""What each condition does, for a player. It names no number, since house rules change those."""

_BOUND = "Cannot move, attack or defend, only try to break free."

MEANINGS = {
    "prone": "Can only shuffle, and must stand before anything acrobatic.",
    "stunned": "Cannot attack or deflect, and defends worse.",
    "grappled": "Cannot move. Both hit each other more easily, and defend worse.",
    "grappling": "Has a hold on someone, and cannot move.",
    "entangled": "Cannot move, and that limb or weapon cannot attack.",
    "held": _BOUND,
    "locked": f"{_BOUND} Doing so breaks the joint.",
    "crushed": f"{_BOUND} The holder can keep squeezing.",
    "choked": "Cannot move, and passes out if the holder keeps it up.",
    "leap": "In the air. The blows fall later, unless the leap is broken off.",
    "multiple_dodge": "The same die dodges later attacks, at no cost.",
    "circular_parry": "The same die parries later attacks, at no cost.",
    "unregenerated": "This damage does not regenerate for some hours.",
    **{
        f"broken_{joint}": "A lasting injury, which changes no roll."
        for joint in ("wrist", "finger", "elbow")
    },
}
