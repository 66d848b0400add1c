"""The viewer and one fight as a single file, which needs no server."""

import html
import re
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from string import Template

import msgspec

from tussle import limits
from tussle.audit.bundle import BundleReader
from tussle.audit.luck import dice_statistics
from tussle.audit.verify import verify_bundle
from tussle.errors import Invalid, TooLarge
from tussle.events.codec import decode
from tussle.events.envelopes import enveloped
from tussle.events.facts import Created
from tussle.projections.documents import EventDocument, LineDocument
from tussle.projections.event_views import event_document
from tussle.projections.timeline import narrate
from tussle.statemachine import registry
from tussle.statemachine.machines import MACHINES
from tussle.viewer.assets import POLICY, assets

_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')
_ENTRY = "standalone.js"

_PAGE = Template("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="$policy">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tussle</title>
<link rel="icon" href="$icon">
<style>$style</style>
<script type="importmap">$modules</script>
<script type="module">$start</script>
</head>
<body>
<noscript><p class="notice">$summary To see the fight, open this file in a web browser with
JavaScript. For independent proof, run <code>tussle verify</code> on its bundle.</p></noscript>
<script type="application/json" id="fight">$fight</script>
</body>
</html>
""")


def standalone_page(bundle: bytes) -> str:
    """A bundle that fails verification gets a page too, which says so.

    Raises `Invalid` for a file that is no bundle at all, and `TooLarge` past a limit.
    """
    check_size(len(bundle))
    report = verify_bundle(bundle)
    events, lines = _readable(bundle, report.encounter or "")
    fight = {
        "id": report.encounter or "Unreadable fight",
        "events": events,
        "lines": lines,
        "machines": _machines(events),
        "report": report,
        "luck": dice_statistics(events) if report.ok else None,
        "bundle": bundle,
    }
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
        summary=html.escape(report.summary),
        fight=_script_json(fight),
    )


def check_size(bundle_bytes: int) -> None:
    if bundle_bytes > limits.STANDALONE_BUNDLE_BYTES:
        raise TooLarge(
            f"A page can hold a bundle of at most {limits.STANDALONE_BUNDLE_BYTES:,} bytes. "
            "Send the bundle itself."
        )


def _readable(bundle: bytes, id: str) -> tuple[list[EventDocument], list[LineDocument]]:
    """The events up to the first that is missing or makes no sense. The report names that one."""
    events: list[EventDocument] = []
    lines: list[LineDocument] = []
    names: dict[str, str] = {}
    with suppress(Invalid, msgspec.DecodeError, LookupError, ValueError, OverflowError, OSError):
        payloads = BundleReader(BytesIO(bundle)).payloads()
        for seq, event in enumerate(enveloped(map(decode, payloads)), start=1):
            if event.seq != seq or isinstance(event.fact, Created) != (seq == 1):
                break
            document = event_document(id, event)
            data = document["data"]
            if document["type"] in ("created", "joined"):
                entrants = data["combatants"] if seq == 1 else [data["combatant"]]
                names |= {entrant["id"]: entrant["name"] for entrant in entrants}
            lines += narrate([document], names)
            events.append(document)
    return events, lines


def _machines(events: list[EventDocument]) -> dict[str, tuple[str, ...]]:
    tables = list(MACHINES)
    if events:
        created = events[0]["data"]
        with suppress(Invalid):
            tables.append(registry.find(created["ruleset"], created["ruleset_version"]).holds)
    return {table.name: table.states for table in tables}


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
