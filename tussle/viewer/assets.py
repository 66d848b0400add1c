"""The viewer's static files, read once from the package."""

from functools import cache
from importlib.resources import files

MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}

# With trusted types and no policy, the browser itself refuses to turn a string into markup.
POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


def suffix(name: str) -> str:
    return name.rpartition(".")[2]


@cache
def assets() -> dict[str, bytes]:
    folder = files("tussle.viewer").joinpath("static")
    return {f.name: f.read_bytes() for f in folder.iterdir() if suffix(f.name) in MEDIA_TYPES}
