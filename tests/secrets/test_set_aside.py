"""Code searches the files that no seat reads. Keys are made at run time."""

import datetime
import struct

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12

from bot.cli import main
from tests.making import github_token, noise
from tests.shop import BAD_ORDERS, GOOD, overpay, revision

LOCK = "package-lock.json"


def lock(token="", version=1):
    return f'{{\n "version": {version},\n "resolved": "https://{token}@github.com/shop/ui.git"\n}}\n'


def stores():
    """By name: with a private key, and with only a certificate."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=shop")
    day = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, day, day)
    certificate, locked = builder.sign(key, hashes.SHA256()), serialization.BestAvailableEncryption(b"pw")
    public = certificate.public_bytes(serialization.Encoding.DER)
    private = key.private_bytes(serialization.Encoding.DER, serialization.PrivateFormat.PKCS8, locked)
    trusted = struct.pack(">IH1sQH5sI", 2, 1, b"a", 0, 5, b"X.509", len(public)) + public
    own = struct.pack(">IH1sQI", 1, 1, b"b", 0, len(private)) + private + bytes(4)
    java = b"\xfe\xed\xfe\xed\0\0\0\x02\0\0\0"
    return {
        "shop.p12": [pkcs12.serialize_key_and_certificates(b"", key, certificate, None, locked),
                     pkcs12.serialize_key_and_certificates(b"", None, None, [certificate], locked)],
        "shop.jks": [java + b"\x02" + trusted + own + bytes(20), java + b"\x01" + trusted + bytes(20)],
        "shop.der": [private, public],
    }  # fmt: skip


def test_a_token_in_a_lock_file_is_followed_with_no_key_and_no_call(world):
    pull = world.github.open_pull({LOCK: lock(github_token())})
    world.run(pull.event("opened"), keys=False)
    assert world.reason(pull).startswith("Blocked by F1")
    assert github_token() not in world.comment(pull) + world.report(pull)
    for text, gate in [(lock(), "success"), (lock(github_token(), 2), "failure")]:
        world.push(pull, {LOCK: text}, keys=False)
        assert world.gate(pull) == gate
    world.say(pull, "/multimind waive F1 It is revoked.", keys=False)
    assert world.gate(pull) == "success"
    for text, gate in [("\n" + lock(github_token(), 3), "success"), (lock(github_token(2)), "failure")]:
        assert not world.push(pull, {LOCK: text}).calls
        assert world.gate(pull) == gate
    assert [point.id for point in world.state(pull).points if point.status == "open"] == ["F2"]


def test_a_token_beside_debated_code_costs_no_second_debate(world):
    pull = world.open(GOOD)
    bundle = "a();" * 300_000
    for text, gate in [(f'{bundle}b("{github_token()}")', "failure"), (bundle, "success")]:
        assert not world.push(pull, {"app.min.js": text}).calls
        assert world.gate(pull) == gate


def test_a_file_that_comes_with_no_patch_is_compared_with_the_base(world):
    bundle = f'b("{github_token()}");' + "a();" * 300_000
    world.github.commit("main", {"app.min.js": bundle})
    pull = world.open({"app.min.js": bundle + "c();"})
    assert world.gate(pull) == "success"
    world.push(pull, {"app.min.js": bundle + f'c("{github_token(2)}");'})
    assert world.gate(pull) == "failure"


def test_a_key_store_blocks_until_its_key_is_gone(world):
    world.settings("panel: current\nskip: [{paths: ['docs/**']}]\n")
    with_key, without = stores()["shop.p12"]
    pull = world.open({"shop.p12": with_key})
    assert world.gate(pull) == "failure"
    world.push(pull, {"shop.p12": without})
    assert world.gate(pull) == "success"


@pytest.mark.parametrize(
    "path", ["shop.p12", "shop.jks", "shop.der", LOCK, "rows.csv", "app.db", "made/a.py"]
)
def test_the_command_line_blocks_on_a_secret_and_not_on_its_likeness(repo, monkeypatch, path):
    rest = f'\n"integrity": "sha512-{noise(9)}+AIza{noise(72)}=="' * 1500 + "\0" * path.endswith(".db")
    leaking, harmless = stores().get(path) or (github_token() + rest, rest)
    monkeypatch.chdir(repo.folder)
    repo.commit({".gitattributes": "made/** linguist-generated\n"})
    repo.git("tag", "start")
    for content, status in [(harmless, 0), (leaking, 1)]:
        repo.commit({path: content})
        assert main(["review", "start..HEAD", "--out", str(repo.folder.parent / "out")]) == status


def test_a_token_that_was_there_before_changes_no_digest():
    before, after = ({LOCK: lock(github_token(), version)} for version in (1, 2))
    assert revision(after, before).digests == {}
    assert list(revision(after, {}).digests["review"]) == [LOCK]


def test_an_ignored_file_is_searched_but_never_named_to_a_model(world):
    world.settings("panel: current\nignore: ['payroll/**']\n")
    world.cast.claims = [overpay()]
    pull = world.open({"shop/orders.py": BAD_ORDERS, "payroll/a.py": f"bonus('{github_token()}')\n"})
    asked = world.say(pull, "/multimind ask F1 Why?")
    assert "payroll/a.py" in world.comment(pull) and "bonus" not in world.comment(pull) + world.report(pull)
    assert asked.calls and "payroll" not in world.opened.prompts() + asked.prompts()


def test_a_named_job_leaves_what_it_ignores_to_the_other(world):
    world.settings("panel: current\nignore: ['web/**']\n")
    pull = world.github.open_pull({f"web/{LOCK}": lock(github_token())})
    for name, gate in [("api", "success"), ("", "failure")]:
        world.run(pull.event("opened"), name=name)
        assert world.gate(pull, name) == gate
