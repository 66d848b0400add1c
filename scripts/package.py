"""What scripts/check-package runs."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent

fetch = build_opener(ProxyHandler({})).open


def pip(python: Path | str, *args: str | Path) -> None:
    subprocess.run([python, "-m", "pip", "-q", "--disable-pip-version-check", *args], check=True)


def check(requirement: str, place: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", place], check=True)
    pip(place / "bin/python", "install", "--constraint", ROOT / "constraints.txt", requirement)
    [installed] = place.glob("lib/*/site-packages/tussle")
    assert (installed / "py.typed").exists()

    def tussle(*args: str) -> str:
        command = [place / "bin/tussle", *args]
        return subprocess.run(
            command, cwd=place, check=True, stdout=subprocess.PIPE
        ).stdout.decode()

    assert tussle("--version").startswith("tussle ")
    command = [place / "bin/tussle", "serve", "--demo", "--port", "0"]
    with subprocess.Popen(command, cwd=place, stdout=subprocess.PIPE, text=True) as service:
        try:
            lines = (re.search(r"listening on (\S+)", line) for line in service.stdout or ())
            url = next(filter(None, lines))[1]
            page = fetch(f"{url}/").read().decode()
            assets = re.findall(r'(?:src|href)="([^"#:]+)"', page)
            assert assets, page
            for asset in assets:
                assert fetch(f"{url}/{asset.lstrip('./')}").read()
            key = {"Authorization": f"Bearer {(place / '.tussle/api-key').read_text().strip()}"}
            bundle = fetch(Request(f"{url}/v1/encounters/demo/bundle", headers=key)).read()
            tussle("token", "list", "--url", url)
        finally:
            service.terminate()
    (place / "demo.json").write_bytes(bundle)
    assert json.loads(tussle("verify", "demo.json", "--any-key", "--json"))["ok"]
    tussle("replay", "demo.json", "--html", "demo.html")
    assert "Sookie" in (place / "demo.html").read_text()
    print(f"The demo and the viewer run from {requirement}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", directory, ROOT)
        [wheel] = directory.glob("*.whl")
        check(str(wheel), directory / "from-wheel")
        if (ROOT / ".git").exists():
            check(f"git+{ROOT.as_uri()}", directory / "from-git")


if __name__ == "__main__":
    main()
