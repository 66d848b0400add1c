"""The four machines that every combatant has. A ruleset adds its holds and its own statuses."""

from tussle.projections.state import RESTING
from tussle.statemachine.basics.table import Row, Table

POSTURE = Table(
    "posture",
    Row("kneel", ("standing", "prone"), "kneeling"),
    Row("fall", ("standing", "kneeling"), "prone"),
    Row("stand", ("kneeling", "prone"), "standing"),
    resting=RESTING["posture"],
)

# The two rows that lead back to their own state keep a secret: a wound to someone who looks dead
# leaves the same events, whether or not they are. Only a correction can undo a death.
AWARENESS = Table(
    "awareness",
    Row("stun", "alert", "stunned"),
    Row("recover", "stunned", "alert"),
    Row("knock_out", ("alert", "stunned"), "unconscious"),
    Row("wake", ("unconscious", "apparently_dead"), "alert"),
    Row("seem_dead", ("alert", "stunned", "unconscious", "apparently_dead"), "apparently_dead"),
    Row("stir", "apparently_dead", "unconscious"),
    Row("die", ("alert", "stunned", "unconscious", "apparently_dead", "dead"), "dead"),
    Row("undo_death", "dead", "alert"),
    resting=RESTING["awareness"],
)

MOBILITY = Table(
    "mobility",
    Row("paralyze", ("free", "helpless"), "paralyzed"),
    Row("restrain", ("free", "paralyzed"), "helpless"),
    Row("loosen", ("paralyzed", "helpless"), "free"),
    resting=RESTING["mobility"],
)

FIRE = Table(
    "fire",
    Row("ignite", "clear", "burning"),
    Row("engulf", ("clear", "burning"), "ablaze"),
    Row("subside", "ablaze", "burning"),
    Row("put_out", ("burning", "ablaze"), "clear"),
    resting=RESTING["fire"],
)

MACHINES = (POSTURE, AWARENESS, MOBILITY, FIRE)
