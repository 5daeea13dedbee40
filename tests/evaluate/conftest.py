import pytest

from tests.cast import Cast
from tests.servers.models import ModelServer


@pytest.fixture
def models(tmp_path, monkeypatch):
    """An empty project, one key, and seats that find nothing until a test gives them claims."""
    (tmp_path / "project" / ".github").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    (tmp_path / "project" / ".github" / "multimind.yml").write_text("panel: current\n")
    with ModelServer(Cast()) as server:
        for name, value in (server.environ() | {"MULTIMIND_DEBUG": "1"}).items():
            monkeypatch.setenv(name, value)
        yield server
