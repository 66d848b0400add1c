"""The commands that need no server, in a Python that lacks what Windows lacks."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
GUARD = ROOT / "tests/rulesets/three_d6/guard.gcs"
FIGHT = """\
ruleset: opposed
combatants:
  - {id: ivan, name: Иван, sheet: {health: 3, skills: {fist: 1d8}}}
  - {id: zoe, name: Zoë, sheet: {health: 3, skills: {fist: 1d8}}}
"""
COMMANDS = [
    "--help",
    "run fight.yaml",
    "play fight.yaml --bundle fight.json",
    "verify fight.json --any-key",
    "replay fight.json --at 2",
    "replay fight.json --html fight.html",
    "simulate fight.yaml --fights 40 --workers 2 --chart odds.svg",
    "import ivan.gcs",
    "schema sheet",
    "serve --port 0",
]

# As `sitecustomize`, it holds in the simulation's workers too.
LIKE_WINDOWS = """
import multiprocessing, os, signal, sys
for name in "fcntl grp pty pwd readline resource termios tty uvloop".split():
    sys.modules[name] = None
for name in "SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGUSR1 alarm pthread_sigmask".split():
    delattr(signal, name)
for name in "fchmod fork geteuid getuid killpg sched_getaffinity setsid".split():
    vars(os).pop(name, None)
multiprocessing.set_start_method("spawn")
"""
EACH_COMMAND = """
import io, json, sys
from tussle.cli import main
results = {}
for command in sys.argv[1:]:
    sys.argv = ["tussle", *command.split()]
    sys.stdout = sys.stderr = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    try:
        main()
    except SystemExit as end:
        results[command] = end.code, sys.stdout.buffer.getvalue().decode("cp1252")
    finally:
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
print(json.dumps(results))
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Each command's exit status, and what it wrote to a terminal in Windows-1252."""
    folder = tmp_path_factory.mktemp("windows")
    (folder / "sitecustomize.py").write_text(LIKE_WINDOWS)
    (folder / "fight.yaml").write_text(FIGHT)
    (folder / "ivan.gcs").write_text(GUARD.read_text().replace("Zoë the Guard", "Иван"))
    done = subprocess.run(
        [sys.executable, "-c", EACH_COMMAND, *COMMANDS],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"},
        input="quit\n",
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_commands_work_with_what_windows_has(results):
    status, said = results["serve --port 0"]
    assert status == 2 and "needs Linux or macOS" in said
    assert {command: results[command] for command in COMMANDS[:-1] if results[command][0]} == {}
    assert results["verify fight.json --any-key"][1].startswith("VERIFIED")
    told = results["replay fight.json --at 2"][1]
    assert r"\u0418\u0432\u0430\u043d" in told and "Zoë" in told
    # An imported sheet is data, so its name is escaped and not lost.
    assert yaml.safe_load(results["import ivan.gcs"][1])["name"] == "Иван"
