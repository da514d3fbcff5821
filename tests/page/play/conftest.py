import pytest

from tests.page.play.player import Player
from tests.support.browser import DESKTOP


@pytest.fixture
def sit(open_url, server):
    """Opens the analysis board at an address."""
    return lambda address, screen=DESKTOP, **options: Player(open_url(f"{server.url}#{address}", screen, **options))
