"""What a read model's author writes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from tussle.events.envelopes import EnvelopedEvent

Document = TypeVar("Document")


class Projection(ABC, Generic[Document]):
    """Folds each fight into one document, from which its search terms and scores follow.

    Every method must depend on its arguments alone: a rebuild calls them again. If one
    raises, that fight is left out of the model, and the others go on.
    """

    name: ClassVar[str]
    version: ClassVar[int] = 1
    """Raise it after a change to any method, and the read model is rebuilt."""
    documents_since: ClassVar[int | None] = None
    """The oldest version whose documents this one can use. A rebuild keeps those of archived
    fights, and works out their terms and scores anew. None means only this version."""
    types: ClassVar[Collection[str] | None] = None
    """The event types that `fold` needs. None means all.

    After an `undo`, the fight is folded again without the events that no longer count. List
    `undone` to get that event instead, and put the document right yourself.
    """
    forks: ClassVar[bool] = False
    """Whether `fold` gets the events of forks, which would count a fight twice."""
    document: ClassVar[Any] = Any
    """The type to which stored documents are decoded: anything that msgspec knows."""

    @abstractmethod
    def fold(
        self, document: Document | None, encounter: str, event: EnvelopedEvent
    ) -> Document | None:
        """The document after the event, from None at first. It may change the one that it gets."""

    def terms(self, document: Document) -> Iterable[str]:
        """What `find` can ask for, such as "ruleset=d20"."""
        return ()

    def order(self, document: Document) -> int:
        """The number by which `find` sorts and takes ranges, such as a time. Fits in 64 bits."""
        return 0

    def scores(self, document: Document) -> Mapping[str, Mapping[str, int]]:
        """This fight's points by board and then by member. `top` gives the sums over all fights."""
        return {}
