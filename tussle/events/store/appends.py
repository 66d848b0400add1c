"""The one write that changes a fight: a command's events and all that goes with them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from msgspec import Struct

from tussle.errors import Archived
from tussle.events.store.keys import Partition
from tussle.events.store.transport.servers import RedisCommand, Script

KEY_BYTES = 16
SNAPSHOT_SPACING = 2048


class Append(Struct, gc=False):
    """A command's events, to be stored only if the fight is still at `version` and `head`.

    To send it again after StoreUnavailable, pass the same object. Without a key, an equal one that
    was built anew is a rival: two callers can send the same command in the same millisecond.
    """

    encounter: str
    version: int
    """0 creates the encounter."""
    head: bytes
    """Empty at version 0."""
    payloads: Sequence[bytes]
    """With none, only the key is kept."""
    new_head: bytes
    key: bytes = b""
    """The idempotency key: 16 bytes, or empty."""
    fingerprint: bytes = b""
    seed: bytes | None = None
    """Stored with event 1, and ignored later."""
    due: int | None = None
    """The next deadline, in epoch milliseconds. None clears it."""
    snapshot: tuple[int, bytes] | None = None
    ended_at: int | None = None
    """Registers the fight for retention. None leaves that as it is."""
    kinds: int = -1
    """The `facts.BITS` of the events, which let a filtered reader pass over them unread."""
    writer: bytes = b""
    """Without a key: random bytes that tell a second sending from a rival."""


@dataclass(frozen=True, slots=True)
class Stored:
    """The events are in the stream."""


@dataclass(frozen=True, slots=True)
class Recorded:
    """The key was used before, by a request with this fingerprint, for events `first` to `last`."""

    fingerprint: bytes
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Conflict:
    """The fight is not at the expected version and head. Nothing was written."""


# Redis does not roll a script back, so everything that can fail comes before the first write. Redis
# tests its memory limit at a script's first write only.
APPEND = Script(f"""
local call = redis.call
local head, events, feed, due, ended, encounters, seed, snapshots = unpack(KEYS)
local id, expected, expected_hash, hash, key, mark, deadline, now, salt, kinds = unpack(ARGV, 1, 10)
local before = ended and 14 or 10
local version, count = tonumber(expected), #ARGV - before
local last = version + count

local now_at = call('HMGET', head, 'version', 'hash', 'archived', 'due', key)
if now_at[3] then return 2 end
if now_at[5] then return now_at[5] end
if (now_at[1] or '0') ~= expected or (now_at[2] or '') ~= expected_hash then
  if key ~= '' then return 1 end
  local entry = call('XRANGE', events, last, last)[1]
  return entry and entry[2][4] == mark and entry[2][2] == ARGV[#ARGV] and 0 or 1
end

if count == 0 then
  call('HSET', head, key, mark)
  return 0
end
if call('XLEN', events) ~= version then return redis.error_reply('DAMAGED stream') end
local newest = call('XREVRANGE', feed, '+', '-', 'COUNT', '1')[1]
local offset, check = string.match(newest and newest[1] or '0-1', '(%d+)-(%d+)')
offset, check = offset + count, (check * 65599 + salt) % 4294967291
local reschedule = deadline ~= (now_at[4] or '')
if reschedule then call('ZCARD', due) end
if ended then
  call('ZCARD', ended) call('ZCARD', encounters) call('ZCARD', snapshots) call('HEXISTS', seed, '')
end

for n = 1, count - 1 do call('XADD', events, (version + n) .. '-0', 'e', ARGV[before + n]) end
if key == '' then
  call('XADD', events, last .. '-0', 'e', ARGV[#ARGV], 'w', mark)
  call('HSET', head, 'version', last, 'hash', hash, 'feed', offset, 'due', deadline)
else
  call('XADD', events, last .. '-0', 'e', ARGV[#ARGV])
  call('HSET', head, 'version', last, 'hash', hash, 'feed', offset, 'due', deadline, key, mark)
end
if not newest then call('XADD', feed, '0-1', 'e', '', 's', 0, 'n', 0, 'k', 0, 't', 0) end
local place = offset .. '-' .. check
call('XADD', feed, place, 'e', id, 's', version + 1, 'n', count, 'k', kinds, 't', now)
if reschedule then
  if deadline == '' then call('ZREM', due, id) else call('ZADD', due, deadline, id) end
end
if ended then
  if version == 0 then
    call('ZADD', encounters, '0', id)
    if ARGV[11] ~= '' then call('HSET', seed, 'seed', ARGV[11]) end
  end
  if ARGV[12] ~= '' then call('ZADD', ended, ARGV[12], id) end
  if ARGV[13] ~= '' then
    local at = tonumber(ARGV[13])
    call('ZREMRANGEBYSCORE', snapshots, at - at % {SNAPSHOT_SPACING}, at)
    call('ZADD', snapshots, at, ARGV[14])
  end
end
redis.pcall('SPUBLISH', events, last)
redis.pcall('SPUBLISH', feed, '')
if reschedule and call('ZRANK', due, id) == 0 then redis.pcall('SPUBLISH', due, deadline) end
return 0
""")

_OUTCOMES = (Stored(), Conflict())


def command_for(append: Append, partition: Partition, name: bytes, now: int) -> RedisCommand:
    version, payloads, key = append.version, append.payloads, append.key
    if not (payloads or key) or len(key) not in (0, KEY_BYTES):
        raise ValueError(f"An append needs an event or a key, and a key has {KEY_BYTES} bytes.")
    last = version + len(payloads)
    if key:
        mark = b"%d:%d:%s" % (version + 1, last, append.fingerprint)
    else:
        mark = append.writer = append.writer or os.urandom(8)
    keys: tuple[bytes, ...] = (
        partition.head + name,
        partition.events + name,
        partition.feed,
        partition.due,
    )
    rare: RedisCommand = ()
    if version == 0 or append.snapshot or append.ended_at is not None:
        keys += (
            partition.ended,
            partition.encounters,
            partition.seed + name,
            partition.snapshots + name,
        )
        ended_at = b"" if append.ended_at is None else b"%d" % append.ended_at
        rare = (append.seed or b"", ended_at, b"", b"")
        if append.snapshot:
            at, state = append.snapshot
            # Members of a sorted set must differ, and two states need not.
            rare = (*rare[:2], b"%d" % at, b"%d:%s" % (at, state))
    return (
        b"EVALSHA",
        APPEND.sha,
        len(keys),
        *keys,
        name,
        version,
        append.head,
        append.new_head,
        key,
        mark,
        b"" if append.due is None else b"%d" % append.due,
        now,
        crc32(name + append.new_head),
        append.kinds,
        *rare,
        *payloads,
    )


def outcome_of(reply: Any, encounter: str) -> Stored | Recorded | Conflict:
    if isinstance(reply, bytes):
        return recorded_in(reply)
    if reply == 2:
        raise archived(encounter)
    outcome: Stored | Conflict = _OUTCOMES[reply]
    return outcome


def recorded_in(record: bytes) -> Recorded:
    first, last, fingerprint = record.split(b":", 2)
    return Recorded(fingerprint, int(first), int(last))


def archived(encounter: str) -> Archived:
    return Archived(f"Encounter {encounter!r} is archived. Read its bundle, or restore it.")
