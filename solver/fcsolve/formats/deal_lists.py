"""Ranges and lists of deal numbers, as people type and save them."""

import csv
import logging
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from operator import itemgetter
from typing import TypeAlias

from fcsolve.formats.files import MEGABYTE, read_text
from fcsolve.formats.text import clean
from fcsolve.game.deals import LAST_DEAL, check_deal_number
from fcsolve.game.errors import InputError, shown
from fcsolve.saving import FilePath

LONGEST_LIST = 5_000_000
LARGEST_FILE = 60 * MEGABYTE
TOO_LONG = f"a list may hold {LONGEST_LIST:,} numbers at most; survey a range instead"

_TOP_LINES = 30
_LONGEST_TITLE = 100_000
_FILLED_LINE = re.compile(r'(?m)^[ \t,;"|:\u00a0-]*+.+')
_PLAIN_LINES_OR_ANOTHER = re.compile(r"((?:[ \t]*+[0-9]++[ \t,;]*+\n){1,1000}+)|.+")
_DASH = re.compile(r"(?:-|–|—|−|\.\.\.?|…|to\b)")
_OTHER_DASHES = ("–", "—", "−", "...", "..", "…", "to", " -", "- ", "-#")
_PIECE = re.compile(r"(?s:.){1,500000}+.{0,1000}+[0-9]*+")  # whole lines, or else whole numbers
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,._'’ \u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*+")
_WHOLE = re.compile(r"\+?([0-9]+)(?:\.0+)?")
_SCIENTIFIC = re.compile(r"([1-9])[.,]([0-9]{1,15})[eE]\+?([0-9]{1,2})")
_LABEL = re.compile(
    r"^[-*•] +|^[0-9]+[.)] +(?=\D{0,20}[0-9])"  # a bullet or an item's number
    r"|^\D*:(?=[^A-Z]*$)"  # "Hard ones:" before bare numbers
    r"|\b(?:deal|game|no|nr|and)s?\b[.:]?|#(?=[0-9])",
    re.IGNORECASE,
)
_DRESSED = re.compile(r"\x1b\[[0-9;]*[mK]|[０-９]+")  # colour codes and wide digits
_COMMENT = re.compile(r"(?:#(?![0-9]|N/[AV]|[A-Z/0]+[!?])|//|```).*")  # #N/A and #REF! are a spreadsheet's errors
_TOTAL = re.compile(
    r"(?i)\W*+(?:(?:total|count|sum|page)\b\D*+[0-9,]+|[0-9,]+ (?:[a-z]+ ){0,3}(?:row|deal|game)s\b)\D*"
)
# A status is words or signs that stand apart from the number. A dash that touches the number is a minus sign.
_HAS_MEANING = r"(?=\D{0,20}?(?:[^\W\d]|[^\0-~\s]|[?!]))"
_STATUS_BEFORE = re.compile(rf"""{_HAS_MEANING}\D{{0,60}}[\s,;:|=>"'\])](?=[0-9])""")
_STATUS_AFTER = re.compile(rf"""(?<=[0-9"'])[\s,;:|=(\[]{_HAS_MEANING}\D*$""")
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t|])"')
_ITEM = re.compile(r'"([^"]*)"|([^ \t;|\[\]"]+)')
_ONLY_NUMBERS = re.compile(r"[0-9 \t,;\[\]]*")
_GROUPED_BY_COMMAS = re.compile(r"(?<![^ \t;\[]),*+[1-9][0-9]{0,2}(?:,[0-9]{3})++,*+(?![^ \t;\]])")
# The likelier name comes first: in a survey's own CSV, "game" holds the rules.
_HEADINGS = [
    re.compile(rf"(?:(?:ms|microsoft|freecell)\W*+)?{name}s?\W*+(?:number|num|no|nr|id)?s?\W*+")
    for name in ("deal", "game", "seed", "number")
]

_FoundLine: TypeAlias = re.Match[str]


def parse_range(text: str, last: int = LAST_DEAL) -> range:
    """FIRST-LAST with both ends included, or one deal."""
    ends = _DASH.split(text)
    if len(ends) > 2 or not all(map(str.strip, ends)):
        raise InputError(f"{shown(text)} is not a deal number or a range such as 1-32000")
    numbers = [_deal_number(end, last) for end in ends]
    if numbers[0] > numbers[-1]:
        raise InputError(f"the range {numbers[0]}-{numbers[-1]} runs backwards")
    return range(numbers[0], numbers[-1] + 1)


def read_deal_list(path: FilePath, last: int = LAST_DEAL) -> "array[int]":
    """The deals of a plain list, or of a table's column headed "deal", in the file's order."""
    reader = _ListReader(read_text(path, LARGEST_FILE), last)
    if not reader.read_table():
        reader.read_list()
    if not reader.deals:
        raise InputError("the list holds no deal numbers")
    if len(reader.deals) > LONGEST_LIST:
        raise InputError(TOO_LONG)
    return reader.deals


def _deal_number(text: str, last: int) -> int:
    digits = text if text.isdecimal() else _digits_of(text.strip().lstrip("#'=").strip("\"'"))
    if len(digits := digits.lstrip("0") or "0") > 20:
        raise InputError(f"deal numbers run from 1 to {last:,}, not {shown(text)}")
    check_deal_number(int(digits), last)
    return int(digits)


def _digits_of(text: str) -> str:
    if scientific := _SCIENTIFIC.fullmatch(text):
        first, rest, power = scientific[1], scientific[2], int(scientific[3])
        if len(rest) < power:
            raise InputError(f"{text} has lost digits; save the column as whole numbers")
        text = f"{first}{rest[:power]}.{rest[power:]:0<4}"
    whole, grouped = _WHOLE.fullmatch(text), _GROUPED.fullmatch(text)
    if grouped and whole and "." in text:
        raise InputError(f"{text} could be deal {whole[1]} or deal {whole[1]}000; write it without the dot")
    if not (whole or grouped):
        raise InputError(f"{shown(text)} is not a deal number")
    return whole[1] if whole else re.sub(r"\D", "", text)


class _ListReader:
    """Lines are met one at a time, and only the first few decide the form, so a long list costs little memory."""

    def __init__(self, text: str, last: int) -> None:
        self.deals = array("q")
        self._text, self._last = text, last
        self._top = list(islice(_FILLED_LINE.finditer(text), _TOP_LINES))
        self._end_of_top = self._top[-1].end() if self._top else len(text)
        self._statuses: dict[str, None] = {}

    def read_table(self) -> bool:
        """Take the deals under a heading in a table of several columns, if there is one near the top."""
        for line, below in pairwise(self._top):
            if len(line[0]) > csv.field_size_limit() or re.search(r"\b[0-9]", line[0]):
                continue
            separator = max("\t;,|", key=line[0].count) if re.search(r"[\t;,|]", line[0]) else " "
            names = _fields(line[0], separator)
            columns = _deal_columns(names)
            if columns and len(names) > 1 and _is_row(below[0], separator, len(names)):
                _refuse_if_long(self._text, line.end(), separator, columns[0])
                self._read_column(line[0], _FILLED_LINE.finditer(self._text, line.end()), separator, columns[0])
                return True
        return False

    def _read_column(self, header: str, lines: Iterator[_FoundLine], separator: str, column: int) -> None:
        width = len(_fields(header, separator))
        for line in lines:
            try:
                row = line[0]
                while _is_unfinished(row):
                    if len(row) > csv.field_size_limit() or not (following := next(lines, None)):
                        raise InputError("a quotation mark is never closed")
                    row += " " + following[0]
                if row == header or _COMMENT.match(row.lstrip()):
                    continue
                fields = _fields(row, separator)
                if len(fields) <= column or (separator != " " and any(fields[width:])):
                    raise InputError(f"it has {len(fields)} fields, and the header has {width}")
                self._add(re.sub(r",00?$", "", fields[column]))  # a spreadsheet's decimal comma
            except (InputError, csv.Error) as error:
                raise _blaming(line, error) from None

    def read_list(self) -> None:
        numbered = [_bare(line[0]) for line in self._top if len(line[0]) < 1000 and re.search("[0-9]", line[0])]
        before = [status[0] for text in numbered if (status := _STATUS_BEFORE.match(text))]
        leading = before if 2 * len(before) > len(numbered) else []
        self._skip_titles(leading)
        _refuse_if_long(self._text, self._top[0].start() if self._top else self._end_of_top)
        widths = Counter[int]()
        for lines in (self._top, self._lines_but_plain_ones(widths)):
            for line in lines:
                try:
                    widths[self._read_line(line[0], bool(leading))] += 1
                except InputError as error:
                    raise _blaming(line, error) from None
            _refuse_unnamed_columns(widths, self.deals)  # after the top too, before another column's value is blamed
        if self._statuses:
            words = ", ".join(map(shown, self._statuses))
            _warn(f"Every deal in the list is surveyed, whatever stands beside it ({words}).")

    def _lines_but_plain_ones(self, widths: Counter[int]) -> Iterator[_FoundLine]:
        """The lines below the top. Those with one bare number are taken here, many at a time."""
        for lines in _PLAIN_LINES_OR_ANOTHER.finditer(self._text, self._end_of_top):
            if lines[1] and self._add_plain_numbers(lines[1]):
                widths[1] += lines[1].count("\n")
            else:
                yield from _FILLED_LINE.finditer(self._text, *lines.span())

    def _skip_titles(self, statuses: list[str]) -> None:
        """A title may end in a number, so it must not pass for a row with one of the `statuses` before its deal."""
        titles = []
        while self._top and len(self._top[0][0]) < _LONGEST_TITLE and not _ONLY_NUMBERS.fullmatch(self._top[0][0]):
            if _deal_columns([self._top[0][0]]):
                del self._top[0]
                break
            text = _bare(self._top[0][0])
            status = found[0] if (found := _STATUS_BEFORE.match(text)) else ""
            is_brief = len(re.findall(r"\w+", status)) < 3 and _gap(status) in map(_gap, statuses[1:] or statuses)
            is_row = (status in statuses and is_brief) or text.startswith(tuple(statuses[1:]))
            if is_row or (text and not re.match(r"\W*[^\W\d]", text)):
                break
            titles += [_line_number(self._top[0])] * bool(text)
            del self._top[0]
        if len(titles) > 1:
            _warn(f"Lines {titles[0]} to {titles[-1]} of the list are taken for a title.")
        elif titles:
            _warn(f"Line {titles[0]} of the list is taken for a title.")

    def _read_line(self, text: str, has_status_before: bool) -> int:
        """Take its deals, and say how many numbers and ranges it holds."""
        is_plain = _ONLY_NUMBERS.fullmatch(text)
        if not is_plain and _TOTAL.fullmatch(text):
            raise InputError(f"{shown(text)} looks like a count, not a deal; delete the line, or start it with '# '")
        text, statuses = text.strip() if is_plain else _bare(text), []
        if not is_plain and has_status_before and (status := _STATUS_BEFORE.match(text)):
            text, statuses = text[status.end() :], [status[0]]
        if not is_plain and (status := _STATUS_AFTER.search(text, len(text) - 1000)):
            text, statuses = text[: status.start()], [*statuses, status[0]]
        if " " in text and _GROUPED.fullmatch(text) and (self.deals or self._top[1:]):
            raise _one_or_several(text)
        count = len(self.deals)
        if is_plain and not _GROUPED_BY_COMMAS.search(text) and self._add_plain_numbers(text):
            return len(self.deals) - count
        items = 0
        for item in _items(text):
            self._add(item)
            items += 1
        if statuses and items > 1 and has_status_before:
            raise InputError("it holds a status and several numbers; add a header that names a column 'deal'")
        if len(self._statuses) < 5:
            self._statuses |= dict.fromkeys(status.strip(" \t,;:|=>\"'()[]{}-–—") for status in statuses)
        return items

    def _add_plain_numbers(self, text: str) -> bool:
        """The quick way through many numbers. False if a number is no deal's, for the slow way to name it."""
        try:
            numbers = array("q", map(int, map(itemgetter(0), re.finditer("[0-9]+", text))))
        except (ValueError, OverflowError):
            return False
        if is_sound := 0 not in numbers and max(numbers, default=1) <= self._last:
            self.deals += numbers
        return is_sound

    def _add(self, item: str) -> None:
        span = parse_range(item, self._last)
        if len(self.deals) + len(span) > LONGEST_LIST:
            raise InputError(TOO_LONG)
        self.deals.extend(span)


def _refuse_if_long(text: str, start: int, separator: str = "", column: int = 0) -> None:
    """Count the deals of a list, or of a table's column, far faster than they can be read."""
    gap = re.escape(separator)
    fields = re.compile(rf'(?m)^ *+(?:(?:"[^"\n]*+")?+[^{gap}\n]*+{gap} *+){{{column}}}([^{gap}\n]*+)')
    count = 0
    for piece in map(itemgetter(0), _PIECE.finditer(text, start)):
        piece = _COMMENT.sub("", piece) if any(mark in piece for mark in "#/`") else piece
        for dash in _OTHER_DASHES:
            piece = piece.replace(dash, "-")
        count += _count_items(piece, b"\n" if separator else b"\n \t,;|")
        if "-" in piece:
            count += _count_within_ranges("\n".join(fields.findall(piece)) if separator else piece)
        if count > LONGEST_LIST:
            raise InputError(TOO_LONG)


def _count_items(text: str, between: bytes) -> int:
    """The parts of the text that hold a digit."""
    marks = bytes.maketrans(b"0123456789" + between, b"0" * 10 + b" " * len(between))
    others = bytes(set(range(256)) - {*b"0123456789", *between})
    return f"{text}\n".encode().translate(marks, others).count(b"0 ")


def _count_within_ranges(text: str) -> int:
    """The deals that the ranges hold after their first."""
    import numpy as np

    codes = np.frombuffer(f" {text} ".encode(), np.uint8)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    starts, ends = (np.flatnonzero(is_digit[1:] != is_digit[:-1]) + 1).reshape(-1, 2).T
    numbers, lengths = np.zeros(len(starts), np.uint64), ends - starts
    for place in range(min(lengths.max(initial=0), 19)):
        numbers = np.where(place < lengths, 10 * numbers + (codes.take(starts + place, mode="clip") & 15), numbers)
    joints = np.where(starts[1:] == ends[:-1] + 1, codes[ends[:-1]], 0)
    is_range = (joints == ord("-")) & (numbers[:-1] < numbers[1:]) & (lengths[1:] < 20)
    is_range[1:] &= ~np.isin(joints[:-1], list(b",._' ")) | (lengths[1:-1] != 3)  # not the end of 999,101-999,102
    return int(np.diff(numbers)[is_range].sum(dtype=float))


def _bare(text: str) -> str:
    """Without comment and labels. Cleaning all of it would take a footnote's mark for a digit, and split 146 692."""
    text = _DRESSED.sub(lambda part: clean(part[0]), text)
    return _LABEL.sub(" ", _COMMENT.sub("", text).strip()).strip()


def _gap(status: str) -> str:
    """What separates a status from its number, apart from padding."""
    return status[len(status.rstrip("\t ,;:|=")) :].strip(" ")


def _deal_columns(names: list[str]) -> list[int]:
    """The places of the names that can head deal numbers, the likeliest first."""
    plain = [name.lower().replace("_", " ").strip('#" ') for name in names]
    return [index for heading in _HEADINGS for index, name in enumerate(plain) if heading.fullmatch(name)]


def _is_row(text: str, separator: str, width: int) -> bool:
    """If not, the line above was a title that only looked like a header."""
    has_fields = len(text.split()) == width if separator == " " else separator in text
    return _is_unfinished(text) or (has_fields and bool(re.search("[0-9]", text)))


def _is_unfinished(text: str) -> bool:
    """Whether a quoted field goes on in the next line."""
    return text.count('"') % 2 == 1 and bool(_OPEN_QUOTE.search(text))


def _fields(text: str, separator: str) -> list[str]:
    text = text.strip() if separator == " " else text
    return [field.strip() for field in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]


def _items(text: str) -> Iterator[str]:
    """The numbers and ranges of a line."""
    for item in _ITEM.finditer(re.sub(rf" ?{_DASH.pattern} ?(?=[0-9])", "-", text)):
        quoted, bare = item.groups("")
        bare = bare.strip(",\u00a0").removesuffix(".")
        if "," in bare and any(_GROUPED.fullmatch(end) for end in bare.split("-")):
            raise _one_or_several(bare)
        yield from filter(str.strip, [quoted, *bare.split(",")])


def _refuse_unnamed_columns(widths: Counter[int], deals: "array[int]") -> None:
    """Rows of equal length that do not ascend like a wrapped list may hold more than deals."""
    width, rows = next((pair for pair in widths.items() if pair[0]), (0, 0))
    if width > 1 and rows >= max(2, (widths.total() - widths[0]) / 2) and any(a >= b for a, b in pairwise(deals)):
        raise InputError(
            f"each line holds {width} numbers; put one deal on a line, or add a header that names a column 'deal'"
        )


def _one_or_several(text: str) -> InputError:
    return InputError(f"{shown(text)} could be one number or several; drop the thousands separator, or separate by ';'")


def _blaming(line: _FoundLine, error: Exception) -> InputError:
    return InputError(f"line {_line_number(line)} of the list: {error}")


def _line_number(line: _FoundLine) -> int:
    return line.string.count("\n", 0, line.start()) + 1


def _warn(message: str) -> None:
    logging.getLogger("fcsolve").warning("%s", message)
