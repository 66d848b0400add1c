"""TLS, proxies and connections, which each HTTP library must handle alike."""

import gzip
import os
import socket
import ssl
import subprocess
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.setups import PASS, duel
from tussle import errors
from tussle.client import Unreachable
from tussle.protocol import proxies

LOGIN = "Basic " + b64encode(b"me:hunter@2").decode()


class Answering(BaseHTTPRequestHandler):
    """It is a healthy service, and also a proxy that tunnels to loopback."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.seen.append(self)
        body = gzip.compress(b'{"status": "ok"}')
        self.send_response(200)
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(body))
        self.send_header("Set-Cookie", "who=first")
        self.end_headers()
        self.wfile.write(body)

    def do_DELETE(self):
        self.server.seen.append(self)
        self.close_connection = True

    def do_CONNECT(self):
        self.server.seen.append(self)
        self.close_connection = True
        if self.headers["Proxy-Authorization"] != LOGIN:
            return self.send_error(407)
        self.send_response(200)
        self.end_headers()
        with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as far:
            threading.Thread(target=relay, args=(far, self.connection), daemon=True).start()
            return relay(self.connection, far)

    def log_message(self, *_):
        pass


def relay(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def answering(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Answering) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.seen = []
        server.url = f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT"):
            monkeypatch.delenv(name)


@pytest.fixture
def plain():
    with answering() as server:
        yield server


@pytest.fixture
def secure(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [*request.split(), *names.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with answering(tls) as server:
        server.certificate = str(certificate)
        yield server


@pytest.fixture
def use_proxy(monkeypatch):
    monkeypatch.setattr(proxies, "is_loopback", lambda host: False)
    return lambda variable, url, password="hunter%402": monkeypatch.setenv(
        variable, url.replace("://", f"://me:{password}@")
    )


def test_a_certificate_that_is_not_trusted_gets_no_request(connect, secure):
    with pytest.raises(Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
        connect(secure.url, "key", retry_seconds=0).check_health()
    assert secure.seen == []


@pytest.mark.filterwarnings("ignore:Unverified HTTPS")
def test_a_certificate_is_trusted_as_the_caller_says(connect, secure, monkeypatch):
    own = ssl.create_default_context(cafile=secure.certificate)
    assert connect(secure.url, verify=own).check_health() == "ok"
    assert connect(secure.url, verify=False).check_health() == "ok"
    with pytest.raises(errors.Invalid, match="cafile"):
        connect(secure.url, verify=secure.certificate)
    monkeypatch.setenv("SSL_CERT_FILE", secure.certificate)
    assert connect(secure.url).check_health() == "ok"


def test_a_trusted_certificate_must_have_the_hosts_name(connect, secure, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", secure.certificate)
    with pytest.raises(Unreachable, match="localhost"):
        connect(secure.url.replace("127.0.0.1", "localhost"), retry_seconds=0).check_health()
    assert secure.seen == []


def test_a_plain_request_goes_to_the_proxy_with_its_whole_url(connect, plain, use_proxy):
    use_proxy("HTTP_PROXY", plain.url)
    with answering() as far:
        assert connect(far.url).check_health() == "ok"
    [seen] = plain.seen
    assert (seen.path, seen.headers["Proxy-Authorization"]) == (f"{far.url}/healthz", LOGIN)


def test_in_a_tunnel_each_side_gets_only_its_own_secret(connect, plain, secure, use_proxy):
    use_proxy("HTTPS_PROXY", plain.url)
    own = ssl.create_default_context(cafile=secure.certificate)
    assert connect(secure.url, "key", verify=own).check_health() == "ok"
    secrets = [
        (seen.headers["Proxy-Authorization"], seen.headers["Authorization"])
        for seen in plain.seen + secure.seen
    ]
    assert secrets == [(LOGIN, None), (None, "Bearer key")]


def test_a_proxys_refusal_does_not_show_its_password(connect, plain, secure, use_proxy):
    use_proxy("HTTPS_PROXY", plain.url, "hunter3")
    with pytest.raises(Unreachable, match="407") as caught:
        connect(secure.url, retry_seconds=0).check_health()
    assert "hunter3" not in f"{caught.value} {caught.value.__cause__}"


def test_a_proxy_that_cannot_be_used_is_named(connect, plain, use_proxy):
    use_proxy("HTTP_PROXY", plain.url.replace("http", "socks5"))
    with pytest.raises(errors.Invalid, match="HTTP_PROXY"):
        connect(plain.url)


def test_a_connection_is_used_again_and_carries_no_cookie(connect, plain):
    client = connect(plain.url.replace("127.0.0.1", "localhost"), "ключ")
    assert [client.check_health(), client.check_health()] == ["ok", "ok"]
    first, second = plain.seen
    assert first is second and second.headers["Cookie"] is None
    assert second.headers["Authorization"].encode("latin-1").decode() == "Bearer ключ"


def test_the_library_sends_nothing_again_by_itself(connect, plain):
    client = connect(plain.url, retry_seconds=0)
    client.check_health()
    with pytest.raises(Unreachable):
        client.delete_group("scores")
    assert len(plain.seen) == 2


def test_a_fights_handle_asks_for_no_state(client, proxy, name):
    client.start_fight(name, duel()).send(PASS)
    assert "state" in client.send_command(name, PASS)
    assert [seen.headers["Prefer"] for seen in proxy.seen] == [*["return=minimal"] * 2, None]
