"""What the rows share: this tree and the last release, and workers of either on a new Redis."""

import io
import json
import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from uuid import uuid4

import redis

from benchmarks import load, workload
from benchmarks.recordings import Recording
from benchmarks.rows import NotMeasured, cpu_seconds
from tests.services import KEY, ServiceProcess
from tussle.service.process.private_redis import private_redis

ROOT = Path(__file__).parent.parent
RELEASE, RELEASE_COMMIT = "0.2.0", "0fc1f9d"


class Bench:
    def __init__(self, directory, rounds, stack):
        self.directory, self.rounds, self._stack = directory, rounds, stack
        self.now = Tree(ROOT, directory, stack)

    @cached_property
    def release(self):
        command = ["git", "-C", ROOT, "archive", RELEASE_COMMIT, "tussle"]
        try:
            archive = subprocess.run(command, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            raise NotMeasured(
                f"It needs release {RELEASE}, which is commit {RELEASE_COMMIT}, and git cannot find"
                " that here. Run it in a clone with the whole history."
            ) from None
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(self.directory / RELEASE, filter="data")
        return Tree(self.directory / RELEASE, self.directory, self._stack)


class Tree:
    """One version of Tussle."""

    def __init__(self, root, directory, stack):
        self._root, self._directory, self._stack = root, directory, stack
        path = (root, ROOT / "benchmarks" / "known_seed", ROOT)
        self._environment = {"PYTHONPATH": os.pathsep.join(map(str, path))}

    @cached_property
    def recordings(self):
        """The usual fights, as this version's rules play them."""
        assert Path(self._call("where")).is_relative_to(self._root / "tussle")
        return [Recording(**each) for each in self._call("record", workload.usual_fights())]

    def measure(self, name, argument):
        """Calls a method of `side.Side`."""
        assert self.recordings
        return self._call(name, argument)

    @contextmanager
    def redis(self):
        """A new one, which syncs every write."""
        with private_redis(self._directory / uuid4().hex[:8]) as url:
            yield Redis(url)

    @contextmanager
    def worker(self, *args, redis=None):
        if redis is None:
            with self.redis() as redis, self.worker(*args, redis=redis) as worker:
                yield worker
            return
        environment = self._environment | {"TUSSLE_API_KEY": KEY}
        with ServiceProcess("--redis", redis.url, *args, env=environment) as process:
            yield Worker(process, redis, self)

    def _call(self, *call):
        print(json.dumps(call), file=self._side.stdin, flush=True)
        return json.loads(self._side.stdout.readline())

    @cached_property
    def _side(self):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TUSSLE_")}
        side = subprocess.Popen(
            [sys.executable, "-P", "-m", "benchmarks.side"],
            env=environment | self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        return self._stack.enter_context(side)


class Redis:
    def __init__(self, url):
        self.url, self.client = url, redis.Redis.from_url(url)
        self.pid = self.client.info("server")["process_id"]

    def drop_snapshots(self):
        if keys := self.client.keys("*:snapshots:*"):
            self.client.delete(*keys)

    def bytes_held(self):
        memory = self.client.info("memory")
        return memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"]


class Worker:
    def __init__(self, process, redis, tree):
        self.url, self.port, self.api = process.url, process.port, process.api
        self.pid, self.redis, self._tree = process.process.pid, redis, tree

    def cpu_seconds(self):
        """With its Redis's."""
        return cpu_seconds(self.pid, self.redis.pid)

    def resident_bytes(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE")

    async def create(self, setups):
        """Their new ids."""
        ids = [f"{uuid4().hex[:12]}-{n}" for n in range(len(setups))]
        requests = [
            load.request("PUT", f"/v1/encounters/{id}", setup)
            for id, setup in zip(ids, setups, strict=True)
        ]
        await load.flood(self.port, [requests[n::16] for n in range(16)])
        return ids

    async def prepare(self, recordings=None):
        """The ids of new fights, and for each the requests that play its recording."""
        recordings = recordings or self._tree.recordings
        ids = await self.create([recording.setup for recording in recordings])
        commands = (recording.commands for recording in recordings)
        return ids, list(map(load.command_requests, ids, commands))
