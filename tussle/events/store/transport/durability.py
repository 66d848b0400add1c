"""Judges, by what a Redis says of itself, whether it can lose an acknowledged write."""

import re
from collections.abc import Mapping

INFO = (b"INFO",)
CONFIG = (b"CONFIG", b"GET", b"appendfsync", b"no-appendfsync-on-rewrite")

Report = Mapping[str, str]
"""The fields of INFO, and the settings in CONFIG unless that is blocked."""

# A backup takes its dump as a replica would, but names no port on which it could take over.
_REPLICA = re.compile(r"port=[1-9]\d*,state=online")


def read_report(info: bytes, config: list[bytes]) -> Report:
    fields = (line.partition(":") for line in info.decode(errors="replace").splitlines())
    words = [word.decode() for word in config]
    return {name: value for name, _, value in fields} | dict(
        zip(words[::2], words[1::2], strict=True)
    )


def has_replica(report: Report) -> bool:
    return any(_REPLICA.search(value) for name, value in report.items() if name.startswith("slave"))


def risks(report: Report, confirmed: bool) -> list[tuple[str, str]]:
    """Each setting that can lose a write, as it is and as it should be.

    A write that a replica has `confirmed` needs no disk. The `volatile-*` policies evict only keys
    that expire, and Tussle lets no key expire that it would miss.
    """
    found = []
    if (policy := report.get("maxmemory_policy", "")).startswith("allkeys"):
        found.append((f"maxmemory-policy {policy}", "maxmemory-policy noeviction"))
    if confirmed:
        return found
    if report.get("aof_enabled") != "1":
        found.append(("appendonly no", "appendonly yes"))
    for name, safe in (("appendfsync", "always"), ("no-appendfsync-on-rewrite", "no")):
        if report.get(name, safe) != safe:
            found.append((f"{name} {report[name]}", f"{name} {safe}"))
    return found
