"""The parts of a GURPS Character Sheet (GCS) file that the import reads.

GCS stores what it works out under `calc`. Those values are taken as they are, so that a house rule
in the file's settings carries over. Fields that start with `old_` belong to earlier file versions.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct, field

from tussle.rules import Meta

Number = Annotated[float, Meta(ge=-1e12, le=1e12)]


class Feature(Struct):
    type: str = ""
    attribute: str = ""
    amount: Number = 0
    per_level: bool = False
    switchable: bool = False
    situation: str = ""
    specialization: object = None
    locations: list[str] = []
    old_location: str = field(default="", name="location")


class Calculated(Struct):
    value: Number | None = None
    level: Number | None = None
    current_level: Number | None = None
    damage: str = ""
    parry: str | int = ""
    block: str | int = ""
    reach: str | int = ""
    range: str | int = ""
    extended_weight: str | Number = 0
    dr: dict[str, Number] | Number | None = None


class Attack(Struct):
    id: str = ""
    old_type: str = field(default="", name="type")
    usage: str = ""
    reach: str | int = ""
    range: str | int = ""
    hide: bool = False
    calc: Calculated = field(default_factory=Calculated)

    @property
    def is_ranged(self) -> bool:
        """The first letter of an id tells the kind. Older files have a `type` instead."""
        if self.id.startswith(("w", "W")):
            return self.id[0] == "W"
        return self.old_type == "ranged_weapon" or bool(self.calc.range or self.range)


class Row(Struct):
    """A trait, modifier, skill, spell or piece of equipment, or a container of them."""

    name: str = ""
    description: str = ""
    specialization: str = ""
    local_notes: str = ""
    old_notes: str = field(default="", name="notes")
    levels: Number = 0
    equipment_level: Number = field(default=0, name="level")
    replacements: dict[str, str] = {}
    switched_on: bool = False
    disabled: bool = False
    equipped: bool = False
    quantity: Number | None = None
    old_type: str = field(default="", name="type")
    features: list[Feature] = []
    weapons: list[Attack] = []
    modifiers: list["Row"] = []
    children: list["Row"] | None = None
    calc: Calculated = field(default_factory=Calculated)

    def filled_in(self, text: str) -> str:
        """With the words that the player chose for each placeholder, such as `@Body Part@`."""
        return re.sub("@([^@]*)@", lambda found: self.replacements.get(found[1], found[0]), text)

    @property
    def title(self) -> str:
        name = self.name or self.description
        return self.filled_in(f"{name} ({self.specialization})" if self.specialization else name)

    @property
    def level(self) -> int:
        current = self.calc.current_level
        return int((self.levels or self.equipment_level) if current is None else current)

    @property
    def wording(self) -> str:
        """All that the row and its active modifiers say, in lower case."""
        modifiers = (modifier.title for modifier in active(self.modifiers))
        texts = [self.title, self.local_notes, self.old_notes, *modifiers]
        return " ".join(map(self.filled_in, texts)).lower()

    def bonuses(self, kind: str) -> Iterator[tuple[Feature, int]]:
        for source in (self, *active(self.modifiers)):
            for feature in source.features:
                if feature.type == kind and (self.switched_on or not feature.switchable):
                    times = (source.level or self.level) if feature.per_level else 1
                    yield feature, int(feature.amount * times)


class Location(Struct):
    id: str = ""
    table_name: str = ""
    calc: Calculated = field(default_factory=Calculated)


class Body(Struct):
    locations: list[Location] = []


class Settings(Struct):
    body_type: Body | None = None
    old_body_type: Body | None = field(default=None, name="hit_locations")


class Attribute(Struct):
    attr_id: str
    damage: Number = 0
    calc: Calculated = field(default_factory=Calculated)


class Profile(Struct):
    name: str = ""
    size: Number = field(default=0, name="SM")


class Totals(Struct):
    """`move` and `dodge` hold one value for each level of encumbrance."""

    thrust: str
    swing: str
    move: Annotated[list[int], Meta(min_length=1)]
    dodge: Annotated[list[int], Meta(min_length=1)]
    basic_lift: str | Number = 0
    dodge_bonus: Number = 0
    parry_bonus: Number = 0


class Character(Struct):
    calc: Totals
    attributes: list[Attribute]
    profile: Profile = field(default_factory=Profile)
    settings: Settings = field(default_factory=Settings)
    traits: list[Row] = []
    old_traits: list[Row] = field(default_factory=list, name="advantages")
    skills: list[Row] = []
    spells: list[Row] = []
    equipment: list[Row] = []
    other_equipment: list[Row] = []

    def values(self) -> dict[str, float]:
        return {a.attr_id: a.calc.value for a in self.attributes if a.calc.value is not None}

    def speed(self) -> float:
        values = self.values()
        return values.get("basic_speed", (values["dx"] + values["ht"]) / 4)

    def wounded(self) -> dict[str, int]:
        """What was left of HP and FP when the file was saved, unless they were full."""
        return {
            each.attr_id: int(each.calc.value - each.damage)
            for each in self.attributes
            if each.attr_id in ("hp", "fp") and each.damage > 0 and each.calc.value
        }

    def active_traits(self) -> list[Row]:
        return list(active(self.traits or self.old_traits))

    def traits_named(self, *starts: str) -> list[Row]:
        return [row for row in self.active_traits() if row.name.lower().startswith(starts)]


def active(rows: Sequence[Row]) -> Iterator[Row]:
    """Every row at any depth, unless it or a container above it is switched off."""
    for row in rows:
        if not row.disabled:
            yield row
            yield from active(row.children or [])


def equipped(rows: Sequence[Row]) -> Iterator[Row]:
    for row in rows:
        if row.equipped and row.quantity != 0:
            yield row
            yield from equipped(row.children or [])


def leaves(rows: Sequence[Row]) -> list[Row]:
    return [
        row
        for row in active(rows)
        if row.children is None and not row.old_type.endswith("container")
    ]
