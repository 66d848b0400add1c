"""Makes the virtual environment, gets Redis and Chromium if needed, and runs a command with them.

Runs before anything is installed, so it uses the standard library alone. Each step writes its
stamp last, so an interrupted step is done again. Progress goes to stderr: stdout is the command's.
"""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
TOOLS = ROOT / ".tools"
REDIS = TOOLS / "redis"

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")

GET_REDIS = """
import asyncio, sys, rattler

async def main():
    host = rattler.VirtualPackage.detect()
    found = await rattler.solve(["conda-forge"], ["redis-server >=7.2,<9"], virtual_packages=host)
    await rattler.install(found, sys.argv[1], show_progress=False)

asyncio.run(main())
"""

FIND_PLAYWRIGHT_CHROMIUM = """
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def stop(message: str) -> None:
    say(message)
    sys.exit(2)


@contextmanager
def alone() -> Iterator[None]:
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / "setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def pip_install(*requirements: str) -> None:
    options = ("--quiet", "--disable-pip-version-check", "--constraint", CONSTRAINTS)
    if not succeeds(PYTHON, "-m", "pip", "install", *options, *requirements):
        stop("pip could not install the dependencies. Check that it reaches PyPI, and run again.")


def fingerprint() -> str:
    """Changes when the environment must be made again. An environment cannot be moved."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return hashlib.sha256(repr((project, CONSTRAINTS.read_text(), ROOT)).encode()).hexdigest()


def install_packages(dev: bool) -> None:
    stamp = VENV / "installed"
    done = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    current = fingerprint() in done
    if current and ("dev" in done or not dev):
        return
    say("Installing the dependencies into .venv")
    stamp.unlink(missing_ok=True)
    if not current and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        stop("Python could not make .venv. On Debian and Ubuntu, install python3-venv.")
    pip_install("--editable", f"{ROOT}[dev]" if dev else str(ROOT))
    stamp.write_text(f"{fingerprint()} {'dev' if dev else 'runtime'}")


def provide_redis() -> None:
    """Once it has its own it keeps to that, since one that is installed later may be older."""
    # Links, because conda's own bin directory would shadow the system's openssl.
    links, stamp = TOOLS / "bin", REDIS / "installed"
    if not (stamp.exists() and stamp.read_text() == str(REDIS) and links.exists()):
        if shutil.which("redis-server") or shutil.which("valkey-server"):
            return
        say("Getting Redis from conda-forge")
        shutil.rmtree(REDIS, ignore_errors=True)
        shutil.rmtree(links, ignore_errors=True)
        pip_install("py-rattler")
        if not succeeds(PYTHON, "-c", GET_REDIS, REDIS):
            say("Could not get Redis from conda-forge. Install redis-server or valkey-server.")
            return
        links.mkdir()
        for program in (REDIS / "bin").glob("redis-*"):
            (links / program.name).symlink_to(program)
        stamp.write_text(str(REDIS))
    prepend_to_path(links)


def installed_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def browser_from_apt() -> str | None:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return None
    say("Installing Chromium with apt-get")
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    if succeeds(*apt, "update"):
        succeeds(*apt, "install", "--yes", "--no-install-recommends", "chromium")
    return installed_browser()


def browser_from_playwright() -> str | None:
    found = subprocess.run([PYTHON, "-c", FIND_PLAYWRIGHT_CHROMIUM], capture_output=True, text=True)
    browser = found.stdout.strip()
    if not shutil.which(browser):
        say("Getting Chromium through Playwright")
        succeeds(PYTHON, "-m", "playwright", "install", "--no-shell", "chromium")
    return shutil.which(browser)


def provide_browser() -> None:
    browser = (
        os.environ.get("TUSSLE_CHROMIUM")
        or installed_browser()
        or browser_from_apt()
        or browser_from_playwright()
    )
    if browser:
        os.environ["TUSSLE_CHROMIUM"] = browser
    else:
        say("The page tests will fail: install Chromium, or name it in TUSSLE_CHROMIUM.")


def prepend_to_path(directory: Path) -> None:
    os.environ["PATH"] = f"{directory}{os.pathsep}{os.environ.get('PATH', os.defpath)}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/setup", description=__doc__)
    parser.add_argument("--dev", action="store_true", help="install the test and lint tools too")
    parser.add_argument("--redis", action="store_true", help="get Redis if none is on the PATH")
    parser.add_argument("--browser", action="store_true", help="get Chromium if there is none")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    wanted = parser.parse_args()

    with alone():
        install_packages(dev=wanted.dev or wanted.browser)
        if wanted.redis:
            provide_redis()
        if wanted.browser:
            provide_browser()
    prepend_to_path(VENV / "bin")
    if wanted.command:
        os.execvp(wanted.command[0], wanted.command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
