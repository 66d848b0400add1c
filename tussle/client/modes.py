"""One implementation for blocking callers and for asyncio.

The client is written as coroutines over a `Wire`. A blocking wire never suspends them, so they run
to their end with no event loop. The decorators here give each method the form of its owner.
"""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

P = ParamSpec("P")
T = TypeVar("T")

Eventually = Coroutine[Any, Any, T]


class Blocking:
    """Its methods return their results."""


class Awaiting:
    """Its methods return something to await."""


class call(Generic[P, T]):  # noqa: N801
    """A method with one result. Taken from the class, it is the plain coroutine function."""

    def __init__(self, function: Callable[Concatenate[Any, P], Eventually[T]]) -> None:
        self._function, self._blocking = function, _driven(function, _finish)

    @overload
    def __get__(self, owner: None, kind: type) -> Callable[Concatenate[Any, P], Eventually[T]]: ...
    @overload
    def __get__(self, owner: Blocking, kind: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, owner: Awaiting, kind: type) -> Callable[P, Eventually[T]]: ...
    def __get__(self, owner: object, kind: type) -> Any:
        return _bound(self._blocking if isinstance(owner, Blocking) else self._function, owner)


class stream(Generic[P, T]):  # noqa: N801
    """A method whose results come one at a time, to `for` or to `async for`."""

    def __init__(self, function: Callable[Concatenate[Any, P], AsyncGenerator[T, None]]) -> None:
        self._function, self._blocking = function, _driven(function, iterate)

    @overload
    def __get__(
        self, owner: None, kind: type
    ) -> Callable[Concatenate[Any, P], AsyncGenerator[T, None]]: ...
    @overload
    def __get__(self, owner: Blocking, kind: type) -> Callable[P, Generator[T, None, None]]: ...
    @overload
    def __get__(self, owner: Awaiting, kind: type) -> Callable[P, AsyncGenerator[T, None]]: ...
    def __get__(self, owner: object, kind: type) -> Any:
        return _bound(self._blocking if isinstance(owner, Blocking) else self._function, owner)


def _driven(function: Callable[..., Any], drive: Callable[[Any], Any]) -> Callable[..., Any]:
    return wraps(function)(lambda *args, **named: drive(function(*args, **named)))


def _bound(function: Callable[..., Any], owner: object) -> Any:
    return function if owner is None else MethodType(function, owner)


def _finish(steps: Eventually[T]) -> T:
    try:
        steps.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise AssertionError("A blocking client awaited something other than its wire.")


def iterate(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    try:
        while True:
            yield _finish(items.asend(None))
    except StopAsyncIteration:
        return
    finally:
        _finish(items.aclose())
