"""Every way in which Tussle says no: one exception type for each error code."""

from collections.abc import Container
from functools import cached_property
from typing import Any, ClassVar

from tussle.messages import Message, Params, Phrase, Reason

_AT_A_PATH = Phrase("invalid_field", "{detail:text} - at `{path:text}`")


def _in_english(reason: str) -> Phrase:
    """For a refusal with no template of its own. A translation leaves `detail` out."""
    return Phrase(reason, "{detail:text}")


class Refused(Exception):
    """A request that changed nothing. `detail` says why, and what to do."""

    code: ClassVar[str] = "refused"
    status: ClassVar[int] = 400
    reason: str = ""
    """A stable key, whose template gives `detail`. Without one of its own, it is the `code`."""
    catalogue: Container[str] = ()
    """The keys of the ruleset that refused, which tell its words from the game's own."""

    def __init__(self, detail: Reason | str) -> None:
        self.detail = str(detail)
        super().__init__(self.detail)
        if isinstance(detail, Message):
            self._message = detail
        else:
            problem, at, path = self.detail.rpartition(" - at `")
            if at and path.endswith("`") and self.code == Invalid.code:
                self._message = _AT_A_PATH(detail=problem, path=path[:-1])
            else:
                self._message = _in_english(self.reason or self.code)(detail=self.detail)
        self.reason = self._message.phrase.key

    @cached_property
    def params(self) -> Params:
        """What the template of `reason` is filled in with."""
        return self._message.worded(self.catalogue)[1]

    def __reduce__(self) -> tuple[Any, ...]:
        # A message holds combatants, and through them a whole ruleset.
        kept = {k: v for k, v in vars(self).items() if k not in ("_message", "catalogue")}
        return type(self), self.args, kept | {"params": self.params}

    @classmethod
    def plain_phrases(cls) -> list[Phrase]:
        """Those of refusals that are made from a plain sentence, for this class and all below."""
        below = [phrase for kind in cls.__subclasses__() for phrase in kind.plain_phrases()]
        return [_in_english(cls.reason or cls.code), *below]


class Invalid(Refused):
    """A field is missing, unknown or of the wrong type, or names something that is not there."""

    code, status = "invalid", 400


class TooLarge(Refused):
    """The input is past a size limit."""

    code, status = "too_large", 413


class KeyReused(Refused):
    """The idempotency key was used before, with another body."""

    code, status = "key_reused", 422


class Unauthorized(Refused):
    """The key or token is missing, wrong, expired or revoked."""

    code, status = "unauthorized", 401


class Forbidden(Refused):
    """The caller's role does not allow this."""

    code, status = "forbidden", 403


class NotFound(Refused):
    """There is no such encounter, version or route."""

    code, status = "not_found", 404


class Exists(Refused):
    """The id is taken by something that was created from another body."""

    code, status = "exists", 409


class StaleVersion(Refused):
    """The fight has moved past the version or prompt that the command names."""

    code, status = "stale_version", 409


class OutOfTurn(Refused):
    """It is somebody else's turn."""

    code, status = "out_of_turn", 409


class AwaitingAnswer(Refused):
    """A prompt is open, and the command is not its answer."""

    code, status = "awaiting_answer", 409


class Ended(Refused):
    """The fight is over."""

    code, status = "ended", 409


class NotAllowed(Refused):
    """A rule forbids it."""

    code, status = "not_allowed", 409


class CursorExpired(Refused):
    """The feed no longer holds the place that the cursor names."""

    code, status = "cursor_expired", 410


class HistoryChanged(Refused):
    """Redis lost events that the reader has seen. Read the fight again from its start."""

    code, status = "history_changed", 409


class Archived(Refused):
    """The fight was moved out of the store into a bundle."""

    code, status = "archived", 410


class RateLimited(Refused):
    """The token sent more requests than its rate allows, or the worker is overloaded."""

    code, status = "rate_limited", 429


class StoreUnavailable(Refused):
    """Redis did not confirm. A command may have been stored: retry it with the same key."""

    code, status = "store_unavailable", 503
    idempotency_key: str | None = None
    """Set by the client, which may have made the key itself."""


BY_CODE: dict[str, type[Refused]] = {error.code: error for error in Refused.__subclasses__()}
