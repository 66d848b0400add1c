"""The commands that Tussle needs. A hosted Redis may lack one, which a script does not name."""

from tussle.events.store.transport.failures import is_blocked, unavailable
from tussle.events.store.transport.links import Link

NEEDED = """
DEL EVAL EVALSHA EXISTS EXPIRE GET HDEL HEXISTS HGET HGETALL HINCRBY HMGET HRANDFIELD HSCAN
HSET HSETNX LPOS LRANGE LREM MGET PERSIST RENAME RPUSH SADD SCAN SET SMEMBERS SPUBLISH SREM
SSUBSCRIBE TIME UNLINK XADD XGROUP XLEN XPENDING XRANGE XREVRANGE XTRIM ZADD ZCARD ZCOUNT ZINCRBY
ZLEXCOUNT ZMSCORE ZRANGE ZRANGEBYLEX ZRANGEBYSCORE ZRANK ZREM ZREMRANGEBYSCORE ZREVRANGEBYLEX
ZREVRANGEBYSCORE ZSCORE
""".split()  # noqa: SIM905


async def check(server: Link) -> None:
    """Raises if the server lacks one.

    COMMAND may itself be blocked, or incomplete behind a proxy. So a command that it does not vouch
    for is sent with no arguments, which changes nothing.
    """
    listed = await server.send((b"COMMAND", b"INFO", *NEEDED))
    known = (
        {each[0].decode().upper() for each in listed if each} if isinstance(listed, list) else ()
    )
    for asked in [server.send((name,)) for name in NEEDED if name not in known]:
        if is_blocked(reply := await asked):
            raise unavailable(reply)
