"""Real Redis servers with replicas, under Sentinel or in a Cluster, that can lag and fail over."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass

import redis

from tests.redis_servers import HOST, RedisCluster, RedisServer, eventually
from tussle.events.store.keys import tag_in

NAME = "fights"
QUICK_SYNC = {"repl_diskless_sync_delay": 0}
NOTICE_MS = 1500
FILLER_BYTES = 2**21
FILL = """
redis.set_repl(redis.REPL_REPLICA)
redis.call('SETRANGE', KEYS[1], 0, ARGV[1])
return redis.call('DEL', KEYS[1])
"""


@dataclass
class Pair:
    """A primary and its replica. `slot` is one that they hold."""

    primary: RedisServer
    replica: RedisServer
    slot: int = 0

    def wait_until_in_step(self):
        """The replica follows, and both could start again from their disks."""

        def in_step():
            theirs = [
                each.client.info("replication", "persistence")
                for each in (self.primary, self.replica)
            ]
            return (
                theirs[0].get("slave0", {}).get("state") == "online"
                and theirs[1].get("master_link_status") == "up"
                and theirs[0]["master_replid"] == theirs[1]["master_replid"]
                and not any(
                    info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
                    for info in theirs
                )
            )

        eventually(in_step, 120)

    def stall(self):
        """The replica stays connected, and gets nothing that is written until it is thawed.

        The system would deliver what is in the socket's buffers even after the primary's death, so
        they are filled first.
        """
        self.replica.freeze()
        client, key = self.primary.client, b"{%s}filler" % tag_in(self.slot)
        while int(client.client_list("replica")[0]["omem"]) < 2 * FILLER_BYTES:
            client.eval(FILL, 1, key, bytes(FILLER_BYTES))

    def swap(self):
        self.primary, self.replica = self.replica, self.primary


class Replicated:
    """Use it in a `with`.

    Failovers are ordered, since a busy machine would upset short timers. After `leave_to_itself`
    they are not, and `pairs` no longer says who is a primary.
    """

    def __init__(self, **settings):
        self._settings = QUICK_SYNC | settings
        self._stack = ExitStack()
        self.pairs = []

    def __enter__(self):
        try:
            self._start()
            self.wait_until_ready()
        except BaseException:
            self._stack.close()
            raise
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def nodes(self):
        return [node for pair in self.pairs for node in (pair.primary, pair.replica)]

    def wait_until_ready(self):
        for pair in self.pairs:
            pair.wait_until_in_step()

    def cut_connections(self):
        for pair in self.pairs:
            pair.primary.cut_connections()

    def fail_over(self, pair):
        """Kills the primary, promotes the replica as it is, and starts the old one under it."""
        pair.primary.kill()
        pair.replica.thaw()
        self.promote(pair)
        pair.replica.start()
        self.wait_until_ready()


class WatchedRedis(Replicated):
    """One pair under a Sentinel. `sentinel` has settings for that."""

    def __init__(self, sentinel=None, **settings):
        super().__init__(**settings)
        self._sentinel_settings = sentinel or {}

    def _start(self):
        primary = self._stack.enter_context(RedisServer(**self._settings))
        replica = RedisServer(**self._settings, replicaof=f"{HOST} {primary.port}")
        self.pairs = [Pair(primary, self._stack.enter_context(replica))]
        self.wait_until_ready()  # A Sentinel looks for replicas at once, and then only every 10 s.
        self.sentinel = self._stack.enter_context(Sentinel(**self._sentinel_settings))
        self._ask("MONITOR", NAME, HOST, primary.port, 1)
        self._ask("SET", NAME, "down-after-milliseconds", 600_000)
        eventually(lambda: self.sentinel.client.sentinel_master(NAME)["num-slaves"])
        self.url = f"redis+sentinel://{HOST}:{self.sentinel.port}/{NAME}"

    def promote(self, pair):
        def done():
            state = self.sentinel.client.sentinel_master(NAME)
            if state["port"] != pair.replica.port and "failover" not in state["flags"]:
                with suppress(redis.ResponseError):  # It has yet to hear from the replica.
                    self._ask("FAILOVER", NAME)
            return state["port"] == pair.replica.port

        eventually(done, 120)
        pair.swap()
        del pair.primary.settings["replicaof"]
        pair.replica.settings["replicaof"] = f"{HOST} {pair.primary.port}"

    def demote(self, pair):
        """The Sentinel would do this to a replaced primary, but only after several seconds."""
        pair.replica.client.replicaof(HOST, pair.primary.port)
        self.wait_until_ready()

    def leave_to_itself(self, pair):
        """Adds a second replica, and has a silent primary replaced within seconds."""
        second = RedisServer(**self._settings, replicaof=f"{HOST} {pair.primary.port}")
        self._stack.enter_context(second)
        eventually(lambda: second.client.info()["master_link_status"] == "up")
        self._ask("REMOVE", NAME)
        self._ask("MONITOR", NAME, HOST, pair.primary.port, 1)
        eventually(lambda: self.sentinel.client.sentinel_master(NAME)["num-slaves"] == 2)
        self._ask("SET", NAME, "down-after-milliseconds", NOTICE_MS, "failover-timeout", 5000)

    def pair_of(self, slot):
        return self.pairs[0]

    def _ask(self, *words):
        return self.sentinel.client.execute_command("SENTINEL", *words)


class Sentinel(RedisServer):
    def arguments(self):
        config = self.directory / "sentinel.conf"
        config.touch()
        return [config, "--sentinel", *super().arguments()]


class ReplicatedCluster(Replicated):
    """Three pairs."""

    def _start(self):
        settings = {"cluster_node_timeout": 600_000} | self._settings
        self.cluster = self._stack.enter_context(RedisCluster(**settings))
        self.url = self.cluster.url
        replicas = self.cluster.add_replicas(self.cluster.nodes)
        for number, pair in enumerate(zip(self.cluster.nodes, replicas, strict=True)):
            self.pairs.append(Pair(*pair, slot=6000 * number))

    def wait_until_ready(self):
        super().wait_until_ready()
        eventually(lambda: all(self._knows_the_pairs(node) for node in self.nodes), 120)

    def promote(self, pair):
        pair.replica.client.execute_command("CLUSTER", "FAILOVER", "TAKEOVER")
        pair.swap()

    def demote(self, pair):
        """A replaced primary steps down by itself."""
        self.wait_until_ready()

    def leave_to_itself(self, pair):
        """Adds a second replica, and has a silent primary replaced within seconds."""
        for node in [*self.cluster.add_replicas([pair.primary]), *self.nodes]:
            node.client.config_set("cluster-node-timeout", NOTICE_MS)

    def pair_of(self, slot):
        return self.pairs[sum(slot >= first for first in (5461, 10922))]

    def _knows_the_pairs(self, node):
        ask = node.client.execute_command
        owners = {primary[1] for _, _, primary, *_ in ask("CLUSTER", "SLOTS")}
        expected = {pair.primary.port for pair in self.pairs}
        return owners == expected and b"cluster_state:ok" in ask("CLUSTER", "INFO")
