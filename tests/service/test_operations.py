"""Metrics, logs, starting and stopping, as an operator meets them."""

import json
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.redis_servers import RedisServer, eventually
from tests.services import KEY, Api, RemoteFight, ServiceProcess
from tests.setups import PASS, duel
from tussle.service.process import logs
from tussle.service.process.settings import Settings

PASSWORD = "p@ss/word: 100%"
STREAM = {"Accept": "text/event-stream"}


def metrics(api):
    """By name and the labels' values."""
    return {
        (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
        for family in text_string_to_metric_families(api.get("/metrics").text)
        for sample in family.samples
    }


def records(service):
    """All of its output but what it announces is JSON."""
    announced = ("Tussle is listening", "Its master key", "Open the viewer")
    lines = service.output.splitlines()
    return [json.loads(line) for line in lines if not line.startswith(announced)]


def pids(service, message):
    return {record["pid"] for record in records(service) if record["message"] == message}


def workers(service, count=2):
    eventually(lambda: len(pids(service, "A worker started")) == count)
    return pids(service, "A worker started")


def running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def refused_start(directory, *args):
    command = [sys.executable, "-m", "tussle", "serve", "--port", "0", *args]
    clean = {key: value for key, value in os.environ.items() if not key.startswith("TUSSLE_")}
    done = subprocess.run(
        command, env=clean, cwd=directory, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2 and "Traceback" not in done.stderr
    return done.stderr


def test_metrics_count_requests_and_the_store_and_name_no_fight(api):
    api.put("/v1/groups/stats", json={})
    fight = api.fight("alley", duel())
    fight.send(PASS)
    fight.post({"actor": "nobody", "action": "alley"})
    api.get("/alley")
    found = metrics(api)
    assert found["tussle_request_seconds_count", "ok", "send_command"] == 1
    assert found["tussle_request_seconds_count", "invalid", "send_command"] == 1
    assert found["tussle_events_total",] == found["tussle_group_lag", "stats"] == 4
    assert found["tussle_encounters",] == found["tussle_store_up",] == 1
    assert "alley" not in api.get("/metrics").text


def test_two_workers_on_tls_sum_their_metrics_log_no_secret_and_end_their_streams():
    env = {"TUSSLE_API_KEY": KEY, "TUSSLE_LOG_LEVEL": "debug"}
    with (
        RedisServer(tls=True, password=PASSWORD) as redis,
        ServiceProcess("--redis", redis.url, "--workers", 2, env=env) as service,
        ExitStack() as streams,
    ):
        both, api = workers(service), service.api
        api.create("alley", duel())
        token = api.token("player", "alley", ["ana"])
        opened = []
        for turn, other in (both, reversed([*both])):
            os.kill(other, signal.SIGSTOP)  # So that `turn` takes the next connections.
            try:
                own = streams.enter_context(Api(service.url, token))
                RemoteFight(own, "alley").send(PASS)
                RemoteFight(own, token).get()
                events = f"/v1/encounters/alley/events?token={token}"
                opened.append(streams.enter_context(own.stream("GET", events, headers=STREAM)))
            finally:
                os.kill(other, signal.SIGCONT)
            assert turn in pids(service, "Request")
        found = metrics(api)
        assert found["tussle_request_seconds_count", "ok", "send_command"] == 2
        assert found["tussle_open_streams",] == 2
        [seed] = [redis.client.hget(key, "seed").hex() for key in redis.client.keys("*:seed:alley")]
        RemoteFight(api, KEY).get()

        assert service.stop() == 0
        for stream in opened:  # A stream that was cut, and not ended, would raise.
            assert b'"type":"created"' in stream.read()
        assert pids(service, "A worker stopped") == both
        assert "stay in Redis's memory for ever" in service.output
        for secret in (KEY, token, seed, PASSWORD, quote(PASSWORD, safe="")):
            assert secret not in service.output


def test_a_killed_worker_is_replaced_and_a_killed_parent_leaves_none(own_redis, tmp_path):
    env = {"TMPDIR": str(tmp_path)}
    with ServiceProcess("--redis", own_redis.url, "--workers", 2, env=env) as service:
        first = workers(service)
        service.api.create("alley", duel())
        with service.api.stream("GET", "/v1/encounters/alley/events", headers=STREAM):
            for pid in first:
                os.kill(pid, signal.SIGKILL)
            second = workers(service, 4) - first
        found = metrics(service.api)
        assert found["tussle_request_seconds_count", "ok", "create_encounter"] == 1
        assert found["tussle_open_streams",] == 0

        own_redis.kill()
        assert metrics(service.api)["tussle_store_up",] == 0
        service.kill()
        eventually(lambda: not any(map(running, second)))
        assert list(tmp_path.iterdir()) == []
        with pytest.raises(httpx.ConnectError):
            httpx.get(service.url, verify=False)


def test_one_process_waits_for_a_late_redis_and_at_its_end_answers_those_who_wait(own_redis):
    own_redis.kill()
    service = ServiceProcess("--redis", own_redis.url, "--archive-after", "never")

    def start_late():
        eventually(lambda: service.process and "Waiting for it" in service.output)
        own_redis.start()

    late = threading.Thread(target=start_late)
    late.start()
    with service:
        late.join()
        fight, polled = service.api.fight("alley", duel()), []
        poll = threading.Thread(target=lambda: polled.append(fight.events(after=2, wait=60)))
        poll.start()
        with service.api.stream("GET", f"{fight.path}/events", headers=STREAM) as stream:
            eventually(lambda: own_redis.client.pubsub_shardchannels("*events:alley"))
            fight.get()
            assert service.stop(signal.SIGINT) == 0
            assert b'"type":"created"' in stream.read()
        poll.join()
        assert polled == [[]]
        assert "for ever" not in service.output


def test_a_redis_that_refuses_or_stays_down_fails_the_start_without_its_password(tmp_path):
    with RedisServer(password=PASSWORD) as redis:
        wrong = f"redis://:hunter2@127.0.0.1:{redis.port}"
        said = refused_start(tmp_path, "--redis", wrong, "--redis-wait", "never")
        assert "refused the user name or password" in said and "hunter2" not in said
        redis.kill()
        said = refused_start(tmp_path, "--redis", wrong, "--redis-wait", "0.3s")
        assert f"cannot be reached at 127.0.0.1:{redis.port}" in said and "hunter2" not in said


@pytest.mark.parametrize("format", ["json", "text"])
def test_a_secret_that_an_error_quotes_is_blanked_and_text_forges_no_line(format, capsys):
    url = f"redis://me:{quote(PASSWORD, safe='')}@127.0.0.1"
    secrets = [KEY, PASSWORD, url, "tsl_" + "0" * 16 + "_" + "a" * 43, "5e" * 32]
    root, own = logging.getLogger(), logging.getLogger("tussle")
    before = root.handlers[:]
    root.handlers.clear()
    try:
        logs.configure(Settings(url, api_key=KEY, log_format=format))
        try:
            raise ValueError(secrets)
        except ValueError:
            logging.getLogger("other").exception("%s", secrets, extra={"given": secrets})
        logged = capsys.readouterr().err
        own.info("Fight %s", "a\n\x1b[2Jb")
    finally:
        root.handlers[:] = before
        own.setLevel(logging.NOTSET)
        logging.captureWarnings(False)
    assert logged.count(logs.BLANK) == 3 * len(secrets)
    assert not any(secret in logged for secret in secrets)
    [line] = capsys.readouterr().err.splitlines()
    assert line.isprintable()


def test_a_backup_made_and_restored_as_the_manual_says_holds_fights_tokens_and_keys(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    new.mkdir()
    with ServiceProcess("--data", old, env={"TUSSLE_API_KEY": KEY}) as service:
        fight = service.api.fight("alley", duel())
        player, before = fight.seen_by("player", "ana"), fight.send(PASS, key="k")
        cli = [shutil.which("redis-cli") or "valkey-cli", "-s", "redis.sock"]
        for words in ("config set repl-diskless-sync-delay 0", "--rdb ../new/appendonly.aof"):
            subprocess.run([*cli, *words.split()], cwd=old, check=True, capture_output=True)
        fight.send(PASS)
        cursor = service.api.get("/v1/feed").json()["cursor"]
        service.stop()
        service.args = ["--data", str(new)]
        service.start()
        assert player.get().is_success
        assert fight.state == before["state"]
        assert fight.send(PASS, key="k") == before
        assert service.api.get("/v1/feed", params={"cursor": cursor}).status_code == 410


@pytest.mark.parametrize("backend", ["memory"])
def test_the_manual_names_every_metric(api):
    manual = (Path(__file__).parents[2] / "docs" / "operations.md").read_text()
    names = re.findall(r"# TYPE (\w+)", api.get("/metrics").text)
    assert [name for name in names if f"`{name}" not in manual] == []
