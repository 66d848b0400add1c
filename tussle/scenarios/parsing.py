"""The documents in a YAML or JSON file, with the damage that editors do to them undone."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tussle import limits
from tussle.errors import Invalid, Refused
from tussle.scenarios.nodes import Builder, Fields, Items, Node, Place, Scalar, too_deep
from tussle.scenarios.text import decode, notices, read_bytes

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "map", "seq")
}

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_DOUBLE, _SINGLE = r"\u201c\u201d\u201e", r"\u2018\u2019"
# An atomic group, because early releases of Python 3.11 get `*+` wrong around a lookahead.
_TYPESET = re.compile(
    rf"""(?<![^\s:,\[{{])
         (?: {_STRING} | '[^'\n]*+'
           | [{_DOUBLE}] (?P<double> [^{_DOUBLE}"\n]*+ ) [{_DOUBLE}]
           | \u2018 (?P<single> (?> (?: [^{_SINGLE}'\n]++ | \u2019(?=\w) )* ) ) \u2019 )
       | (?P<space> [\u00a0\u2000-\u200b\u202f\u3000]+ )""",
    re.VERBOSE,
)
_JSON_COMMENT = re.compile(rf"{_STRING}?|(//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))")
_JSON_LAST_COMMA = re.compile(rf"{_STRING}?|(,)(?=\s*+[\]}}])")
_JSON_TOKEN = re.compile(rf'{_STRING}|\n++|[\[\]{{}}]|[^\s,:\[\]{{}}"]++')
_SPACE = re.compile(r"\s*")

# These repairs cannot change what a file means. Any other mistake is refused.
_FENCE = "the Markdown code fence around it was skipped"
_QUOTES = "its curly quotes or special spaces were read as plain ones"
_TABS = "its tabs were read as spaces"
_EXTRAS = "its comments or trailing commas were skipped"


def read_documents(path: Path) -> list[Node]:
    return parse(read_bytes(path), str(path))


def parse(data: bytes, file: str) -> list[Node]:
    """The file's documents, less the empty ones. `file` is the name that messages show."""
    saved = decode(data, file)
    text = _without_fence(saved)
    if re.match(r"\s*<[?!\w]", text):
        raise Invalid(
            f"{file}: this is XML, and Tussle reads YAML and JSON. If an old program wrote it,"
            " save it again in a current version of that program."
        )
    documents, repairs = _first_reading(text, file)
    for repair in [_FENCE] * (text != saved) + repairs:
        notices.warning("%s: %s. Other programs may not read the file this way.", file, repair)
    return documents


class _Reading(NamedTuple):
    documents: list[Node]
    repairs: list[str]


def _first_reading(text: str, file: str) -> _Reading:
    straight = _TYPESET.sub(_straighten, text)
    attempts: list[Callable[[], _Reading]] = [lambda: _yaml_with_any_tabs(text, text, file)]
    if straight != text:
        attempts.insert(0, lambda: _straightened_yaml(straight, text, file))
    if re.match(r"\s*(?:[\[{]|/[/*])", straight):
        attempts.insert(0, lambda: _json(straight, text, file))

    failures: list[_Malformed] = []
    for attempt in attempts:
        try:
            return attempt()
        except _Malformed as failure:
            failures.append(failure)
    if not file.lower().endswith((".json", ".gcs")):
        failures.sort(key=lambda failure: failure.place, reverse=True)
    raise Invalid(f"{failures[0].place}: {failures[0].problem}")


class _Malformed(Exception):
    """One way of reading the text failed, and another may not."""

    def __init__(self, place: Place, problem: str) -> None:
        self.place, self.problem = place, problem


def _without_fence(text: str) -> str:
    """A file copied from a chat or a manual may still be inside a Markdown code block."""
    fence = re.match(r"(\s*+)```\w*+", text)
    if fence is None:
        return text
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```")


def _straighten(match: re.Match[str]) -> str:
    """Keeps every character in its column."""
    if match["space"]:
        return " " * len(match[0])
    if match["double"] is not None:
        return f'"{match["double"]}"'
    if match["single"] is not None:
        return f"'{match['single']}'"
    return match[0]


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0]) if match[1] else match[0]


def _json(straight: str, typed: str, file: str) -> _Reading:
    """JSON has its own reader because YAML's refuses some of it, such as an escaped emoji."""
    text = _JSON_COMMENT.sub(_blank, straight) if "/" in straight else straight
    if re.search(r",\s*+[\]}]", text):
        text = _JSON_LAST_COMMA.sub(_blank, text)
    _check_json(text, file)
    builder = Builder()
    line, line_start = 1, 0
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        place = Place(file, line, match.start() - line_start + 1)
        if token[0] == "\n":
            line, line_start = line + len(token), match.end()
        elif token in ("{", "["):
            builder.open(Fields(place) if token == "{" else Items(place))
        elif token in ("}", "]"):
            builder.close()
        elif token[0] == '"':
            value = json.loads(token) if "\\" in token else token[1:-1]
            builder.scalar(Scalar(place, _whole_characters(value, place), quoted=True))
        else:
            builder.scalar(Scalar(place, token))
    repairs = [_QUOTES] * (straight != typed) + [_EXTRAS] * (text != straight)
    return _Reading(builder.documents, repairs)


def _check_json(text: str, file: str) -> None:
    decoder = json.JSONDecoder(parse_int=len, object_pairs_hook=len)
    end = 0
    try:
        for _ in range(limits.FILE_VALUES + 1):
            gap = _SPACE.match(text, end)
            if gap is None or gap.end() == len(text):
                return
            _, end = decoder.raw_decode(text, gap.end())
    except json.JSONDecodeError as error:
        place = Place(file, error.lineno, error.colno)
        raise _Malformed(place, f"not valid JSON: {error.msg.removesuffix(' at')}.") from None
    except RecursionError:
        raise too_deep(file) from None


def _whole_characters(text: str, place: Place) -> str:
    if not text.isascii() and re.search(r"[\ud800-\udfff]", text):
        raise Invalid(f"{place}: a \\u escape gives only half of a character.")
    return text


def _straightened_yaml(straight: str, typed: str, file: str) -> _Reading:
    """Curly quotes inside a value or a comment are sound YAML, and count as no repair."""
    reading = _yaml_with_any_tabs(straight, typed, file)
    with suppress(_Malformed, Refused):
        if _yaml_with_any_tabs(typed, typed, file) == reading:
            return reading
    return _Reading(reading.documents, [_QUOTES, *reading.repairs])


def _yaml_with_any_tabs(text: str, typed: str, file: str) -> _Reading:
    """YAML forbids indenting with tabs. Allow it when their width cannot change the meaning."""
    try:
        return _Reading(_yaml(text, typed, file), [])
    except _Malformed as failure:
        if "\t" not in text:
            raise
        failures = [failure]
    readings = []
    for width in (2, 4, 8):
        try:
            readings.append(_yaml(text, typed, file, width))
        except _Malformed as failure:
            failures.append(failure)
    if not readings:
        raise max(failures, key=lambda failure: failure.place)
    meanings = [[document.plain() for document in reading] for reading in readings]
    if any(meaning != meanings[0] for meaning in meanings):
        raise Invalid(
            f"{failures[0].place}: the file indents with both tabs and spaces, and its meaning"
            " depends on how wide a tab is. Indent with spaces."
        )
    return _Reading(readings[0], [_TABS])


def _yaml(text: str, typed: str, file: str, tab_width: int = 0) -> list[Node]:
    """`text` is `typed` with its quotes and spaces straightened, which values must not show."""
    lines, typed_lines = (text.split("\n"), typed.split("\n")) if text != typed else ([], [])
    widened: dict[int, int] = {}
    if tab_width:
        text, widened = _expand_indents(text, tab_width)

    def place_of(mark: Any) -> Place:
        return Place(file, mark.line + 1, max(1, mark.column + 1 - widened.get(mark.line, 0)))

    def as_typed(value: str, place: Place) -> str:
        row, start = place.line - 1, place.column - 1
        if row < len(lines) and lines[row].startswith(value, start):
            return typed_lines[row][start : start + len(value)]
        return value

    builder = Builder()
    try:
        for event in yaml.parse(text, _LOADER):
            place = place_of(event.start_mark)
            tag = getattr(event, "tag", None)
            if tag is not None and tag not in _TAGS:
                raise Invalid(f"{place}: text that starts with ! must be in quotes.")
            if isinstance(event, yaml.ScalarEvent):
                value = event.value if event.style else as_typed(event.value, place)
                quoted = tag.endswith(":str") if tag else bool(event.style)
                builder.scalar(Scalar(place, _whole_characters(value, place), quoted), event.anchor)
            elif isinstance(event, yaml.MappingStartEvent):
                builder.open(Fields(place), event.anchor)
            elif isinstance(event, yaml.SequenceStartEvent):
                builder.open(Items(place), event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                builder.close()
            elif isinstance(event, yaml.AliasEvent):
                builder.alias(str(event.anchor), place)
    except yaml.MarkedYAMLError as error:
        problem = f"not valid YAML: {error.problem}"
        if "nesting depth" in problem:  # libyaml looks ahead, and can meet its own limit first.
            raise too_deep(place_of(error.problem_mark)) from None
        if error.context and error.context_mark:
            problem += f", {error.context} that starts on line {error.context_mark.line + 1}"
        if "mapping values" in problem:
            problem += ". Check the indentation, and put text that holds a colon in quotes"
        raise _Malformed(place_of(error.problem_mark), f"{problem}.") from None
    except yaml.reader.ReaderError as error:
        before = text[: max(0, text.find(chr(error.character)))]
        place = Place(file, before.count("\n") + 1, len(before) - before.rfind("\n"))
        raise _Malformed(place, f"YAML forbids the character U+{error.character:04X}.") from None
    return builder.documents


def _expand_indents(text: str, width: int) -> tuple[str, dict[int, int]]:
    """The text with spaces for its indenting tabs, and how far that moved each line."""
    if text.count("\t") > limits.FILE_VALUES:
        return text, {}
    lines = text.split("\n")
    widened = {}
    for row, line in enumerate(lines):
        if "\t" in line and (indent := re.match(r"(?:-?[ \t])+", line)):
            spaces = indent[0].expandtabs(width)
            lines[row] = spaces + line[indent.end() :]
            widened[row] = len(spaces) - indent.end()
    return "\n".join(lines), widened
