import pytest

from tests.shop import BAD_ORDERS, injection
from tests.world import open_world


@pytest.fixture
def world(tmp_path):
    with open_world(tmp_path) as world:
        yield world


@pytest.fixture
def blocked(world):
    """A pull request that F1 blocks."""
    pull = world.open({"shop/orders.py": BAD_ORDERS}, injection())
    assert world.gate(pull) == "failure", world.opened.log
    return pull
