"""Real Redis servers for tests: one, one with TLS and a password, or a Cluster of three."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

HOST = "127.0.0.1"
SLOTS = 16384

# The shell becomes Redis, beside a watcher that kills it when the test process's pipe closes.
TETHER = 'exec 3<&0; { read -r _ <&3; kill -KILL 0; } & exec "$@" 3<&- </dev/null'


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(redis.ConnectionError):
            if result := condition():
                return result
        time.sleep(0.01)
    raise AssertionError(f"Still not true after {seconds} s: {condition}")


def certificate_for(directory, name):
    """A self-signed certificate and its key. `name` is such as "DNS:localhost"."""
    directory.mkdir(exist_ok=True)
    certificate, key = directory / "certificate.pem", directory / "key.pem"
    request = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={name}"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names, *files], check=True, capture_output=True)
    return certificate, key


class RedisServer:
    """Use it in a `with`. Settings are Redis's, with underscores: `maxmemory_policy="..."`.

    It syncs every write to disk unless told otherwise, and keeps its port and data over `kill`
    and `start`. `client` is a plain synchronous client. `without` names commands that it lacks.
    """

    def __init__(self, *, tls=False, password=None, without=(), **settings):
        self.without = without
        self.directory = Path(tempfile.mkdtemp(prefix="tussle-redis-"))
        self.port = free_port()
        self.process = None
        self.settings = {
            "bind": HOST,
            "port": self.port,
            "unixsocket": self.directory / "redis.sock",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
        } | {name.replace("_", "-"): value for name, value in settings.items()}
        login = f":{quote(password, safe='')}@" if password else ""
        self.url = f"redis://{login}{HOST}:{self.port}"
        self.unix_url = f"unix://{login}{self.settings['unixsocket']}"
        if password:
            self.settings["requirepass"] = password
        if tls:
            files = certificate_for(self.directory, f"IP:{HOST}") if tls is True else tls
            self.url = f"rediss://{login}{HOST}:{self.port}?ssl_ca_certs={self._use_tls(*files)}"
        self.client = redis.Redis.from_url(self.unix_url, protocol=2, retry=Retry(NoBackoff(), 1))

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        shutil.rmtree(self.directory, ignore_errors=True)

    def start(self):
        """Returns once it has loaded its data."""
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        assert program, "No redis-server is on the PATH. Run the tests with scripts/test."
        log = self.directory / "redis.log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", TETHER, "redis", program, *self.arguments()],
                cwd=self.directory,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                env={**os.environ, "LC_ALL": "C"},
                start_new_session=True,
            )
        eventually(lambda: self.process.poll() is not None or self.client.ping(), 120)
        assert self.process.poll() is None, log.read_text()

    def arguments(self):
        words = []
        for name, value in self.settings.items():
            words += [f"--{name}", *(value.split() if name == "replicaof" else [str(value)])]
        for command in self.without:
            words += ["--rename-command", command, ""]
        return words

    def kill(self):
        """kill -9."""
        if self.process:
            with self.process:
                self.process.kill()
            self.process = None

    def restart(self):
        self.kill()
        self.start()

    def freeze(self):
        """It keeps its connections and answers nothing."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def cut_connections(self):
        for kind in ("normal", "pubsub"):
            self.client.client_kill_filter(_type=kind, skipme=True)

    def flush(self):
        self.client.flushall()

    def _use_tls(self, certificate, key):
        self.settings |= {
            "port": 0,
            "tls-port": self.port,
            "tls-cert-file": certificate,
            "tls-key-file": key,
            "tls-ca-cert-file": certificate,
        }
        self.settings.setdefault("tls-auth-clients", "no")
        return certificate


class RedisCluster:
    """Three primaries, in `nodes`. Use it in a `with`."""

    def __init__(self, **settings):
        self._settings = settings
        self.nodes = [self._new_node() for _ in range(3)]
        self.replicas = []
        self.url = self.nodes[0].url

    def __enter__(self):
        try:
            for number, node in enumerate(self.nodes):
                node.start()
                first, last = SLOTS * number // 3, SLOTS * (number + 1) // 3 - 1
                _cluster(node, "ADDSLOTSRANGE", first, last)
                _cluster(node, "SET-CONFIG-EPOCH", number + 1)
                for other in self.nodes[:number]:
                    _cluster(node, "MEET", HOST, other.port, other.settings["cluster-port"])
            self.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for node in [*self.nodes, *self.replicas]:
            node.__exit__()

    def add_replicas(self, primaries):
        """One for each of these."""
        added = []
        for _ in primaries:
            known = [*self.nodes, *self.replicas]
            added.append(replica := self._new_node())
            self.replicas.append(replica)
            replica.start()
            for node in known:
                _cluster(replica, "MEET", HOST, node.port, node.settings["cluster-port"])
        for replica, primary in zip(added, primaries, strict=True):
            eventually(lambda new=replica: b"cluster_state:ok" in _cluster(new, "INFO"))
            _cluster(replica, "REPLICATE", _cluster(primary, "MYID"))
        eventually(lambda: all(each.client.info()["master_link_status"] == "up" for each in added))
        return added

    def wait_until_ready(self):
        eventually(
            lambda: all(b"cluster_state:ok" in _cluster(node, "INFO") for node in self.nodes)
        )

    def flush(self):
        for node in self.nodes:
            node.flush()

    def cut_connections(self):
        for node in self.nodes:
            node.cut_connections()

    def owner(self, slot):
        ranges = _cluster(self.nodes[0], "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def move_slot(self, slot):
        """Moves a slot to the next node. A generator that stops before each key, and at the end."""
        source = self.owner(slot)
        target = self.nodes[(self.nodes.index(source) + 1) % 3]
        _cluster(target, "SETSLOT", slot, "IMPORTING", _cluster(source, "MYID"))
        _cluster(source, "SETSLOT", slot, "MIGRATING", _cluster(target, "MYID"))
        while keys := _cluster(source, "GETKEYSINSLOT", slot, 1):
            yield
            source.client.execute_command("MIGRATE", HOST, target.port, keys[0], 0, 5000)
        yield
        for node in dict.fromkeys([target, source, *self.nodes]):
            _cluster(node, "SETSLOT", slot, "NODE", _cluster(target, "MYID"))

    def _new_node(self):
        return RedisServer(cluster_enabled="yes", cluster_port=free_port(), **self._settings)


def _cluster(node, *words):
    return node.client.execute_command("CLUSTER", *words)
