"""Changes numbers in the rules by one, each in turn, and lists those that no pinned fight notices.

It works in a scratch copy. A survivor is a gap only if it can change an event of a released
version: some numbers belong to a message, or to a case that another rule already decides.
"""

import argparse
import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
DECIDE_NO_EVENT = {"tactics", "gcs"}
DICE = re.compile(r"\d*d\d*([+-]\d+)?")
TESTS_BY_PACKAGE = {"three_d6": "3d6", "d20": "d20", "opposed": "opposed"}
SECONDS_BEFORE_A_HANG = 600


class Number(NamedTuple):
    path: Path
    line: int
    start: int
    end: int
    """With `start`, the number's bytes within its line."""


def numbers(root):
    """Whole numbers, also those in dice such as "2d+1", but not the bounds on a sheet's fields."""
    for path in sorted(root.glob("tussle/**/rulesets/**/*.py")):
        relative = path.relative_to(root)
        if not DECIDE_NO_EVENT & set(relative.with_suffix("").parts):
            yield from (Number(relative, *place) for place in _places(ast.parse(path.read_bytes())))


def _places(node):
    match node:
        case ast.Call(func=ast.Name("Meta")) | ast.Constant(bool()):
            pass
        case ast.Constant(int()):
            yield node.lineno, node.col_offset, node.end_col_offset
        case ast.Constant(str(text)) if DICE.fullmatch(text) and text[0].isdigit():
            opening = node.col_offset + 1
            for digits in re.finditer(r"\d+", text):
                yield node.lineno, opening + digits.start(), opening + digits.end()
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _places(child)


def changed(source, number, step):
    """The source with the number moved by `step`, and a line that says so."""
    lines = source.splitlines(keepends=True)
    line = lines[number.line - 1]
    old = int(line[number.start : number.end])
    new = abs(old + step)
    lines[number.line - 1] = b"%s%d%s" % (line[: number.start], new, line[number.end :])
    where = f"{number.path}:{number.line}:{number.start + 1}"
    return b"".join(lines), f"{where}: {old} to {new} in `{line.decode().strip()}`"


def run_tests(copy, only=""):
    return subprocess.run(
        [sys.executable, "-B", "-m", "pytest", "-xq", "-k", only, "tests/versions"],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy)},
        capture_output=True,
        text=True,
        timeout=SECONDS_BEFORE_A_HANG,
    )


def survives(copy, number, source):
    path = copy / number.path
    only = next(
        (tests for name, tests in TESTS_BY_PACKAGE.items() if name in number.path.parts), ""
    )
    original = path.read_bytes()
    path.write_bytes(source)
    try:
        run = run_tests(copy, only)
    except subprocess.TimeoutExpired:
        return False
    finally:
        path.write_bytes(original)
    if run.returncode not in (0, 1):
        sys.exit(f"The tests could not run:\n{run.stdout}{run.stderr}")
    return run.returncode == 0


def main():
    parser = argparse.ArgumentParser(prog="scripts/mutate-rules", description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="how many numbers to change")
    parser.add_argument("--seed", type=int, default=0, help="picks the numbers")
    given = parser.parse_args()
    random, survivors = Random(given.seed), []
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for folder in ("tussle", "tests/versions"):
            shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.pyc"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        found = list(numbers(copy))
        if not 1 <= given.count <= len(found):
            parser.error(f"--count must be from 1 to {len(found)}.")
        if (run := run_tests(copy)).returncode:
            sys.exit(f"The tests fail with nothing changed:\n{run.stdout}{run.stderr}")
        for number in random.sample(found, given.count):
            source = (copy / number.path).read_bytes()
            source, change = changed(source, number, random.choice((-1, 1)))
            if survived := survives(copy, number, source):
                survivors.append(change)
            print("SURVIVED" if survived else "caught  ", change, flush=True)
    caught = given.count - len(survivors)
    print(f"\nCaught {caught} of {given.count}, picked from {len(found)} numbers.")
    print(*survivors, sep="\n")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
