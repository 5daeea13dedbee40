import pytest

from tests.subject.making import Repository


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "project").mkdir()
    return Repository(tmp_path / "project")
