"""Proxies and certificates. Every connection here is to loopback."""

import io
import os
import ssl
from datetime import UTC, datetime
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from bot.commands.doctor import doctor
from bot.settings import Settings
from tests.conftest import CLOSED_PORT
from tests.providers.asking import GOOD, ask_over, in_turn
from tests.servers.models import ModelServer


@pytest.fixture(autouse=True)
def setting(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)

    def set_all(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_all


@pytest.mark.parametrize(
    ("entries", "direct"),
    [
        ("*", True),
        ("example.com, 127.0.0.1", True),
        ("127.0.0.1:{port}", True),
        ("127.0.0.1:1", False),
        ("127.0.0.0/8", True),
        ("127.1.0.0/16", False),
        ("fd00::/8,[::1],::1,<local>,:::,a b", False),
    ],
)
def test_what_no_proxy_covers(setting, entries, direct):
    with ModelServer(in_turn(GOOD)) as server:
        setting(ALL_PROXY=CLOSED_PORT, NO_PROXY=entries.format(port=server.url.rpartition(":")[2]))
        assert bool(ask_over(server, "openrouter").reply) is direct


def test_a_request_goes_past_or_through_the_proxy(setting):
    with ModelServer(in_turn(GOOD)) as server:
        setting(ALL_PROXY="socks5://127.0.0.1:9", NO_PROXY="[::1],fd00::/8,127.0.0.0/8")
        assert ask_over(server, "openrouter").reply
        setting(http_proxy=server.url, NO_PROXY="[::1],fd00::/8")
        assert ask_over(server, "compatible", base_url=CLOSED_PORT).reply
    assert server.requests[1].path == f"{CLOSED_PORT}/v1/chat/completions"


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"HTTP_PROXY": "ftp://me:hunter2@127.0.0.1:9"}, "HTTP_PROXY is not a usable"),
        ({"HTTP_PROXY": "http://127.0.0.1:port"}, "HTTP_PROXY is not a usable"),
        ({"SSL_CERT_FILE": "/no/such.pem"}, "SSL_CERT_FILE names /no/such.pem"),
        ({"SSL_CERT_FILE": __file__}, "cannot be read as certificates"),
        ({"SSL_CERT_DIR": "/no/such"}, "SSL_CERT_DIR names /no/such"),
    ],
)
def test_a_setting_that_cuts_every_seat_off_is_named(setting, variables, words):
    setting(**variables)
    out = io.StringIO()
    with ModelServer(in_turn(GOOD)) as server:
        seat = ask_over(server, "openrouter").seat
        assert doctor(Settings(), server.environ(), local=None, call=False, out=out) == 3
    assert words in seat.reason and words in out.getvalue()
    assert "hunter2" not in out.getvalue() and "Ways to add seats" not in out.getvalue()
    assert (seat.usage.calls, server.requests) == (1, [])  # a seat that was tried is not "not configured"


def test_a_proxy_that_is_down_is_blamed_and_not_the_address(setting):
    setting(HTTP_PROXY="http://me:hunter2@127.0.0.1:9")
    with ModelServer(in_turn(GOOD)) as server:
        reason = ask_over(server, "openrouter").seat.reason
    assert "Check HTTP_PROXY" in reason and "hunter2" not in reason


def test_a_companys_own_authority_is_named_and_then_trusted(setting, tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    days = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, bundle = serialization.Encoding.PEM, tmp_path / "bundle.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    bundle.write_bytes(certificate.public_bytes(pem) + private)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(bundle)
    with ModelServer(in_turn(GOOD), tls) as server:
        assert "set SSL_CERT_FILE" in ask_over(server, "compatible").seat.reason
        setting(SSL_CERT_FILE=str(bundle))
        assert ask_over(server, "compatible").reply
