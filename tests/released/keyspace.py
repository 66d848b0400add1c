"""All that a Redis holds, as the commands that would write it again on any version of Redis."""

from itertools import chain


def dump(client):
    """Each command is a list of words, with bytes as Latin-1. Keys that expire are left out."""
    commands = []
    for key in sorted(client.keys()):
        if client.pttl(key) < 0:
            commands += _WRITERS[client.type(key)](client, key)
    return [[w.decode("latin-1") if isinstance(w, bytes) else str(w) for w in c] for c in commands]


def load(client, commands):
    for command in commands:
        client.execute_command(*(word.encode("latin-1") for word in command))


def _stream(client, key):
    entries = [["XADD", key, id, *chain(*fields.items())] for id, fields in client.xrange(key)]
    groups = client.xinfo_groups(key)
    create = ["XGROUP", "CREATE", key]
    return entries + [[*create, g["name"], g["last-delivered-id"], "MKSTREAM"] for g in groups]


def _sorted_set(client, key):
    members = client.zrange(key, 0, -1, withscores=True)
    return [["ZADD", key, int(score), member] for member, score in members]


_WRITERS = {
    b"string": lambda client, key: [["SET", key, client.get(key)]],
    b"hash": lambda client, key: [["HSET", key, *chain(*client.hgetall(key).items())]],
    b"list": lambda client, key: [["RPUSH", key, *client.lrange(key, 0, -1)]],
    b"set": lambda client, key: [["SADD", key, *sorted(client.smembers(key))]],
    b"zset": _sorted_set,
    b"stream": _stream,
}
