"""A copy of a large map that copies each value only as it is asked for."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol, Self, TypeVar


class _Copyable(Protocol):
    def __copy__(self) -> Self: ...


V = TypeVar("V", bound=_Copyable)


class Borrowed(dict[str, V]):
    """Whatever it hands out is its own, so changing that leaves the `lender` as it was.

    The lender's values must not change meanwhile. The result of `|` or of `dict()` shares them.
    """

    __slots__ = ("_own",)

    def __init__(self, lender: Mapping[str, V]) -> None:
        super().__init__(lender)
        self._own: set[str] = set()
        for key in lender._own if isinstance(lender, Borrowed) else ():
            self[key] = lender[key].__copy__()

    def __getitem__(self, key: str) -> V:
        if key not in self._own:
            self[key] = super().__getitem__(key).__copy__()
        return super().__getitem__(key)

    def __setitem__(self, key: str, value: V) -> None:
        self._own.add(key)
        super().__setitem__(key, value)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def values(self) -> Iterator[V]:  # type: ignore[override]
        return map(self.__getitem__, self)

    def items(self) -> Iterator[tuple[str, V]]:  # type: ignore[override]
        return zip(self, self.values(), strict=True)
