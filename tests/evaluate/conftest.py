import pytest

from tests.cast import Cast
from tests.fakes.connector import scripted_models


@pytest.fixture
def models(tmp_path, monkeypatch, request):
    """An empty project, one key, and seats that find nothing until a test gives them claims."""
    (tmp_path / "project" / ".github").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    (tmp_path / "project" / ".github" / "multimind.yml").write_text("panel: current\n")
    monkeypatch.setenv("MULTIMIND_DEBUG", "1")
    with scripted_models(Cast(), monkeypatch, request) as server:
        yield server
