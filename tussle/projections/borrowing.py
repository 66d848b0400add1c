"""Copies of a map that copy each value only as it is asked for."""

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


class Touched(dict[str, V]):
    """Only the values that have been asked for by key. So it is cheap, but cannot be searched."""

    __slots__ = ("_lender",)

    def __init__(self, lender: dict[str, V]) -> None:
        self._lender = lender

    def __missing__(self, key: str) -> V:
        value = self[key] = self._lender[key].__copy__()
        return value

    def whole(self) -> dict[str, V]:
        """Every value as it is now, to keep. Whoever goes on changing one must ask for it again."""
        if self:
            self._lender = self._lender | self
            self.clear()
        return self._lender
