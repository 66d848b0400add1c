"""The viewer and one fight as a single file, which needs no server."""

import re
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from string import Template

import msgspec

from tussle.audit.bundle import BundleReader, without_sealed_text
from tussle.audit.receipts import Keyring
from tussle.errors import Invalid
from tussle.events.codec import chained, exposes_text
from tussle.projections.event_views import players_document
from tussle.viewer.assets import POLICY, assets
from tussle.viewer.record import record_of

_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')
_ENTRY = "standalone.js"

# The notice comes first, so that a file which is cut short anywhere still has it.
_PAGE = Template("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="$policy">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tussle</title>
<link rel="icon" href="$icon">
</head>
<body>
<p class="notice">This is the record of a fight, and nothing in it has been checked. If this text
stays, the file is damaged or JavaScript is off. Open it in a browser, or ask for a new copy.</p>
<style>$style</style>
<script type="application/json" id="fight">$fight</script>
<script type="application/json" id="seal">$seal</script>
<script type="importmap">$modules</script>
<script type="module">$start</script>
</body>
</html>
""")


def standalone_page(bundle: bytes, keyring: Keyring | None = None) -> str:
    """It never has sealed text. A bundle that fails verification gets a page too, which says so.

    The `keyring` signs the sentences and figures that are made here, which no browser can work out
    from the events. Without it, the page does not call itself verified.

    Raises `Invalid` for a file that is no bundle at all, and `TooLarge` past a limit.
    """
    record = record_of(bundle, players_document)
    fight = _script_json(msgspec.structs.asdict(record) | {"bundle": _for_players(bundle)})
    digest = sha256(fight.encode()).digest()
    seal = {"digest": digest.hex()}
    if keyring:
        seal |= {"key": keyring.public_keys()[0].key, "signature": keyring.sign_page(digest)}
    style = assets()["viewer.css"].decode()
    modules = _script_json({"imports": _modules()})
    start = f'import "{_ENTRY}";'
    sources = f"script-src data: {_hash(modules)} {_hash(start)}; style-src {_hash(style)}"
    return _PAGE.substitute(
        policy=f"{POLICY}; {sources}; img-src data:",
        icon=_data_url("image/svg+xml", assets()["icon.svg"]),
        style=style,
        modules=modules,
        start=start,
        fight=fight,
        seal=_script_json(seal),
    )


def _for_players(bundle: bytes) -> bytes | None:
    """None if the chain itself has text for staff, or cannot be read and so may have."""
    try:
        payloads = list(BundleReader(BytesIO(bundle)).payloads())
        if any(map(exposes_text, payloads)):
            return None
    except (Invalid, ValueError, RecursionError):
        return None
    if all(payload == chained(payload) for payload in payloads):
        return bundle
    return b"".join(without_sealed_text(BytesIO(bundle)))


def _modules() -> dict[str, str]:
    """The modules that the page needs, as data URLs. Those have no folder to import from."""
    found, wanted = {}, [_ENTRY]
    while wanted:
        if (name := wanted.pop()) not in found:
            source = assets()[name].decode()
            found[name] = _data_url("text/javascript", _IMPORT.sub(r'from "\1"', source).encode())
            wanted += _IMPORT.findall(source)
    return found


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _hash(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def _script_json(value: object) -> str:
    """With no `<` in it, nothing in the value can end its element or open a comment."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
