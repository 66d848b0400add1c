"""The names, dice and weights that GCS writes as text."""

import re
import unicodedata

from tussle.rules import Dice, limits

_MILE = 1760
# GCS counts a kilogram as two pounds.
_POUNDS = {"": 1, "lb": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 1 / 500}


def slug(name: str) -> str:
    """`Fast-Draw (Épée)` is `fast_draw_epee`."""
    letters = re.sub(r"['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.lower()))
    return re.sub(r"[^a-z0-9]+", "_", letters)[:60].strip("_")


def dice(text: str) -> str | None:
    """Such as `2d+1` or `6dx2`, if the rules can roll them."""
    if not re.fullmatch(r"\d+d6?([+-]\d+)?(x\d+)?", text := text.strip()):
        return None
    try:
        Dice.parse(text)
    except ValueError:
        return None
    return text


def yards(distances: str | int) -> int:
    """The largest in "1-3*", "120/1,300" or "0.5/2 mi". "x15/x20" goes by ST, and gives 0."""
    text = str(distances).replace(",", "").lower()
    numbers = re.findall(r"(?<![x.\d])\d{1,9}(?:\.\d+)?", text)
    furthest = max(map(float, numbers), default=0) * (_MILE if "mi" in text else 1)
    return min(int(furthest), limits.AMOUNT)


def leading_number(text: str | int) -> int | None:
    """A parry or block: `11`, `10U`, `9F`, or `No`."""
    found = re.match(r"\s*(\d{1,4})", str(text))
    return int(found[1]) if found else None


def pounds(weight: str | float) -> float:
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([a-z#]*)", str(weight).replace(",", "").lower())
    return float(found[1]) * _POUNDS.get(found[2], 1) if found else 0
