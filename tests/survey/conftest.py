import pytest

from fcsolve.survey.choosing import sources
from fcsolve.survey.running.workers import perform as real_perform


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_SIZE", 100)


@pytest.fixture
def decided(monkeypatch):
    """The deals that reach the engine, as a list that grows."""
    deals = []

    def perform(task, *room):
        answer = real_perform(task, *room)
        deals.extend(answer.found.deals.tolist())
        return answer

    monkeypatch.setattr("fcsolve.survey.running.workers.perform", perform)
    return deals
