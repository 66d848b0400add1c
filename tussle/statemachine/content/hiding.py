"""Shows a hidden status to everyone, or works a question out without it."""

from tussle.events.facts import Transitioned
from tussle.messages import glossary
from tussle.projections.secrecy import Viewpoint, knows
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.scene import Scene

_WORDS = glossary("reveal")


def reveal(scene: Scene, who: Combatant, status: str) -> None:
    if status in who.concealed and who.has(status):
        machine = scene.rules.machine_of[status].name
        scene.record(Transitioned(machine, who.id, "reveal", status, status, "reveal"))


def forget_unseen(copy: Encounter, viewpoint: Viewpoint) -> None:
    """Takes the statuses that the viewpoint has not seen out of a state of one's own."""
    for id in [o.id for o in copy.at_a_glance() if o.concealed and not knows(viewpoint, o)]:
        who = copy.who(id)
        who.statuses = {m: name for m, name in who.statuses.items() if name not in who.concealed}
