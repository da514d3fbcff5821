"""Tells what each line is by its label or its look, whatever the language of the cards."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice, pairwise

from fcsolve.formats.spellings import count_cards, is_suit_name
from fcsolve.game.errors import InputError

MAX_LINES = 5000
MAX_LINE_LENGTH = 10_000

_MOST_BLANKS = 30  # in a row; enough for 13 empty columns, double spaced
_LETTERS = "abcdefghijklm"

Ruler = dict[tuple[int, int], int]


class Kind(Enum):
    BLANK = auto()
    PLAIN = auto()
    RULER = auto()  # column numbers, or a dash for each column
    CELLS = auto()
    FOUNDATIONS = auto()
    HEADING = auto()  # "Tableau:"


@dataclass(frozen=True)
class TextLine:
    """`text` has spaces in place of the label, which ends at `margin`, so that cards stay where they stood.

    `number` is None for a line that was made from JSON. `label` is the label's word, and `index` its number.
    """

    number: int | None
    text: str
    kind: Kind = Kind.PLAIN
    label: str | None = None
    index: int | None = None
    margin: int = 0

    def labelled(self, end: int) -> "TextLine":
        """This line with its first `end` characters, and the field separator after them, taken as its label."""
        label = self.text[:end].lower()
        numbers = re.findall(r"[0-9]+", label)
        index = int(numbers[0]) if len(numbers) == 1 and len(numbers[0]) <= 2 else None
        word = "".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\(.*\)", "", label)))
        if not numbers and (lettered := re.fullmatch(f"({COLUMN_WORDS}|)([a-m])", word)):
            word, index = lettered[1], _LETTERS.index(lettered[2]) + 1
        if separator := _SEPARATOR_AFTER_LABEL.match(self.text, end):
            end = separator.end()
        margin = len(self.text[:end].expandtabs())
        return replace(self, text=" " * margin + self.text[end:], label=word, index=index, margin=margin)


COLUMN_WORDS = (
    "columns?|cols?|cascades?|stacks?|piles?|tableau(?:[ _]?piles?)?|spalten?|stapel|kolonner?|kol|bunker?|søyler?"
)
ROW_WORDS = "rows?|lines?|reihen?|zeilen?|rad(?:er)?|rekker?|linjer?"
CELL_WORDS = (
    "(?:free|open)[ _-]?cells?|cells?|fc|free|reserves?|(?:freie )?(?:zellen?|felder)|freizellen|freifelder"
    "|freie plätze|(?:fri|frie |ledige )?celler?|(?:open|temp|o[1-9])(?= ?:)"
)
FOUNDATION_WORDS = (
    "foundations?(?: piles)?|founds|home[ _-]?cells?|homes?|ablagen?|(?:ablage|ziel|grund)stapel|zielfelder"
    "|fundament(?:er?)?|grunnbunker|hjem|mål|aces|(?:goals?|out|f[1-4])(?= ?:)"
)

_AREA = re.compile(
    rf"\b(?:(?P<foundations>{FOUNDATION_WORDS})|(?P<cells>{CELL_WORDS}))(?![^\W\d])"
    r"(?: ?(?:[a-j](?:-[a-j])?|[0-9]{1,2}|\([^()]{1,20}\))(?= ?:))?[\"'*]*(?: ?[:=])?",
    re.IGNORECASE,
)
_INDENTED_AREA = re.compile(rf"^( {{1,40}})(?:{FOUNDATION_WORDS}|{CELL_WORDS})\b", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(rf"\W*(?:{COLUMN_WORDS}|{ROW_WORDS}|board|table)\W*", re.IGNORECASE)
_LABEL = re.compile(
    rf"\W{{0,40}}(?:{COLUMN_WORDS}|{ROW_WORDS})[ _.#\[]*[0-9]{{1,2}}\b[\"'*\]]*(?: ?[:.)=])?"
    r"|[^:=]{0,40}(?::|=)(?![^:=]*[:=][^:=]*[:=])"
    r"|\s*(?:[#(\[]?[0-9]{1,2}[.)\]]|[a-z]\))(?=\s|$)",
    re.IGNORECASE,
)
_INLINE_LABEL = re.compile(rf"(?<![^\s,;])(?:(?:{COLUMN_WORDS}|{ROW_WORDS}) ?)?[0-9]{{1,2}}:", re.IGNORECASE)
_SEPARATOR_AFTER_LABEL = re.compile(r"[\"'* ]*[,;|\t]")
_LIKE_CARD = re.compile(r"\b(?:[2-9TJQKA]|10)[CDHS]\b(?<!\bas)|[♣♦♥♠]", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9,;\t]| *\|)|//|<-|←).*")
_HEIGHTS = re.compile(r"(?<!\S)(?:[CDHS♣♦♥♠][-:](?:1?\w)(?: +|$)){4}", re.IGNORECASE)  # as in H-5 C-0 D-2 S-A
_FC_SOLVE_OPENING, _FC_SOLVE_END_OF_STEP = "-=" * 11 + "-", "=" * 20
_BLANK = re.compile(r"[\s,;|\"]*")
_FRAME = re.compile(r"[\s|+:]*[-=_~*]{3}[-=_~*\s|+:]*|\s*(?:```|~~~).{0,20}")
_DASHES = re.compile(r"\s*[-=]{2,}(?: +[-=]{2,})+\s*")
_OPEN_ROW = re.compile(r"^ *+[^\s|+:-][^|:\n]*+(?:\|[^|\n]*+){3}", re.MULTILINE)
_FIELD = re.compile(r"[^\W_]+")
_NUMBERED_FIELD = re.compile(r"(?<![^\W_])([^\W\d_]*+)[ _.#]{0,3}([0-9]++)\b")


def without_margin(text: str) -> str:
    """Take off a table's left bar, and the indentation of the cells or foundations, lest either pass for a gap."""
    if not _OPEN_ROW.search(text):
        text = re.sub(r"^([ \t]*+)\|", r"\1 ", text, flags=re.MULTILINE)
    label = _INDENTED_AREA.search(text)
    if not label or re.search(rf"^ {{0,{len(label[1]) - 1}}}\S", text[label.start() :], re.MULTILINE):
        return text
    return re.sub(rf"^{label[1]}", "", text, flags=re.MULTILINE)


def split_lines(texts: Iterable[tuple[int | None, str]]) -> list[TextLine]:
    """One more line than `MAX_LINES` at most, so that a long solution after the board costs nothing."""
    return list(islice(_lines(texts), MAX_LINES + 1))


def ruler_marks(line: TextLine) -> Ruler:
    """Where each column's number, letter or dash starts and ends, and which column it names, from 0."""
    text = line.text.expandtabs().lower()
    if marks := list(re.finditer(r"[0-9]+", text)):
        numbers = _column_numbers([mark[0] for mark in marks])
    elif marks := list(re.finditer(r"\b[a-m]\b", text)):
        numbers = [_LETTERS.index(mark[0]) for mark in marks]
    else:
        numbers = list(range(len(marks := list(re.finditer(r"[-=]+", text)))))
    return {mark.span(): number for mark, number in zip(marks, numbers, strict=True)}


def _column_numbers(texts: list[str]) -> list[int]:
    numbers = [10 if text == "0" and before == "9" else int(text) for before, text in pairwise(["", *texts])]
    return [number - min(*numbers, 1) for number in numbers]


def names_pile(line: TextLine) -> bool:
    return bool(re.fullmatch(f"{COLUMN_WORDS}|{ROW_WORDS}|", line.label or ""))


def names_area(text: str) -> bool:
    """Whether the text starts with a label of the cells or the foundations."""
    if not (area := _AREA.search(text)):
        return False
    is_name_of_game = area[0].lower().strip("*") in ("freecell", "free cell") and not _LIKE_CARD.search(text)
    return not is_name_of_game and not _FIELD.search(text, 0, area.start())


def _lines(texts: Iterable[tuple[int | None, str]]) -> Iterator[TextLine]:
    blanks, is_solution = 0, False
    for number, whole in texts:
        text = whole.rstrip(" ")
        if len(text) > MAX_LINE_LENGTH and len(text := _COMMENT.sub("#", text).rstrip(" \t,;")) > MAX_LINE_LENGTH:
            raise InputError(f"line {number or 1} is longer than the limit of {MAX_LINE_LENGTH:,} characters")
        is_solution = is_solution or text.strip() == _FC_SOLVE_OPENING
        if is_solution and text.strip() == _FC_SOLVE_END_OF_STEP:
            return
        if _BLANK.fullmatch(text):
            blanks += 1
            if blanks <= _MOST_BLANKS:
                yield TextLine(number, "", Kind.BLANK)
        elif text := _COMMENT.sub("", text).rstrip(" "):
            blanks = 0
            for piece in _labelled_pieces(text):
                yield from _parts(TextLine(number, piece))


def _labelled_pieces(text: str) -> list[str]:
    """Undo the joining of "Column 1: ... Column 2: ..." into one line."""
    starts = [label.start() for label in _INLINE_LABEL.finditer(text)]
    if len(starts) < 4 or not _LIKE_CARD.search(text) or _AREA.search(text):
        return [text]
    return [text[start:end] for start, end in pairwise([0, *starts[1:], len(text)])]


def _parts(line: TextLine) -> Iterator[TextLine]:
    """Usually the line itself, but the cells and the foundations may share one."""
    if _HEADING.fullmatch(line.text):
        yield replace(line.labelled(len(line.text)), kind=Kind.HEADING)
    elif names_area(line.text):
        yield from _areas(line)
    elif _DASHES.fullmatch(line.text) or is_numbering(line.text):
        yield replace(line, kind=Kind.RULER)
    elif _FRAME.fullmatch(line.text):
        return
    elif (marks := _HEIGHTS.search(line.text)) and _is_top_row(rest := line.text.replace(marks[0], ""), marks[0]):
        yield replace(line, text=rest, kind=Kind.CELLS)
        yield replace(line, text=marks[0], kind=Kind.FOUNDATIONS)
    elif (suit := re.match(r"\W*?(\w+|[♣♦♥♠]) ?:", line.text)) and is_suit_name(suit[1]):
        yield replace(line, kind=Kind.FOUNDATIONS)  # "Hearts: 5"
    elif (label := _LABEL.match(line.text)) and not _LIKE_CARD.search(label[0]):
        yield line.labelled(label.end())
    else:
        yield line


def _is_top_row(rest: str, heights: str) -> bool:
    """Whether "H-5 C-0 D-2 S-A" are foundations, rather than some of a line of cards written so."""
    return not re.search(r"\w-\w|[♣♦♥♠]-|:", rest) and len({height[0] for height in heights.split()}) == 4


def _areas(line: TextLine) -> Iterator[TextLine]:
    labels = list(islice(_AREA.finditer(line.text), 30))
    # "free" also marks a free cell.
    labels = [label for label in labels if label is labels[0] or label[0].lower() != "free"]
    starts = [label.start() for label in labels] + [len(line.text)]
    for label, (start, end) in zip(labels, pairwise(starts), strict=True):
        part = replace(line, text=" " * start + line.text[start:end], kind=Kind[str(label.lastgroup).upper()])
        yield part.labelled(label.end())


def is_numbering(text: str) -> bool:
    """Whether the line is "1 2 3 4 ...", "Column 1,Column 2,..." or "A B C D ...", in any order, among other heads."""
    if len(text) > 400 or _LIKE_CARD.search(text.rstrip("♣♦♥♠ ")):
        return False
    text, named = re.subn(rf"\b(?:{COLUMN_WORDS})(?![^\W\d_])|(?<=\d)(?:st|nd|rd|th)\b", " ", text.lower())
    letters = "".join(field if len(field) == 1 else "?" for field in _FIELD.findall(text)).strip("?")
    if len(letters) >= 4 and _LETTERS.startswith("".join(sorted(letters))):
        return not count_cards(text)
    fields = list(islice(_NUMBERED_FIELD.finditer(text), 2 * len(_LETTERS)))
    word = fields[-1][1] if fields else ""
    # A few of C1 C2 C3 may be clubs.
    if len(fields) < (7 if 0 < len(word) < 3 else 4) or is_suit_name(word) or any(f[1] != word for f in fields[1:]):
        return False
    numbers = sorted(_column_numbers([field[2] for field in fields]))
    may_skip = named >= len(numbers) == len(set(numbers)) and numbers[-1] < len(_LETTERS)
    between = _NUMBERED_FIELD.sub("", text[fields[0].start() : fields[-1].end()])
    return (may_skip or numbers == list(range(len(numbers)))) and not re.search(r"[^\W_]|[♣♦♥♠]", between)
