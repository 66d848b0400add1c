"""Reads Redis's settings for the ways in which it can lose a fight."""

import re

from tussle.events.store.servers import Servers

IN_MEMORY = "The store is in memory: every fight is lost when the service stops."
UNKNOWN = "Redis does not reveal its {} setting. Check that it is '{}', or fights can be lost."
UNCONFIRMED = (
    "Redis has replicas, and --replicas is 0. A failover can lose acknowledged commands. If it "
    "loses the end of a fight, that fight goes on with its seed revealed, and a player can foresee "
    "the dice. Pass --replicas 1."
)

SAFE = {"maxmemory-policy": "noeviction", "appendonly": "yes", "appendfsync": "always"}
RISKS = {
    "maxmemory-policy": "it may delete fights when memory runs short",
    "appendonly": "a crash loses every command since its last dump",
    "appendfsync": "a power cut can lose the latest acknowledged commands",
}

_HAS_REPLICAS = re.compile(rb"connected_slaves:[1-9]")


async def warnings(servers: Servers) -> list[str]:
    if servers.in_memory:
        return [IN_MEMORY]
    found = []
    # Hosted servers often turn CONFIG off, and INFO has two of the three.
    configs = await servers.ask_each((b"CONFIG", b"GET", *SAFE))
    infos = await servers.ask_each((b"INFO", b"memory", b"persistence", b"replication"))
    for config, info in zip(configs, infos, strict=False):
        if not servers.topology.replicas and isinstance(info, bytes) and _HAS_REPLICAS.search(info):
            found.append(UNCONFIRMED)
        settings = _from_info(info) if isinstance(info, bytes) else {}
        if isinstance(config, list):
            words = [word.decode() for word in config]
            settings |= zip(words[::2], words[1::2], strict=True)
        for name, safe in SAFE.items():
            if name == "appendfsync" and settings.get("appendonly") == "no":
                continue
            if name not in settings:
                found.append(UNKNOWN.format(name, safe))
            elif settings[name] != safe:
                found.append(
                    f"Redis has {name} '{settings[name]}', so {RISKS[name]}. Set it to '{safe}'."
                )
    return list(dict.fromkeys(found))


def _from_info(info: bytes) -> dict[str, str]:
    settings = {}
    for line in info.decode(errors="replace").splitlines():
        name, _, value = line.partition(":")
        if name == "maxmemory_policy":
            settings["maxmemory-policy"] = value
        elif name == "aof_enabled":
            settings["appendonly"] = "yes" if value == "1" else "no"
    return settings
