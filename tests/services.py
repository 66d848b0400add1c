"""Services for tests to call over real HTTP: in a thread of the test, or as a process to kill."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path

import httpx
import uvicorn

from tests.redis_servers import eventually
from tussle.api.app import create_app
from tussle.api.connections import LimitedProtocol
from tussle.api.server import KEEP_ALIVE_SECONDS, listen
from tussle.errors import BY_CODE
from tussle.service.process.settings import Settings
from tussle.service.service import Service

KEY = "the-master-key"


class Api(httpx.Client):
    """A caller. `service` is there when the service runs in a thread."""

    def __init__(self, url, credential=None):
        super().__init__(base_url=url, timeout=30, headers=bearer(credential), verify=False)
        self.url = url

    def create(self, id, setup):
        return checked(self.put(f"/v1/encounters/{id}", json=setup))

    def fight(self, id, setup):
        self.create(id, setup)
        return RemoteFight(self, id)

    def token(self, role, encounter=None, combatants=(), **more):
        path = f"/v1/encounters/{encounter}/tokens" if encounter else "/v1/tokens"
        body = {"role": role, **more} | ({"combatants": combatants} if combatants else {})
        return checked(self.post(path, json=body))["token"]


class RemoteFight:
    """One fight as one caller sees it. The scenario runner can play it."""

    def __init__(self, api, id, token=None):
        self.api, self.id, self.headers = api, id, bearer(token)
        self.path = f"/v1/encounters/{id}"

    def seen_by(self, role, *combatants):
        scope = self.id if role in ("player", "spectator", "gm") else None
        return RemoteFight(self.api, self.id, self.api.token(role, scope, combatants))

    def get(self, tail="", **query):
        return self.api.get(self.path + tail, params=query, headers=self.headers)

    def read(self, tail="", **query):
        return checked(self.get(tail, **query))

    def post(self, command, key=None, tail="/commands"):
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        return self.api.post(self.path + tail, json=command, headers=headers)

    def send(self, command, key=None):
        return checked(self.post(command, key))

    @property
    def state(self):
        return self.read()

    def events(self, **query):
        return self.read("/events", **{"limit": 10_000} | query)["events"]

    def options(self, **query):
        return [option["command"] for option in self.read("/options", **query)["options"]]


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"} if credential else {}


def checked(response):
    """The body of a success. A problem is raised as the error that its code names."""
    body = response.json()
    if response.is_error:
        raise BY_CODE[body["code"]](body["detail"])
    return body


class PromptServer(uvicorn.Server):
    """It notices sooner that it is to stop, which hundreds of tests wait for."""

    async def main_loop(self):
        for tick in count():
            if await self.on_tick(tick):
                return
            await asyncio.sleep(0.02)


@contextmanager
def serving(redis_url=None, **settings):
    """An `Api` that has the master key, if the service has one."""
    settings = Settings(redis_url=redis_url, **settings)
    opened = []

    @asynccontextmanager
    async def opener(settings):
        async with Service.open(settings) as service:
            opened.append(service)
            yield service

    config = uvicorn.Config(
        create_app(settings, opener),
        http=LimitedProtocol,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        lifespan="on",
        log_config=None,
        timeout_graceful_shutdown=1,
    )
    server = PromptServer(config)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started or not thread.is_alive())
        assert server.started
        try:
            with Api(f"http://127.0.0.1:{listener.getsockname()[1]}", settings.api_key) as api:
                [api.service] = opened
                yield api
        finally:
            server.should_exit = True
            thread.join(30)


class ServiceProcess:
    """`tussle serve ARGS`. It keeps its port and its `directory` when it is started again."""

    def __init__(self, *args, env=None):
        self.args = [str(arg) for arg in args]
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("TUSSLE_")} | (
            env or {}
        )
        self.port = 0
        self.process = None

    def __enter__(self):
        self._directory = tempfile.TemporaryDirectory()
        self.directory = Path(self._directory.name)
        self._log = self.directory / "log"
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        self.api = Api(self.url, self.key)
        return self

    def __exit__(self, *_):
        if hasattr(self, "api"):
            self.api.close()
        self.stop()
        self._directory.cleanup()

    @property
    def output(self):
        return self._log.read_text()

    @property
    def link(self):
        """The one that it printed, to the viewer."""
        return re.search(r"http://\S+/#/\S*", self.output)[0]

    @property
    def key(self):
        return self.env.get("TUSSLE_API_KEY") or self.link.partition("?key=")[2]

    def start(self):
        command = [sys.executable, "-m", "tussle", "serve", "--port", str(self.port), *self.args]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=self.env, stdout=log, stderr=log, cwd=self.directory
            )
        eventually(self._answers, 60)

    def _answers(self):
        assert self.process.poll() is None, self.output
        if found := re.search(r"listening on (http://\S+:(\d+))", self.output):
            self.url, self.port = found[1], int(found[2])
            return httpx.get(f"{self.url}/healthz", timeout=60, verify=False).is_success
        return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            return self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.kill()
            raise
