import pytest

from bot.forge.github.api import Api
from bot.forge.github.forge import GitHubForge
from tests.servers.github import GitHub
from tests.shop import BASE


@pytest.fixture
def github(tmp_path):
    with GitHub(tmp_path / "github", BASE) as github:
        yield github


@pytest.fixture
def waits():
    return []


@pytest.fixture
def repository(github, waits):
    return GitHubForge(Api(github.url, github.token, sleep=waits.append), github.name)
