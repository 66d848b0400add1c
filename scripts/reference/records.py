"""Tables of the fields of msgspec records."""

from collections.abc import Iterator, Mapping
from inspect import cleandoc

from msgspec import NODEFAULT, Struct, json
from msgspec import inspect as types

from scripts.reference.markdown import code, table
from tussle import limits
from tussle.events.commands import Command
from tussle.schemas.docstrings import attribute_docs

SCALARS = {
    types.StrType: "text",
    types.IntType: "integer",
    types.FloatType: "number",
    types.BoolType: "boolean",
    types.NoneType: "null",
    types.AnyType: "anything",
}
ON_OTHER_PAGES: Mapping[type, str] = {Command: "[command](commands.md)"}


class Records:
    """Describes records on one page, and keeps those that they name for a later section."""

    def __init__(self, *, inputs: bool) -> None:
        self._inputs = inputs
        self._named: list[type] = []

    def section(self, heading: str, record: type) -> Iterator[str]:
        yield heading
        if record.__doc__:
            yield cleandoc(record.__doc__)
        yield self.fields(record)

    def named_records(self) -> Iterator[str]:
        for record in self._named:  # It grows meanwhile.
            yield from self.section(f"### {record.__name__}", record)

    def fields(self, record: type, *, only_explained: bool = False) -> str:
        info, docs = types.type_info(record), attribute_docs(record)
        assert isinstance(info, types.StructType | types.TypedDictType)
        fields = [field for field in info.fields if field.name in docs or not only_explained]
        if not fields:
            return "It has no fields."
        if self._inputs and (bare := [field.name for field in fields if field.name not in docs]):
            raise ValueError(f"{record.__name__} needs a docstring under {code(bare)}.")
        if isinstance(info, types.TypedDictType):
            order = list(record.__annotations__)
            fields.sort(key=lambda field: order.index(field.name))
            plain = ((f"`{f.name}`", self._type(f.type), docs.get(f.name, "")) for f in fields)
            return table(("Field", "Type", "Meaning"), plain)
        rows = (
            (f"`{f.encode_name}`", self._type(f.type), self._default(f), docs.get(f.name, ""))
            for f in fields
        )
        return table(("Field", "Type", "Default", "Meaning"), rows)

    def _default(self, field: types.Field) -> str:
        if field.required:
            return "Required" if self._inputs else ""
        value = field.default_factory() if callable(field.default_factory) else field.default
        if self._inputs and (value in (None, NODEFAULT, (), {}) or isinstance(value, Struct)):
            return ""
        return f"`{json.encode(value).decode()}`"

    def _type(self, kind: types.Type) -> str:
        match kind:
            case types.Metadata(type=inner):
                return self._type(inner)
            case types.StructType(cls=record) | types.TypedDictType(cls=record):
                return ON_OTHER_PAGES.get(record) or self._link(record)
            case types.UnionType(types=members):
                shown = (m for m in members if not (self._inputs and m == types.NoneType()))
                return " or ".join(map(self._type, shown))
            case types.LiteralType(values=values):
                return code(values, " or " if len(values) < 3 else ", ")
            case types.TupleType(item_types=(types.TupleType(), _)):
                return "`[[x, y], [x, y]]`"
            case types.TupleType():
                return "`[x, y]`"
            case types.VarTupleType(item_type=item, max_length=most):
                return f"list{self._up_to(most)} of {self._type(item)}"
            case types.ListType(item_type=item):
                return f"list of {self._type(item)}"
            case types.DictType(value_type=value, max_length=most):
                return f"map{self._up_to(most)} of {self._type(value)}"
            case types.IntType(ge=int(low), le=int(high)) if self._inputs and high < limits.AMOUNT:
                return f"integer, {low:,} to {high:,}"
            case types.IntType(ge=int(low)) if self._inputs and low >= 0:
                return f"integer from {low}"
        return SCALARS[type(kind)]

    def _up_to(self, most: int | None) -> str:
        return f" (up to {most:,})" if self._inputs and most else ""

    def _link(self, record: type) -> str:
        if record not in self._named:
            self._named.append(record)
        return f"[{record.__name__}](#{record.__name__.lower()})"
