import json

import numpy as np
import pytest
from click.testing import CliRunner

from fcsolve.engine.decide.batch import SOLVABLE, UNSOLVABLE
from scripts import cells_and_columns, freecell_against_bakers
from scripts.surveys import published
from scripts.surveys.published_lists import compare_with_lists
from scripts.surveys.study import Study
from tests.support.outside import shared


def run(script, tmp_path, options):
    folders = ["--out", tmp_path / "out", "--work", tmp_path / "work", "--lists", shared("truth")]
    outcome = CliRunner().invoke(script.main, [*options.split(), *map(str, folders)], catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return (tmp_path / "out/README.md").read_text()


def test_freecell_against_bakers(tmp_path):
    readme = run(freecell_against_bakers, tmp_path, "--deals 1000 --relative-deals 20 --cost-sample 20")
    assert "| fcsolve | 1,000 | 766 | 76.600% |" in readme
    assert "This run does not settle it" in readme
    assert "| 4 | Pringle and Fish | 1-1,000 | 1,000 | 0 |" in readme


def test_cells_and_columns(tmp_path):
    readme = run(cells_and_columns, tmp_path, "--deals 30 --sample 3 --max-states 2000")
    assert "| 1 | Pringle (fewest cells) | 1-30 | 30 | 0 |" in readme
    assert published.BRYAN_NOTICE in readme


def test_each_difference_from_a_list_is_explained_or_counted(tmp_path):
    (tmp_path / "freecell-min-cells-32000.txt").write_text("1 2\n2 2\n")
    (tmp_path / "freecell-4cells-impossible.txt").write_text("3\n999\n")
    (tmp_path / "undecided.tsv").write_text("cells\tdeal\n4\t4\n3\t6\n")
    ours = np.array([SOLVABLE, SOLVABLE, SOLVABLE, UNSOLVABLE, UNSOLVABLE, SOLVABLE], np.uint8)
    text, unexplained = compare_with_lists(tmp_path, {4: lambda: ours}, tmp_path)
    assert "| 1-6 | 3 | 3 |" in text
    assert "Deal 3 with 4 cells: the list has it unsolvable; [this replayed win]" in text
    assert json.loads((tmp_path / "win-3-4-cells.json").read_text())["moves"]
    assert "Deal 4 with 4 cells: the list leaves it open; it is unsolvable" in text
    assert "Deal 5 with 4 cells: the list has it solvable, and we have it unsolvable. **This is not" in text
    assert unexplained == 1


@pytest.mark.parametrize(("lost", "unexplained"), [([2, 3], 0), ([2], 0), ([1, 2, 3], 1)])
def test_two_cell_totals_may_differ_only_by_the_open_deal(tmp_path, monkeypatch, lost, unexplained):
    monkeypatch.setattr(published, "TWO_CELL_TOTALS", {range(1, 5): published.Count(2, 1, 1)})
    (tmp_path / "undecided.tsv").write_text("cells\tdeal\n2\t3\n")
    ours = np.array([UNSOLVABLE if deal in lost else SOLVABLE for deal in range(1, 5)], np.uint8)
    findings = cells_and_columns.compare_two_cell_totals(Study(tmp_path, tmp_path, tmp_path, 1), ours)
    assert findings.unexplained == unexplained
    assert "Fish left deal 3 open" in findings.text
