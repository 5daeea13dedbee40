import gc
import os
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from tests.making import Repository
from tests.shop import BAD_ORDERS, injection
from tests.world import open_world

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1500)
settings.load_profile("seeded")

SERVICES = ("ANTHROPIC", "OPENAI", "GEMINI", "OPENROUTER", "GLM")
CLOSED_PORT = "http://127.0.0.1:9"


def pytest_configure():
    """A background job inherits SIGINT as ignored, and so would each process that a test interrupts."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """A sixth of the suite's time went into searching the imported modules for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Holds each test's home folder. `mktemp` lists all earlier folders, which is slow for thousands."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path_factory, homes):
    """No test sees a real key, login or model program, and every service address is on loopback."""
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME", os.path.expanduser("~/.cache/huggingface")))  # noqa: PTH111
    for name in list(os.environ):
        if name.startswith(
            (*SERVICES, "GOOGLE_", "GITHUB_", "GH_", "INPUT_", "MULTIMIND_", "CLAUDE", "CODEX")
        ):
            monkeypatch.delenv(name)
    for service in SERVICES:
        monkeypatch.setenv(f"{service}_BASE_URL", CLOSED_PORT)
    monkeypatch.setenv("GITHUB_API_URL", CLOSED_PORT)
    monkeypatch.setenv("NO_PROXY", ",".join(filter(None, ["127.0.0.1", os.environ.get("NO_PROXY")])))
    monkeypatch.setenv("HOME", tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("PATH", str(_path_without_model_programs(tmp_path_factory)))


def _path_without_model_programs(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "bin"
    if not folder.exists():
        folder.mkdir()
        for source in filter(os.path.isdir, os.environ["PATH"].split(os.pathsep)):
            for program in os.scandir(source):
                link = folder / program.name
                if program.name not in ("claude", "codex", "gemini") and not link.is_symlink():
                    link.symlink_to(program.path)
    return folder


@pytest.fixture
def world(tmp_path, request):
    with open_world(tmp_path, over_http=bool(request.node.get_closest_marker("journey"))) as world:
        yield world


@pytest.fixture
def blocked(world):
    """A pull request that F1 blocks."""
    pull = world.open({"shop/orders.py": BAD_ORDERS}, injection())
    assert world.gate(pull) == "failure", world.opened.log
    return pull


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "project").mkdir()
    return Repository(tmp_path / "project")
