"""Posts reach their receiver whatever the environment says of proxies and certificates."""

import os
import ssl
import subprocess

import pytest
from yarl import URL

from tests.api.test_webhooks import caught_up, create, described, found_quickly  # noqa: F401
from tests.receivers import Receiver
from tests.redis_servers import eventually
from tests.setups import duel
from tussle.protocol import proxies

on_redis = pytest.mark.parametrize("backend", ["redis"])


@pytest.fixture
def setenv(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT"):
            monkeypatch.delenv(name)
    return lambda **values: [monkeypatch.setenv(*each) for each in values.items()]


@pytest.fixture
def as_if_far_away(monkeypatch):
    monkeypatch.setattr(proxies, "is_loopback", lambda host: False)


@pytest.mark.parametrize(
    ("env", "url", "proxy"),
    [
        ({"HTTPS_PROXY": "p:3128"}, "https://game.example", "http://p:3128"),
        ({"HTTPS_PROXY": "http://p"}, "http://game.example", None),
        ({"ALL_PROXY": "http://p"}, "https://game.example", "http://p"),
        ({"ALL_PROXY": "socks5://p"}, "https://game.example", None),
        ({"HTTP_PROXY": "http://p"}, "http://localhost:1", None),
        ({"HTTP_PROXY": "http://p"}, "http://[::1]:1", None),
        ({"HTTP_PROXY": "http://p", "NO_PROXY": "x, .example"}, "http://game.example", None),
        ({"HTTP_PROXY": "http://p", "NO_PROXY": "fd00::/8"}, "http://[fd00::7]", None),
        ({"HTTP_PROXY": "http://p", "NO_PROXY": "fd00::/8"}, "http://game.example", "http://p"),
        ({"HTTP_PROXY": "http://p", "NO_PROXY": "192.0.2.0/25"}, "http://192.0.2.127", None),
        ({"HTTP_PROXY": "http://p", "NO_PROXY": "192.0.2.0/25"}, "http://192.0.2.128", "http://p"),
    ],
)
def test_the_choice_of_a_proxy(setenv, env, url, proxy):
    setenv(**env)
    assert proxies.proxy_for(URL(url)) == proxy


@on_redis
def test_a_receiver_on_loopback_gets_its_posts_directly_in_any_environment(api, setenv, tmp_path):
    with Receiver() as receiver, Receiver() as proxy:
        setenv(HTTP_PROXY=proxy.url, ALL_PROXY=proxy.url.replace("http", "socks5"))
        setenv(NO_PROXY="fd00::/8", SSL_CERT_FILE=str(tmp_path / "missing.pem"))
        create(api, receiver.url)
        api.create("alley", duel())
        caught_up(api)
        assert (len(receiver.posts), proxy.posts) == (1, [])


@on_redis
def test_any_other_gets_them_through_the_proxy_or_the_failure_says_why(api, setenv, as_if_far_away):
    with Receiver() as receiver, Receiver() as proxy:
        api.create("alley", duel())
        setenv(HTTP_PROXY=proxy.url.replace("//", "//me:secret@"), NO_PROXY="fd00::/8")
        create(api, f"{receiver.url}/in", start="oldest")
        caught_up(api)
        [post] = proxy.posts
        assert (post.path, receiver.posts) == (f"{receiver.url}/in", [])
        assert post.headers["proxy-authorization"] == "Basic bWU6c2VjcmV0"

        setenv(HTTP_PROXY=proxy.url.replace("http", "socks5"))
        create(api, receiver.url, "socks", start="oldest")
        failure = eventually(lambda: described(api, "socks")["last_failure"])
        assert "HTTP_PROXY must be an http://" in failure["detail"]


@on_redis
def test_a_certificate_is_checked_and_a_missing_file_of_them_is_named(api, setenv, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [*request.split(), *names.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    api.create("alley", duel())
    with Receiver(tls) as receiver:
        setenv(SSL_CERT_FILE=str(tmp_path / "missing.pem"))
        create(api, receiver.url, "wary", start="oldest")
        failure = eventually(lambda: described(api, "wary")["last_failure"])
        assert "not trusted" in failure["detail"] and "SSL_CERT_FILE" in failure["detail"]
        assert receiver.posts == []
        setenv(SSL_CERT_FILE=str(certificate))
        create(api, receiver.url, start="oldest")
        caught_up(api)
        assert len(receiver.posts) == 1
