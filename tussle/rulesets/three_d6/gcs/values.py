"""The names, dice and weights that GCS writes as text."""

import re
import unicodedata

# GCS counts a kilogram as two pounds.
_POUNDS = {"": 1, "lb": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 1 / 500}


def slug(name: str) -> str:
    """`Fast-Draw (Épée)` is `fast_draw_epee`."""
    letters = re.sub(r"['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.lower()))
    return re.sub(r"[^a-z0-9]+", "_", letters)[:60].strip("_")


def dice(text: str) -> str | None:
    """A multiplier is spread over the dice, which keeps the average: `2d+1x3` is `6d+3`."""
    found = re.fullmatch(r"([1-9]\d{0,2})d6?([+-]\d{1,4})?(?:x([1-9]\d{0,2}))?", text.strip())
    if not found:
        return None
    times = int(found[3] or 1)
    bonus = int(found[2] or 0) * times
    return f"{int(found[1]) * times}d{f'{bonus:+}' if bonus else ''}"


def leading_number(text: str | int) -> int | None:
    """A parry or block: `11`, `10U`, `9F`, or `No`."""
    found = re.match(r"\s*(\d{1,4})", str(text))
    return int(found[1]) if found else None


def pounds(weight: str | float) -> float:
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([a-z#]*)", str(weight).replace(",", "").lower())
    return float(found[1]) * _POUNDS.get(found[2], 1) if found else 0
