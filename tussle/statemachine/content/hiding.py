"""Shows a hidden status to everyone, or works a question out without it."""

from tussle.events.facts import Remarked, Transitioned
from tussle.messages import Phrase, glossary
from tussle.projections.hidden_statuses import SECRETLY
from tussle.projections.secrecy import Viewpoint, knows
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.scene import Scene

_WORDS = glossary("reveal")
_WAS = Phrase("remark.was_secretly", "{who} turns out to have been {condition}.")


def reveal(scene: Scene, who: Combatant, status: str) -> None:
    if status not in who.concealed:
        return
    if not who.has(status):
        scene.record(Remarked(who.id, "was_secretly", values={"condition": status}))
    else:
        machine = scene.rules.machine_of[status].name
        scene.record(Transitioned(machine, who.id, "reveal", status, status, "reveal"))


def as_a_cause(who: Combatant, status: str) -> str:
    """For what a status does to its bearer."""
    return SECRETLY + status if status in who.concealed else status


def forget_unseen(copy: Encounter, viewpoint: Viewpoint) -> None:
    """Takes the statuses that the viewpoint has not seen out of a state of one's own."""
    for id in [o.id for o in copy.at_a_glance() if o.concealed and not knows(viewpoint, o)]:
        who = copy.who(id)
        who.statuses = {m: name for m, name in who.statuses.items() if name not in who.concealed}
