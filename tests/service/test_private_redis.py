import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from redis import Redis, RedisError

from tussle.errors import Invalid, StoreUnavailable
from tussle.service.process.private_redis import SETTINGS, find_server, private_redis

SERVICE = """
import signal, sys, time
from pathlib import Path
from redis import Redis
from tussle.service.process.private_redis import private_redis

signal.signal(signal.SIGINT, signal.default_int_handler)
with private_redis(Path(sys.argv[1])) as url:
    try:
        print(url, flush=True)
        time.sleep(60)
    except KeyboardInterrupt:
        time.sleep(0.2)
        Redis.from_url(url).set("last words", "goodbye")
"""


@pytest.fixture
def service(tmp_path):
    """A service in a process group of its own, and a client of its Redis."""
    with subprocess.Popen(
        [sys.executable, "-c", SERVICE, tmp_path],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        yield process, Redis.from_url(process.stdout.readline().strip())
        process.kill()


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def live_processes_in(group):
    """Not counting zombies, which linger in a container that has no init."""
    if Path("/proc/self").exists():
        rows = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                rows.append((process / "stat").read_text().rpartition(")")[2].split()[:3])
    else:
        table = subprocess.check_output(["ps", "-A", "-o", "stat=,ppid=,pgid="], text=True)
        rows = [line.split() for line in table.splitlines()]
    return sum(int(pgid) == group and not state.startswith("Z") for state, _, pgid in rows)


def pid_of(client):
    try:
        return client.info("server")["process_id"]
    except RedisError:
        return None


def write(data, **values):
    with private_redis(data) as url, Redis.from_url(url) as client:
        for key, value in values.items():
            client.set(key, value)


def read(data, key):
    with private_redis(data) as url, Redis.from_url(url) as client:
        return client.get(key)


def test_it_syncs_every_write_never_evicts_and_opens_no_port(tmp_path):
    with private_redis(tmp_path / "new" / "data") as url:
        settings = Redis.from_url(url).config_get()
    assert settings["appendonly"] == "yes"
    assert settings["appendfsync"] == "always"
    assert settings["maxmemory-policy"] == "noeviction"
    assert settings["port"] == "0"


def test_no_file_is_in_a_form_that_an_older_redis_cannot_read(tmp_path, monkeypatch):
    def dumps():
        files = (tmp_path / "appendonlydir").glob("*.base.*")
        return [file for file in files if file.read_bytes().startswith((b"REDIS", b"VALKEY"))]

    with monkeypatch.context() as earlier_release:
        earlier_release.setitem(SETTINGS, "aof-use-rdb-preamble", "yes")
        write(tmp_path, seed="secret")
    assert dumps()
    with private_redis(tmp_path):
        eventually(lambda: not list(tmp_path.rglob("*.rdb")))
    assert not dumps()
    assert read(tmp_path, "seed") == b"secret"


def test_a_dump_in_a_new_directory_is_restored_and_one_beside_newer_data_is_not(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    with private_redis(old) as url, Redis.from_url(url) as client:
        client.set("seed", "dumped")
        client.save()
        client.set("seed", "newer")
    new.mkdir()
    (new / "dump.rdb").write_bytes((old / "dump.rdb").read_bytes())
    assert [read(each, "seed") for each in (new, new, old)] == [b"dumped", b"dumped", b"newer"]


def test_other_users_cannot_read_the_data(tmp_path):
    write(tmp_path, seed="secret")
    files = list(tmp_path.rglob("*.aof"))
    assert files
    assert all(file.stat().st_mode & 0o077 == 0 for file in files)


def test_nothing_is_left_running_after_a_normal_end(tmp_path):
    with private_redis(tmp_path) as url:
        group = pid_of(Redis.from_url(url))
        assert live_processes_in(group)
    eventually(lambda: not live_processes_in(group))


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_killing_the_service_orphans_nothing(service, kill):
    process, client = service
    group = pid_of(client)
    assert live_processes_in(group)
    kill(process.pid, signal.SIGKILL)
    eventually(lambda: not live_processes_in(group))


def test_a_restart_straight_after_a_kill_finds_every_write(service, tmp_path):
    process, client = service
    client.set("fight", "alley")
    process.kill()
    assert read(tmp_path, "fight") == b"alley"


def test_ctrl_c_leaves_the_service_time_to_use_redis(service, tmp_path):
    process, _ = service
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(20) == 0
    assert read(tmp_path, "last words") == b"goodbye"


def test_a_second_service_on_the_directory_is_refused_and_harms_nothing(service, tmp_path):
    process, client = service
    with pytest.raises(Invalid, match=rf"Another Tussle service \(process {process.pid}\)"):
        write(tmp_path)
    assert client.ping()


def test_a_redis_that_dies_is_started_again_with_its_data(tmp_path):
    with private_redis(tmp_path) as url, Redis.from_url(url) as client:
        client.set("fight", "alley")
        first = pid_of(client)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: pid_of(client) not in (None, first))
        eventually(lambda: not client.info("persistence")["loading"])
        assert client.get("fight") == b"alley"
        second = pid_of(client)
    eventually(lambda: not live_processes_in(first) and not live_processes_in(second))


def test_a_script_torn_off_at_the_end_of_the_file_is_dropped_whole(tmp_path):
    with private_redis(tmp_path) as url, Redis.from_url(url) as client:
        client.set("kept", "yes")
        client.eval("redis.call('set', 'a', 1); redis.call('set', 'b', 2)", 0)
    [journal] = tmp_path.rglob("*.incr.aof")
    journal.write_bytes(journal.read_bytes()[:-20])
    with private_redis(tmp_path) as url, Redis.from_url(url) as client:
        assert client.keys() == [b"kept"]


def test_a_damaged_file_is_reported_with_the_repair_that_redis_advises(tmp_path):
    write(tmp_path, fight="alley")
    [journal] = tmp_path.rglob("*.incr.aof")
    journal.write_bytes(b"damage" + journal.read_bytes())
    with pytest.raises(StoreUnavailable, match=r"(?s)Redis did not start.*check-aof"):
        write(tmp_path)


@pytest.mark.parametrize("name", ["long" * 40, "my fights", "50% #1?", 'it\'s "$HOME"', "бой"])
def test_any_directory_name_works(tmp_path_factory, name):
    data = tmp_path_factory.mktemp("d") / name
    write(data, fight="alley")
    assert read(data, "fight") == b"alley"


def test_a_relative_directory_and_an_unknown_locale_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    write(Path("data"), fight="alley")
    assert read(tmp_path / "data", "fight") == b"alley"


def test_a_file_in_place_of_the_directory_is_refused(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(Invalid, match="Cannot keep data in"):
        write(tmp_path / "data")


def test_valkey_is_found_and_no_server_at_all_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_server() is None
    with pytest.raises(StoreUnavailable, match="Install one"):
        write(tmp_path)
    (tmp_path / "valkey-server").touch(mode=0o755)
    assert find_server() == tmp_path / "valkey-server"
