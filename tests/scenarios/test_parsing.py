import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussle import limits
from tussle.errors import Invalid, Refused
from tussle.scenarios.parsing import parse

YAML = """\
title: Zoë’s café
combatants:
  - id: "ana"
    sheet:
      st: 10
      skills: {judo: 12, 'fast talk': -1}
"""
MEANING = {
    "title": "Zoë’s café",
    "combatants": [{"id": "ana", "sheet": {"st": 10, "skills": {"judo": 12, "fast talk": -1}}}],
}
JSON = json.dumps(MEANING, indent=2, ensure_ascii=False)


def read(content, file="f.yaml"):
    data = content.encode() if isinstance(content, str) else content
    return [document.plain() for document in parse(data, file)]


@pytest.mark.parametrize("text", [YAML, JSON], ids=["yaml", "json"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings_and_line_ends_do_not_matter(text, newline, encoding):
    assert read(text.replace("\n", newline).encode(encoding)) == [MEANING]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Hélène", "cp1252"), ("Müller", "mac-roman"), ("Иван", "cp1251"), ("武蔵", "shift-jis")],
)
def test_a_code_page_is_refused_at_its_first_line_that_is_not_utf_8(name, encoding, newline):
    text = f"st: 12{newline}{newline}name: {name}{newline}team: {name}"
    with pytest.raises(Invalid, match=r"^f.yaml:3:[78]: .*save it as UTF-8"):
        read(text.encode(encoding))


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (f"---\n---\n# nothing\n---\n{YAML}---\n", None),
        (f"# a “comment”\n{YAML}", None),
        (YAML.replace("  ", "\t"), "tabs"),
        (YAML.replace("    ", "\t"), "tabs"),
        (YAML.replace("  ", "\u00a0\u00a0").replace(": ", ":\u00a0"), "special spaces"),
        (YAML.replace('"ana"', "“ana”").replace("'fast talk'", "‘fast talk’"), "curly quotes"),
        (JSON.replace("  ", "\t"), None),
        (JSON.replace("  ", "\u00a0\u00a0"), "special spaces"),
        (JSON.replace('"id"', "“id”"), "curly quotes"),
        ("// mine\n" + JSON.replace("-1", "-1, /* low */"), "comments or trailing commas"),
        (json.dumps(MEANING), None),
        (f"```yaml\n{YAML}```\n", "code fence"),
        (f"\n```\n{JSON}\n```", "code fence"),
    ],
)
def test_what_editors_do_to_a_file_is_undone_and_a_repair_gets_a_notice(text, repair, caplog):
    assert read(text) == [MEANING]
    assert [repair in notice for notice in caplog.messages] == [True] * bool(repair)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Ana says, “yield”", "Ana says, “yield”"),
        ('"Ana says “yield”"', "Ana says “yield”"),
        ("“Round 1: fight”", "Round 1: fight"),
        ("10\u00a0km away", "10\u00a0km away"),
        ("Round 1:\u00a0fight", "Round 1:\u00a0fight"),
        ("010", 10),
        ("1:30", "1:30"),
        ("2024-01-02", "2024-01-02"),
        ("!!str no", "no"),
    ],
)
def test_values_stay_as_typed(written, meant, caplog):
    assert read(f"title: {written}") == [{"title": meant}]
    assert bool(caplog.messages) == written.startswith("“")


def test_json_keeps_escaped_emoji_and_slashes():
    assert read(r'{"a": "\ud83d\udc4a // \/* ,]"}') == [{"a": "👊 // /* ,]"}]


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [(YAML, (5, 7), (5, 11)), (YAML.replace("  ", "\t"), (5, 4), (5, 8)), (JSON, (7, 9), (7, 15))],
)
def test_keys_and_values_know_their_place(text, key, value):
    (document,) = parse(text.encode(), "f")
    sheet = document.pairs["combatants"][1].items[0].pairs["sheet"][1]
    assert [node.place for node in sheet.pairs["st"]] == [("f", *key), ("f", *value)]


def test_aliases_and_merges_are_expanded():
    assert read("a: &x {st: 1, dx: 2}\nb: {<<: *x, dx: 3}\nc: *x") == [
        {"a": {"st": 1, "dx": 2}, "b": {"st": 1, "dx": 3}, "c": {"st": 1, "dx": 2}}
    ]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("f", "st: 1\ndx: 2\nst: 3", "f:3:1: 'st' is given twice, first on line 1. Keep one"),
        ("f", '{"st": 1,\n "st": 3}', "f:2:2: 'st' is given twice"),
        ("f", "title: Round 1: fight", "f:1:15: .* in quotes"),
        ("f", "a: [1, 2\nb: 3", "f:2:2: .* starts on line 1"),
        ("f.json", '{"a": 1\n "b": 2}', "f.json:2:2: not valid JSON"),
        ("f", "a: &x [*x]", r"f:1:8: \*x needs a finished value"),
        ("f", "a: !!python/object:os.system x", "f:1:4: text that starts with !"),
        ("f", "a:\n    b:\n\tc: 1\n", "how wide a tab is"),
        ("f", "a: \x1b[2J", "f:1:4: the control character U\\+001B"),
        ("f", "a: é\x7f", "f:1:5: YAML forbids"),
        ("f", r'{"a": "\ud83d"}', "half of a character"),
        ("f", "a: {{b: 1}}", "f:1:5: a key must be a name"),
        ("f", "a: 1".encode("utf-16")[:-1], "f:1:4: .*save it as UTF-8"),
        ("f.gcs", "<?xml version='1.0'?><character/>", "XML.* save it again"),
    ],
)
def test_a_broken_file_gets_its_place_and_cause(file, content, message):
    with pytest.raises(Invalid, match=message):
        read(content, file)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text(" \n\t\u00a0\u2028{}[]:,-\"'“”‘’&*!<|>#/\\%a1.e", max_size=30) | st.binary(max_size=30)
)
def test_any_content_is_read_or_refused(content):
    try:
        outcome = read(content)
    except Refused as error:
        outcome = error.detail
    assert isinstance(outcome, list) or outcome.startswith("f.yaml")


UNDER_A_CAP = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (512 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from tussle.errors import Refused
from tussle.scenarios.parsing import parse
from tussle.scenarios.text import read_bytes
try:
    [document.plain() for document in parse(read_bytes(Path(sys.argv[1])), "f")]
except Refused as error:
    print(error.code, error.detail)
"""
ALIASES = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 20)
)
CHAIN = "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 100))
PAST_A_LIMIT = {
    "size": (lambda: "#" * (limits.FILE_BYTES + 1), "larger than 8 MiB"),
    "yaml nesting": (lambda: "a: " + "[" * 4_000_000, "32 levels"),
    "json nesting": (lambda: "[" * 4_000_000, "32 levels"),
    "nesting by alias": (lambda: CHAIN, "32 levels"),
    "aliases": (lambda: ALIASES, "counting each alias"),
    "repeated text": (lambda: f"a: &a {'x' * 10**6}\nb: [{'*a,' * 10**4}]", "counting each alias"),
    "values": (lambda: "[" + "1," * 4_000_000 + "1]", "250,000 values"),
    "digits": (lambda: "a: " + "9" * 4_000_000, "at most 40 digits"),
    "exponent": (lambda: '{"a": 1e999999999}', "at most 40 digits"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_under_a_cap_on_memory_and_time(case, tmp_path):
    content, message = PAST_A_LIMIT[case]
    (tmp_path / "f").write_text(content())
    command = [sys.executable, "-c", UNDER_A_CAP, tmp_path / "f"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.startswith("too_large") and message in result.stdout
