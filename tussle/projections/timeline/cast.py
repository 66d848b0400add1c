"""What every line needs: the names of the fight, and the words of its rules."""

from collections.abc import Callable, Container, Mapping
from typing import Literal, NamedTuple

from tussle.messages import Message, Phrase
from tussle.projections.phrases import Data, Named

Role = Literal["heading", "command", "outcome", "bookkeeping"]


class Wording(NamedTuple):
    phrases: Mapping[str, Phrase] = {}
    """The ruleset's catalogue."""
    own: Mapping[str, str] = {}
    """What the fight's content says of its statuses, by keys such as `begins.poisoned`."""
    levels: Mapping[str, Phrase] = {}
    """What the level of each of those statuses means, if it is more than a number."""
    implied: Container[str] = ()
    """The statuses that come and go with a position, which has a line of its own."""
    pools: Container[str] = ()
    """The content's own, whose loss is no hurt."""


class Cast(NamedTuple):
    names: Mapping[str, str]
    wording: Wording

    def name(self, id: str) -> str:
        return self.names.get(id, id)

    def __call__(self, id: str) -> Named:
        return Named(id, self.names.get(id, id))

    def team(self, id: str) -> Message:
        """A team of one goes by the name of its member."""
        return _TEAM(id=id, name=self.name(id))


Tellers = dict[str, tuple[Role, Callable[[Data, Cast], Message]]]
"""By the type of an event: its usual role, and what words it."""

VALUE = Phrase("clause.value", "{name} {value}")
_TEAM = Phrase("own.team", "{name:text}")
BECAUSE = Phrase("clause.because", " ({cause})")
_CAUSES = {
    "duration_over": Phrase("clause.time_up", "its time is up"),
    "hit_points": Phrase("clause.too_few_hit_points", "too few hit points"),
    "time_left": Phrase("clause.time_left", "an earlier effect still lasts"),
    "carry": Phrase("clause.carried", "from before this fight"),
}


def why_of(data: Data, *obvious: str) -> Message | None:
    """The cause in brackets, unless the sentence says it already."""
    if (cause := data["cause"]) in obvious:
        return None
    return BECAUSE(cause=_CAUSES[cause]() if cause in _CAUSES else cause)
