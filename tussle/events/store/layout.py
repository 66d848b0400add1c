"""The version of the keys' layout, and the step that brings an older store to this one.

A release refuses to open a store of a later layout. The step also stops a process of an earlier
release that is running already: the keys that it needs most get a type that its commands refuse.
"""

from collections.abc import Callable

from redis.crc import key_slot

from tussle.errors import Invalid
from tussle.events.store.keys import Keys, KeyStart
from tussle.events.store.settings import Settings
from tussle.events.store.transport.servers import RedisCommand, Script, Servers

LAYOUT = 2
PARTITIONS = 16
SETTING = "layout"

# Each script can be repeated, and runs in a full Redis, which only a running service can empty.
_ALWAYS = "#!lua flags=allow-oom\n"

FENCE = Script(f"""{_ALWAYS}
local kind = redis.call('TYPE', KEYS[1]).ok
if kind ~= 'string' and kind ~= 'none' then redis.call('RENAME', KEYS[1], KEYS[2]) end
return redis.call('SET', KEYS[1], 'Upgrade Tussle.')
""")

# A read model lists the keys of its boards in a set.
RESPELL = Script(f"""{_ALWAYS}
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
if KEYS[3] then redis.call('SADD', KEYS[3], KEYS[2]) end
return redis.call('RENAMENX', KEYS[1], KEYS[2])
""")

# A token's record was a hash, which expired with the token.
KEEP_TOKEN = Script(f"""{_ALWAYS}
if redis.call('TYPE', KEYS[1]).ok ~= 'hash' then return 0 end
local expiry, record = redis.call('PEXPIRETIME', KEYS[1]), redis.call('HGET', KEYS[1], 'record')
return redis.call('SET', KEYS[1], string.format('%.0f:', expiry < 0 and 2 ^ 53 or expiry) .. record)
""")

FENCE_SEED = Script(f"""{_ALWAYS}
if redis.call('TYPE', KEYS[1]).ok ~= 'string' then return 0 end
local seed = redis.call('GET', KEYS[1])
redis.call('DEL', KEYS[1])
return redis.call('HSET', KEYS[1], 'seed', seed)
""")

DECLARE = Script(f"{_ALWAYS}return redis.call('SET', KEYS[1], ARGV[1])")


def partitions_in(stored: bytes | None, wanted: int | None) -> int:
    """Raises unless this release can use a store with that setting."""
    if stored is None:
        return wanted or PARTITIONS
    layout, _, count = stored.partition(b":")
    if int(layout) > LAYOUT:
        raise Invalid("This Redis holds data in the layout of a newer Tussle. Upgrade Tussle.")
    if wanted not in (None, int(count)):
        raise Invalid(
            f"This store has {int(count)} partitions, not {wanted}, and the number cannot "
            "change. Leave it out, or use another key prefix."
        )
    return int(count)


async def establish(servers: Servers, keys: Keys) -> None:
    """Makes a new store, or upgrades an older one. What is cut short goes on at the next start."""
    ours = b"%d:%d" % (LAYOUT, len(keys.partitions))
    stored = await Settings(servers, keys).set_if_absent(SETTING, ours)
    partitions_in(stored, len(keys.partitions))
    if stored != ours:
        await _upgrade(servers, keys)
        slot, key = keys.shared(b"setting", SETTING.encode())
        await servers.call(slot, DECLARE((key,), ours))


async def _upgrade(servers: Servers, keys: Keys) -> None:
    await servers.call_all(
        (each.slot, FENCE((each.root + old, new)))
        for each in keys.partitions
        for old, new in ((b"feed", each.feed), (b"due", each.due), (b"damaged", each.damaged))
    )
    # Braces go first, so that no id can match a later pattern.
    steps: dict[bytes, Callable[[bytes], RedisCommand]] = {
        b":{*}:*[{}]*": _respell,
        b":{*}:seed:*": lambda key: FENCE_SEED((key,)),
        b":token:*": lambda key: KEEP_TOKEN((key,)),
        b":tokens": lambda key: (b"PERSIST", key),
        b":{*}:tokens:*": lambda key: (b"PERSIST", key),
    }
    for pattern, step in steps.items():
        async for found in servers.scan(keys.prefix + pattern):
            await servers.call_all((key_slot(key), step(key)) for key in found)


def _respell(key: bytes) -> RedisCommand:
    start, brace, rest = key.partition(b"}")
    model, board, _ = rest.partition(b":board:")
    boards = (start + brace + model + b":boards",) if board and rest.startswith(b":model:") else ()
    return RESPELL((key, KeyStart(start + brace) + rest, *boards))
