"""The sample behind a difficulty: its file in the cache, its memory, and the early drops of `find`."""

import pytest

from fcsolve import Limits, Rules, deal
from fcsolve.analysis import difficulty, kept_samples
from fcsolve.analysis.difficulty import LEVELS, ordinary_ease, rate_difficulty, rate_if_of_level
from fcsolve.analysis.kept_samples import kept_sample

FIRST, SECOND = ((0.1, 1 / 3), (1.0, 52.0)), ((0.5, 30.0),)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_samples, "cache_directory", lambda: str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize("sample", [FIRST, ()])
def test_a_sample_is_drawn_once_for_each_question(folder, sample):
    assert kept_sample("one", lambda: sample) == kept_sample("one", lambda: SECOND) == sample
    assert kept_sample("two", lambda: SECOND) == SECOND


@pytest.mark.parametrize("name", ["engine/tuned/weights.tsv", "game/deals.py"])
def test_a_change_of_the_code_has_it_drawn_again(folder, tmp_path, monkeypatch, name):
    monkeypatch.setattr(kept_samples, "_PACKAGE", str(tmp_path))
    (source := tmp_path / name).parent.mkdir(parents=True)
    for text, sample in (("1", FIRST), ("2", SECOND)):
        source.write_text(text)
        assert kept_sample("one", lambda sample=sample: sample) == sample


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-16], lambda old: old[:-1] + b"?", lambda old: old * 2]
)
def test_a_damaged_file_is_replaced(folder, damage):
    kept_sample("one", lambda: FIRST)
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert kept_sample("one", lambda: SECOND) == kept_sample("one", lambda: FIRST) == SECOND


def test_a_folder_that_cannot_be_written_costs_only_time(folder):
    folder.write_text("a file")
    assert (kept_sample("one", lambda: FIRST), kept_sample("one", lambda: SECOND)) == (FIRST, SECOND)
    assert folder.read_text() == "a file"


def test_the_sample_keeps_to_the_memory_limit_and_is_kept_apart(folder, monkeypatch):
    granted, sweeper = [], difficulty.Sweeper
    monkeypatch.setattr(difficulty, "SAMPLE_SIZE", 5)
    monkeypatch.setattr(difficulty, "_sampled_ease", difficulty._sampled_ease.__wrapped__)
    monkeypatch.setattr(difficulty, "Sweeper", lambda *given: granted.append(given[1].max_memory) or sweeper(*given))
    for rules, memory in ((Rules(), "1M"), (Rules(), "1G"), (Rules(), "2G"), (Rules(cells=3), "1G")):
        rate_difficulty(deal(1, rules), Limits(max_memory=memory))
    assert granted == [2**20, 2**24, 2**24]


@pytest.mark.parametrize("rules", [Rules(), pytest.param(Rules("fan"), marks=pytest.mark.slow)], ids=str)
def test_dropping_deals_early_changes_no_level(rules):
    for board in (deal(number, rules) for number in (24, *range(610, 622))):  # in FreeCell, 24 starts with luck
        rating = rate_difficulty(board)
        expected = [rating if level == rating.level else None for level in LEVELS]
        assert [rate_if_of_level(board, level, ordinary_ease(rules)) for level in LEVELS] == expected
