"""Ranges and lists of deal numbers, as people type and save them."""

import csv
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from fcsolve.formats.files import MEGABYTE, read_text
from fcsolve.game.deals import LAST_DEAL, check_deal_number
from fcsolve.game.errors import InputError
from fcsolve.saving import FilePath

LONGEST_LIST = 5_000_000
LARGEST_FILE = 60 * MEGABYTE

_TOP_LINES = 30
_DASH = r"(?:-|–|—|−|\.\.\.?|…|to\b)"
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,._'’ \u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*")
_WHOLE = re.compile(r"\+?([0-9]+)(?:\.0+)?")
_SCIENTIFIC = re.compile(r"([1-9])[.,]([0-9]{1,15})[eE]\+?([0-9]{1,2})")
_LABEL = re.compile(
    r"^[-*•] +|^[0-9]+[.)] +(?=\D{0,8}[0-9])"  # a bullet or an item's number
    r"|^\D*:(?=[^A-Z]*$)"  # "Hard ones:" before bare numbers
    r"|\b(?:deal|game|no|nr|and)s?\b[.:]?|#(?=[0-9])",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"(?:#(?![0-9]|N/[AV]|[A-Z/0]+[!?])|//|```).*")  # #N/A and #REF! are a spreadsheet's errors
_REMARK = re.compile(r"(?<=[0-9\"'])(?: *[,;:\t(]| [-–—]) *\"?[^\W\d]\D*$")
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t|])"')
_ITEM = re.compile(r'"([^"]*)"|([^ \t;|\[\]"]+)')
# The likelier name comes first: in a survey's own CSV, "game" holds the rules.
_HEADINGS = [
    re.compile(rf"(?:(?:ms|microsoft|freecell)\W*+)?{name}s?\W*+(?:number|num|no|nr|id)?s?\W*+")
    for name in ("deal", "game", "seed", "number")
]


class _Line(NamedTuple):
    number: int
    text: str


def parse_range(text: str) -> range:
    """FIRST-LAST with both ends included, or one deal."""
    ends = re.split(_DASH, text)
    if len(ends) > 2 or not all(end.strip() for end in ends):
        raise InputError(f"{_quoted(text)} is not a deal number or a range such as 1-32000")
    first, last = _deal_number(ends[0]), _deal_number(ends[-1])
    if first > last:
        raise InputError(f"the range {first}-{last} runs backwards")
    return range(first, last + 1)


def read_deal_list(path: FilePath) -> list[int]:
    """The deals of a plain list, or of a table's column headed "deal", in the file's order."""
    text = read_text(path, LARGEST_FILE)
    lines = [_Line(*line) for line in enumerate(text.split("\n"), 1) if line[1].strip(' \t,;"|-:\u00a0')]
    deals: list[int] = []
    for span in _table_column(lines) or _plain_list(lines):
        if len(deals) + len(span) > LONGEST_LIST:
            raise InputError(f"a list may hold {LONGEST_LIST:,} deals at most; survey a range instead")
        deals += span
    if not deals:
        raise InputError("the list holds no deal numbers")
    return deals


def _deal_number(text: str) -> int:
    text = text.strip().lstrip("#'=").strip("\"'")
    if scientific := _SCIENTIFIC.fullmatch(text):
        first, rest, power = scientific[1], scientific[2], int(scientific[3])
        if len(rest) < power:
            raise InputError(f"{text} has lost digits; save the column as whole numbers")
        text = f"{first}{rest[:power]}.{rest[power:]:0<4}"
    whole, grouped = _WHOLE.fullmatch(text), _GROUPED.fullmatch(text)
    if grouped and whole and "." in text:
        raise InputError(f"{text} could be deal {whole[1]} or deal {whole[1]}000; write it without the dot")
    if not (whole or grouped):
        raise InputError(f"{_quoted(text)} is not a deal number")
    digits = re.sub(r"\D", "", text if grouped or not whole else whole[1]).lstrip("0") or "0"
    if len(digits) > 20:
        raise InputError(f"deal numbers run from 1 to {LAST_DEAL:,}, not {_quoted(text)}")
    check_deal_number(int(digits))
    return int(digits)


def _table_column(lines: list[_Line]) -> Iterator[range] | None:
    """The deals under a heading in a table of several columns, if there is one near the top."""
    for row, (line, below) in enumerate(pairwise(lines[:_TOP_LINES])):
        if len(line.text) > csv.field_size_limit() or re.search(r"\b[0-9]", line.text):
            continue
        separator = max("\t;,|", key=line.text.count) if re.search(r"[\t;,|]", line.text) else " "
        names = _fields(line, separator)
        columns = _deal_columns(names)
        if columns and len(names) > 1 and _is_row(below, separator, len(names)):
            return _column_below(line, lines[row + 1 :], separator, columns[0])
    return None


def _deal_columns(names: list[str]) -> list[int]:
    """The places of the names that can head deal numbers, the likeliest first."""
    plain = [name.lower().replace("_", " ").strip('#" ') for name in names]
    return [index for heading in _HEADINGS for index, name in enumerate(plain) if heading.fullmatch(name)]


def _is_row(line: _Line, separator: str, width: int) -> bool:
    """If not, the line above was a title that only looked like a header."""
    if _is_unfinished(line):
        return True
    has_fields = len(line.text.split()) == width if separator == " " else separator in line.text
    return has_fields and bool(re.search("[0-9]", line.text))


def _is_unfinished(line: _Line) -> bool:
    """Whether a quoted field goes on in the next line."""
    return bool(_OPEN_QUOTE.search(line.text)) and line.text.count('"') % 2 == 1


def _column_below(header: _Line, rows: list[_Line], separator: str, column: int) -> Iterator[range]:
    width = len(_fields(header, separator))
    remaining = iter(rows)
    for row in remaining:
        while _is_unfinished(row):
            if len(row.text) > csv.field_size_limit() or not (following := next(remaining, None)):
                raise InputError(f"line {row.number} of the list: a quotation mark is never closed")
            row = _Line(row.number, f"{row.text} {following.text}")
        if row.text == header.text or _COMMENT.match(row.text.lstrip()):
            continue
        fields = _fields(row, separator)
        with _naming(row):
            if len(fields) <= column or (separator != " " and any(fields[width:])):
                raise InputError(f"it has {len(fields)} fields, and the header has {width}")
            yield parse_range(re.sub(r",00?$", "", fields[column]))  # a spreadsheet's decimal comma


def _fields(line: _Line, separator: str) -> list[str]:
    text = line.text.strip() if separator == " " else line.text
    with _naming(line):
        return [field.strip() for field in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]


def _plain_list(lines: list[_Line]) -> Iterator[range]:
    rows: list[list[range]] = []
    has_heading = False
    for line in lines:
        if not rows and _deal_columns([line.text]):
            has_heading = True
            continue
        text = _LABEL.sub(" ", _COMMENT.sub("", line.text).strip()).strip()
        if not rows and not has_heading and re.match(r"\W*[^\W\d]", text):
            logging.getLogger("fcsolve").warning("Line %d of the list is taken for a title.", line.number)
            continue
        with _naming(line):
            if len(lines) > 1 and " " in text and _GROUPED.fullmatch(text):
                raise _one_or_several(text)
            if spans := list(_spans(_REMARK.sub("", text))):
                rows.append(spans)
        if len(rows) == _TOP_LINES:  # before some other column's value is blamed
            _refuse_unnamed_columns(rows)
    _refuse_unnamed_columns(rows)
    return (span for row in rows for span in row)


def _spans(text: str) -> Iterator[range]:
    for quoted, bare in _ITEM.findall(re.sub(rf" ?{_DASH} ?(?=[0-9])", "-", text)):
        if quoted.strip():
            yield parse_range(quoted)
        bare = bare.strip(",\u00a0").removesuffix(".")
        if "," in bare and any(_GROUPED.fullmatch(end) for end in bare.split("-")):
            raise _one_or_several(bare)
        yield from (parse_range(part) for part in bare.split(",") if part)


def _refuse_unnamed_columns(rows: list[list[range]]) -> None:
    """Rows of equal length that do not ascend like a wrapped list may hold more than deals."""
    width = len(rows[0]) if rows else 0
    if width < 2 or sum(len(row) == width for row in rows) < max(2, len(rows) / 2):
        return
    if any(a[0] >= b[0] for a, b in pairwise(span for row in rows for span in row)):
        raise InputError(
            f"each line holds {width} numbers; put one deal on a line, or add a header that names a column 'deal'"
        )


def _one_or_several(text: str) -> InputError:
    return InputError(
        f"{_quoted(text)} could be one number or several; drop the thousands separator, or separate by ';'"
    )


@contextmanager
def _naming(line: _Line) -> Iterator[None]:
    try:
        yield
    except (InputError, csv.Error) as error:
        raise InputError(f"line {line.number} of the list: {error}") from None


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")
