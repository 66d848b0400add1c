"""The manual's `sh` and `python` blocks run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.services import ServiceProcess

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])

# Their Python blocks are excerpts of the source and of examples, which have tests of their own.
EXCERPTS = {"architecture.md", "writing-a-ruleset.md"}

SERVERLESS = {"import.md", "scenarios.md", "simulating.md"}

STRICT = 'set -euo pipefail; curl() { command curl --fail-with-body "$@"; }\n'


def blocks(page):
    found = re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [(tag, code) for tag, code in found if tag == "sh" or page.name not in EXCERPTS]


def relative(page):
    return str(page.relative_to(ROOT))


@contextmanager
def demo_for(page, folder):
    if page.name in SERVERLESS:
        yield "no-service:"
    else:
        with ServiceProcess("--demo", "--data", folder / ".tussle") as service:
            yield service.url


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=relative)
def test_the_code_on_a_page_runs_beside_the_demo(page, tmp_path):
    for folder in ("examples", "tests", "docs"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    with demo_for(page, tmp_path) as url:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        env = {name: value for name, value in os.environ.items() if not name.startswith("TUSSLE_")}
        env |= {"TUSSLE_URL": url, "PATH": path}
        printed = ""
        for tag, program in (("sh", ["bash", "-c"]), ("python", [sys.executable, "-c"])):
            code = "".join(code for each, code in blocks(page) if each == tag)
            code = code.replace("http://127.0.0.1:8000", url).replace("scripts/run", "tussle")
            command = [*program, STRICT + code if tag == "sh" else code]
            done = subprocess.run(
                command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300
            )
            assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
            printed += done.stdout
    if page == ROOT / "README.md":
        [shown] = re.findall(r"^```text\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
        assert [line for line in shown.splitlines() if line not in printed] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    plain = (re.sub(r"\]\(.*?\)", "", heading.lower()) for heading in headings)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in plain}


@pytest.mark.parametrize("page", PAGES, ids=relative)
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in map(relative, PAGES) if f"({page})" not in readme] == ["README.md"]
