"""What each condition of a fight does, in words for a player."""

from tussle.projections.state import Encounter
from tussle.statemachine import registry
from tussle.statemachine.questions.appearance import descriptions

_SHARED = {
    "prone": "Lying on the ground.",
    "kneeling": "On one knee.",
    "stunned": "Dazed for the moment.",
    "unconscious": "Out cold: no actions, and no defence.",
    "apparently_dead": "Alive, but looks dead to other teams and cannot act.",
    "dead": "Out of the fight for good.",
    "paralyzed": "Cannot move or resist, and holds nobody.",
    "helpless": "Cannot move or resist, and holds nobody.",
    "burning": "On fire.",
    "ablaze": "Wrapped in flames.",
    "unaware": "Off guard until they act or are attacked.",
    "grappled": "In another's grip until they break free.",
    "grappling": "Has a hold on someone.",
    "suffocating": "Cannot breathe while the choke lasts.",
}


def meanings(state: Encounter) -> dict[str, str]:
    """A ruleset's words replace the shared ones. It also has the zones of the fight's content."""
    return {**_SHARED, **registry.bind(state).meanings, **descriptions(state)}
