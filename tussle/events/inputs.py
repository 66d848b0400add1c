"""The bounded types from which everything that a caller sends is made."""

from typing import Annotated

from msgspec import Meta, Struct

from tussle import limits

Id = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(min_length=1, max_length=limits.TEXT_LENGTH)]
Amount = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
Number = Annotated[int, Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Seconds = Annotated[float, Meta(ge=0.001, le=limits.SECONDS)]
Coordinate = Annotated[int, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Square = tuple[Coordinate, Coordinate]
Totals = Annotated[tuple[Number, ...], Meta(max_length=limits.SCRIPTED_ROLLS)]
Rolls = Annotated[dict[Name, Number | Totals], Meta(max_length=limits.SCRIPTED_ROLLS)]
Labels = Annotated[dict[Id, Name], Meta(max_length=limits.LABELS)]


class Input(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A record that a caller writes, so a field that it does not have is a mistake."""
