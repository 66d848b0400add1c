"""Plays fights with Java's own client, and with Python and TypeScript ones from /openapi.json."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import rattler

from tests.client.proxy import Proxy, cut_after, cut_within, refusing
from tests.random_fights import RULESETS, random_setup
from tests.services import KEY, RemoteFight, ServiceProcess
from tests.setups import DECLINE, GRAPPLE, duel
from tussle.errors import StoreUnavailable

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
TOOLS = ROOT / ".tools"


def run(*command, cwd=None, **variables):
    env = os.environ | variables
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, f"{command[:3]} failed:\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def check_python(api, work):
    home = TOOLS / "openapi-python-client"
    if not (python := home / "bin" / "python").exists():
        run(sys.executable, "-m", "venv", home)
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", "-r", HERE / "requirements.txt")
    (work / "openapi.json").write_bytes(api.get("/openapi.json").content)
    said = run(
        *(python, "-m", "openapi_python_client", "generate", "--path", "openapi.json"),
        *("--meta", "none", "--output-path", "generated"),
        cwd=work,
        PATH=f"{python.parent}{os.pathsep}{os.environ['PATH']}",
    )
    # It has no MessagePack, and says so for each body. Any other warning is a missing piece.
    assert said.count("WARNING") == said.count("Unsupported content type application/msgpack"), said
    setups = json.dumps([random_setup(ruleset, Random(0), 3) for ruleset in RULESETS])
    run(python, HERE / "play.py", api.url, KEY, setups, PYTHONPATH=str(work))


async def provide_node():
    if not shutil.which("npm"):
        host = rattler.VirtualPackage.detect()
        found = await rattler.solve(["conda-forge"], ["nodejs 22.*"], virtual_packages=host)
        await rattler.install(found, TOOLS / "node", show_progress=False)
        os.environ["PATH"] = f"{TOOLS / 'node' / 'bin'}{os.pathsep}{os.environ['PATH']}"


def check_typescript(api, work):
    asyncio.run(provide_node())
    made = shutil.ignore_patterns("node_modules", "dist")
    shutil.copytree(ROOT / "examples" / "typescript", work, ignore=made, dirs_exist_ok=True)
    shutil.copy(HERE / "requests.ts", work)
    run("npm", "ci", "--no-audit", "--no-fund", cwd=work)
    run("npm", "run", "generate", cwd=work, TUSSLE_URL=api.url)
    run("npm", "run", "build", cwd=work)

    def backend(url):
        return run("node", "dist/backend.js", "ts", cwd=work, TUSSLE_URL=url, TUSSLE_API_KEY=KEY)

    with Proxy(api.url) as proxy:
        proxy.once = {
            "match-ts": cut_after,
            "events": cut_within(b'"type":"roll"'),
            "options": refusing(StoreUnavailable),
            "commands": cut_after,
        }
        printed = backend(proxy.url)
    assert not proxy.once
    keys = [each.headers["Idempotency-Key"] for each in proxy.seen if each.method == "POST"]
    assert keys[0] == keys[1] and len(set(keys)) == len(keys) - 1
    events = RemoteFight(api, "match-ts").events()
    told = [event["seq"] for event in events if event["type"] in ("roll", "damage", "ended")]
    assert [int(line.partition(":")[0]) for line in printed.splitlines()] == told
    assert backend(api.url) == printed


def check_java(api, work):
    bodies = map(json.dumps, (duel(), GRAPPLE, DECLINE, {"action": "end"}))
    printed = run("java", HERE / "Play.java", f"{api.url}/v1/encounters/java", KEY, *bodies)
    events = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    fight = RemoteFight(api, "java")
    assert fight.state["holds"] and events[-1]["type"] == "ended"
    assert events == fight.events(limit=len(events))


checks = [check_python, check_typescript]
if shutil.which("javac"):
    checks.insert(0, check_java)
else:
    print("check_java: skipped, since there is no JDK on the PATH")

with ServiceProcess("--memory", env={"TUSSLE_API_KEY": KEY}) as service:
    for check in checks:
        with tempfile.TemporaryDirectory() as work:
            check(service.api, Path(work))
        print(f"{check.__name__}: passed")
