import random

import pytest

from fcsolve import InputError
from fcsolve.formats import deal_lists
from fcsolve.formats.deal_lists import parse_range, read_deal_list
from tests.support.outside import shared


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "deals.txt"
    path.write_bytes(text.encode(encoding))
    return list(read_deal_list(path))


@pytest.mark.parametrize("text", ["1-32000", "1..32000", "1 – 32,000", "1-32_000", "#1-#32000", "1 to 32 000"])
def test_ranges_include_both_ends(text):
    assert parse_range(text) == range(1, 32001)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0-5", "from 1 to 8,589,934,591, not 0"),
        ("1-8589934592", "not 8589934592"),
        ("1-" + "9" * 5000, "from 1 to 8,589,934,591"),
        ("9-5", "backwards"),
        ("1-", "not a deal number or a range"),
        ("1-2-3", "not a deal number or a range"),
        ("1.5", "'1.5' is not a deal number"),
        ("1-32.000", "could be deal 32 or deal 32000"),
        ("1-32,00", "'32,00' is not a deal number"),
    ],
)
def test_bad_ranges_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)


@pytest.mark.parametrize(
    "text",
    [
        "617\n11982\n146692\n",
        "617\r\n\r\n 11982 \r\n146692",
        "617, 11982,\n146692.",
        "617,11982,146692",
        "617;11982\t146692",
        "617, 11982 and 146692",
        "[617, 11982, 146692]",
        '["617", "11982", "146692"]',
        "# hard ones, 3 of them\n#617\n#11982  # lost\n#146692\n",
        "Hard deals\n\nDeal 617\nGame #11982\nNo. 146692\n",
        "Hard deals: 617, 11982, 146692\n",
        "FreeCell, unsolvable: 617, 11982,\n  146692\n",
        "1. 617\n2. 11982\n3. 146692\n",
        "- 617\n- 11982\n- 146692\n",
        "617 - hard\n11982 (lost)\n146692,unsolvable\n",
        "deal\n617.0\n11982.0\n146692.0\n",
        'deal\n"617"\n"11,982"\n"146,692"\n',
        "617\n11.982\n146\u00a0692\n",
        "```\n6.17E+02\n1.1982e4\n1.466920E+05\n```\n",
        'note,deal\n"two\nlines, 5",617\n5" nail,11982\nc,146692\n',
        "S\t６１７\n\x1b[01;31mInt\x1b[m\x1b[K\t11982\nS\t146692\n",
        "617,,\n11982,,\n,,\n146692,,\n",
        "deal,game,cells,verdict,states\n617,freecell,4,solvable,50\n11982,freecell,4,unsolvable,9\n146692,bakers,4,x,1",
        ",deal\n0,617\n1,11982\n2,146692\n",
        "cells\tdeal\tsource\n0\t617\ta b\n2\t11,982\tc\n3\t146 692\td\n",
        'sep=;\nMy deals, 2024;\nNote;Game No.\n"a;b";617\n;11982,00\nc;146692\n',
        "| cells | Deal # |\n|---|---|\n| 4 | 617 |\n| 4 | 11982 |\n| 4 | 146692 |\n",
        "cells   deal\n4        617\n4      11982\n4     146692\n",
    ],
)
def test_lists_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == [617, 11982, 146692]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    assert read(tmp_path, "Spiele für später\r\n5\r\n7–9\r\n", encoding) == [5, 7, 8, 9]


STATUSES = ["S", "Int", "not solved", "✓", "?", "N/A"]


@pytest.mark.parametrize(
    "form",
    ["{s}\t{n}", "{s} {n}", "{s:<12}{n:>8}", "{s},{n}", '"{s}";"{n}"', "{s}: {n}", "{s}={n}", "[{s}] {n}", "{s} - {n}",
     "| {s} | {n} |", "{s} deal #{n}", "{n}\t{s}", "{n} {s}", "{n},{s}", "{n}: {s}", "{n} -> {s}", '{n},"{s}"',
     "Game {n} is {s}.", "{s}\t{n}\tchecked", "{i}. {s} {n}"],
)  # fmt: skip
@pytest.mark.parametrize("title", ["", "Results of the sweep of 2021\n"])
def test_a_status_beside_each_number_is_passed_over_with_one_note(tmp_path, caplog, form, title):
    deals = list(range(8659, 9659, 10))
    lines = [form.format(s=STATUSES[index % len(STATUSES)], n=deal, i=index + 1) for index, deal in enumerate(deals)]
    assert read(tmp_path, title + "\n".join(lines)) == deals
    assert len(caplog.records) <= 1 + bool(title)


def test_the_published_form_of_statuses(caplog):
    deals = read_deal_list(shared("reported/16-deal-list-with-status.txt"))
    assert list(deals) == [8659, 8931, 12023, 18877, 25168, 28911]
    assert "whatever stands beside it ('S', 'Int')" in caplog.text


@pytest.mark.parametrize(
    "text",
    ["S\t617", "Results 2024\nS\t617", "Status\tDeal\nS\t617", "Sweep 2024\nBy Bob 2023\n\n# 4 cells\ndeal\n617"],
)
def test_titles_and_statuses_are_told_apart(tmp_path, text):
    assert read(tmp_path, text) == [617]


@pytest.mark.parametrize("form", ["{}\n", "{}, ", "Int\t{}\n", "{},4\n"])
def test_a_list_that_is_too_long_is_refused_unread(tmp_path, monkeypatch, form):
    monkeypatch.setattr(deal_lists, "LONGEST_LIST", 1000)
    header = "deal,cells\n" if form == "{},4\n" else ""
    assert len(read(tmp_path, header + "".join(map(form.format, range(1, 1001))))) == 1000
    with pytest.raises(InputError, match="at most"):  # Reading would have stopped at deal 0.
        read(tmp_path, header + "".join(map(form.format, range(1001))))


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", "{}-{}\n"),
        ("", "{} – {}, "),
        ("", "#{}..#{};"),
        ("A sweep of the range 1-8589934591\n", "Int\t{} to {}  # of 1-32000, with 4 cells\n"),
        ("day,note,deal\n", '01-12-2024,"1-99, 1-999",{}-{}\n'),
        ("deal;cells\n", '"999,101-999,110";0-4\n'),
    ],
)
def test_the_deals_within_ranges_are_counted_unread_and_no_others(tmp_path, monkeypatch, header, form):
    monkeypatch.setattr(deal_lists, "LONGEST_LIST", 3000)
    ranges = [form.format(first, first + 9) for first in range(10_001, 14_000, 10)]
    assert len(read(tmp_path, header + "".join(ranges[:300]))) == 3000
    if "{}" in form:
        with pytest.raises(InputError, match="at most"):  # Reading would have stopped at deal 0.
            read(tmp_path, header + form.format(0, 0) + "".join(ranges[:300]))


def test_a_title_with_a_number_is_skipped_aloud(tmp_path, caplog):
    assert read(tmp_path, "Hard deals of 2024\n617\n") == [617]
    assert "Line 1 of the list is taken for a title" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no deal numbers"),
        ("deal\n", "no deal numbers"),
        ("1\n2\nthree\n", "line 3 .*'three'"),
        ("1\n-2\n", "line 2 .*'-2'"),
        ("1\n\n0\n", "line 3 .*not 0"),
        ("2024 hard deals\n617\n", "line 1 .*looks like a count"),
        ("8.58993E+09\n", "line 1 .*8.58993E.09 has lost digits"),
        ("deal\nNaN\n617\n", "line 2 .*'NaN'"),
        ("1\n#N/A\n", "line 2 .*'N/A'"),
        ("deal,cells\n#REF!,4\n1,4\n", "line 2 .*'REF!'"),
        ('deal,note\n1,"open\n2,x\n', "line 2 .*never closed"),
        ("617\n11,982\n", "line 2 .*one number or several"),
        ("617\n11 982\n", "line 2 .*one number or several"),
        ("1 2\n2 2\n3 1\n", "each line holds 2 numbers"),
        ("1 2\n2 2\n3\n", "line holds 2 numbers"),
        ("deal,cells\n1,4\n11,982,4\n", "line 3 .*3 fields"),
        ("1-8589934591\n", "at most"),
        ("5\n" * 50 + "8589934592\n6\n", "line 51 .*not 8589934592"),
        ("S,NaN\nInt,617\nS,700\n", "line 1 "),
        ("1, 2, 0, 3", "line 1 .*not 0"),
        ("1, 11,982, 3", "one number or several"),
        ("S 617\nS -2\nS 5\n", "line 2 "),
        ("S\t617\t50\nInt\t700\t900\n", "line 1 .*a status and several numbers"),
        ("S 617\nS 700\nTotal 2\n", "line 3 .*looks like a count"),
        ("617\n700\nTotal: 2\n", "line 3 .*looks like a count"),
        ("617\n700\n(2 rows)\n", "line 3 .*looks like a count"),
        ("617\n700\n800\nSince 2024\n", "line 4 .*'Since'"),
    ],
)
def test_faulty_or_ambiguous_lists_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_any_text_gives_deals_or_a_clear_error(monkeypatch):
    monkeypatch.setattr("fcsolve.formats.deal_lists.read_text", lambda text, limit: text)
    pieces = ["1", "23", "456", "deal", "x", "²", "٣", "\n", "\n", *' ,;\t"#-.[|:(']
    generator, accepted = random.Random(1), 0
    for _ in range(1500):
        try:
            deals = read_deal_list("".join(generator.choices(pieces, k=generator.randint(1, 8))))
        except InputError:
            continue
        assert min(deals) >= 1
        accepted += 1
    assert accepted > 100
