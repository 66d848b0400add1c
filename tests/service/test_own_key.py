"""A service that is given no key makes one. It goes to programs beside it, and to nobody else."""

import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.client.proxy import Proxy
from tests.services import KEY, Api, RemoteFight, ServiceProcess, serving
from tests.setups import duel
from tussle.client import Client
from tussle.embedded import Embedded
from tussle.errors import Invalid, Unauthorized
from tussle.protocol import kept_key


@pytest.fixture(scope="module")
def service():
    with ServiceProcess("--demo") as service:
        yield service


@pytest.fixture
def beside(service, monkeypatch):
    monkeypatch.chdir(service.directory)
    monkeypatch.delenv("TUSSLE_API_KEY", raising=False)


def test_only_its_owner_can_read_the_key(service):
    file = service.directory / ".tussle" / "api-key"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert file.read_text().strip() == service.key and len(service.key) == 64


def test_a_stranger_gets_no_token_directly_or_through_a_proxy_that_adds_no_header(service):
    with Proxy(service.url) as proxy:
        for url in (service.url, proxy.url):
            with Api(url) as stranger, pytest.raises(Unauthorized):
                stranger.token("moderator")


def test_a_client_beside_it_finds_the_key_unless_it_is_given_a_credential(service, beside):
    with Client(service.url) as client:
        assert client.start_fight("alley", duel()).state["status"] == "active"
    for credential in ("", "wrong"):
        with Client(service.url, credential) as client, pytest.raises(Unauthorized):
            client.read_state("alley")


@pytest.mark.parametrize("args", ["token list --url {}", "replay {}/v1/encounters/demo"])
def test_a_command_beside_it_finds_the_key(service, args):
    command = [sys.executable, "-m", "tussle", *args.format(service.url).split()]
    done = subprocess.run(command, cwd=service.directory, env=service.env, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_the_key_is_sent_to_no_other_port_and_no_other_host(service, beside):
    with Proxy(service.url) as other, Client(other.url) as client:
        with pytest.raises(Unauthorized):
            client.read_state("demo")
        assert [request.headers.get("Authorization") for request in other.seen] == [None]
    assert kept_key.found("localhost", service.port) == service.key
    assert kept_key.found("game.example", service.port) is None


def test_the_key_lasts_and_the_tokens_of_a_run_with_no_key_do_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TUSSLE_API_KEY", raising=False)
    with ServiceProcess("--data", tmp_path / "fights") as service, Client(service.url) as client:
        key = service.key
        client.start_fight("alley", duel())
        trusted = client.issue_service_token("moderator")
        service.stop()

        service.args.append("--no-key")
        service.start()
        assert "key=" not in service.link
        with Api(service.url) as anyone:
            tokens = [anyone.token("moderator"), anyone.token("gm", "alley")]
            assert all(RemoteFight(anyone, "alley", token).state for token in tokens)
        with Client(service.url) as later:
            assert len(later.list_service_tokens()) == 2
        service.stop()

        service.args.pop()
        service.start()
        assert service.key == key
        assert RemoteFight(service.api, "alley", trusted["token"]).state
        assert [RemoteFight(service.api, "alley", t).get().status_code for t in tokens] == [401] * 2
        assert [grant["id"] for grant in client.list_service_tokens()] == [trusted["id"]]
        assert client.list_encounter_tokens("alley") == []


def test_a_key_that_was_given_is_neither_printed_nor_kept():
    with ServiceProcess("--memory", env={"TUSSLE_API_KEY": KEY}) as service:
        assert KEY not in service.output and not (service.directory / ".tussle").exists()


@pytest.mark.anyio
@pytest.mark.parametrize("backend", ["redis"])
async def test_embedded_makes_no_key_and_its_tokens_work_at_a_service_that_has_one(
    redis_url, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TUSSLE_API_KEY", raising=False)
    async with Embedded(redis_url) as tussle:
        await tussle.start_fight("alley", duel())
        issued = await tussle.issue_encounter_token("alley", "spectator")
    assert not (tmp_path / ".tussle").exists()
    with serving(redis_url, api_key=KEY) as api:
        assert RemoteFight(api, "alley", issued["token"]).state


def test_services_that_start_at_once_agree_on_the_key(tmp_path):
    def start(port):
        with kept_key.offered(tmp_path, port) as key:
            return key

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(start, range(8)))) == 1
    assert list(tmp_path.iterdir()) == [tmp_path / "api-key"]


def test_an_empty_key_file_is_refused_since_it_would_let_everyone_in(tmp_path):
    (tmp_path / "api-key").write_text("\n")
    with pytest.raises(Invalid, match="empty"), kept_key.offered(tmp_path, 8000):
        pass
