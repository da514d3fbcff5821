"""Moves in words: ours, fc-solve's, Patsolve's ("JS to temp", "AC out") and people's ("9H on TS")."""

import re
from itertools import islice

from fcsolve.formats.notation.script import (
    ANY_CELL,
    ANY_COLUMN,
    EMPTY_COLUMN,
    UNSAID,
    Row,
    Script,
    Written,
    check_count,
)
from fcsolve.formats.spellings import SPELLINGS, Spelling, with_plain_cards
from fcsolve.game.cards import DECK, Card
from fcsolve.game.errors import InputError
from fcsolve.game.moves import HOME

_LONGEST_SENTENCE = 5_000  # a whole game may stand on one line
_MOST_REMARKS = 200_000  # characters

# Rows are in lower case, so that a card, once rewritten as "TH", is like nothing else.
_CARD = r"[2-9ATJQK][CDHS]"
_ARTICLE = r"(?:(?:the|an?|its|any|another) )?"
_INDEX = r" ?#?\d\d?(?![.):] )"  # not the number of the next move
_HOME = rf"(?:[a-z]+s )?(?:foundations?|home ?cells?|home|goal|ace pile)(?: pile)?(?:{_INDEX})?"
_CELL = rf"(?:(?:empty|open|spare) )?(?:(?:free[ -]?)?cell|temp|reserve|fc|free)(?:{_INDEX}| [a-j](?! \w*cell))?"
_COLUMN = r"(?:(?:empty|open|free|new) )?(?:column|col|pile|stack|cascade|tableau|space)(?: pile)?(?: ?#?\d\d?)?"
_PLACE = rf"(?:{_COLUMN}|{_HOME}|{_CELL})"
_LINK = r"(?: (?:to|on|onto|on to|on top of|over|into|in) | ?(?:[-=]*>|→|-) ?)"
_MOVE = re.compile(
    rf"(?:(?:move |step )?#?\d+[.):]? |[-*•] |and |then )*(?:(?:move|play|put|place|send|park):? )?(?:the )?"
    rf"(?:(?P<cards>{_CARD}(?:[ -]{_CARD}){{0,12}}?)|(?P<size>a|\d\d?) cards?|(?=from |{_PLACE}))"
    rf"(?::? ?(?:from )?{_ARTICLE}(?P<source>{_PLACE}|(?<=from )\w\w?))?"
    rf"(?:{_LINK}{_ARTICLE}(?P<target>{_CARD}|{_PLACE}|empty|\d\d?|[a-h])| (?:out|home|up|off))\b"
    rf"(?: (?:in|on) {_COLUMN})?(?!{_LINK}| from )\.? ?"
)
_GONE_HOME = re.compile(rf"\(home: ((?:{_CARD} ?)+)\)\.? ?")
_ASIDE = re.compile(r" ?\((?!home:)[^()]{0,200}\)")
_FC_SOLVE_MOVE = re.compile(r"move (?:a|\d+) cards? from (?:stack|freecell) \d+ to (?:stack \d|freecell \d|the found)")
_MAY_BE_MOVE = re.compile(r"\b(?:to|on|onto|over|into|in|out|home|up|off)\b|[>→]|\S ?- ?\w|^move |^\d+[.)] ")
_LOOKS_LIKE_MOVE = re.compile(
    rf"^move .*[\dA-Z]|^\d+[.)] |\(home|\b(?:from|to) (?:column|cell|stack|freecell)\b"
    rf"|^\W*(?:{_CARD}(?:{_LINK}| out)|\w+{_LINK}{_CARD}\W*$)"
)
_BARE_MOVES = re.compile(rf"{_CARD} {_CARD}|(?:(?:[1-9a-d][1-9a-dh]|{_CARD}) )*[1-9a-d][1-9a-dh](?: \w\w)*")


def scan_sentences(rows: list[Row]) -> Script | None:
    """None if no row is a move in words. Headings, which end in a colon, and remarks are passed over."""
    rows = [row for row in rows if not row.text.endswith(":")]
    likely = list(islice((row for row in rows if _MAY_BE_MOVE.search(row.text)), 50))
    for spelling in SPELLINGS[:2]:
        if any(_first_move(_plain(row, spelling)) or row.text.startswith("(home:") for row in likely):
            return _scan(rows, spelling)
    return None


def _plain(row: Row, spelling: Spelling) -> str:
    return with_plain_cards(_ASIDE.sub("", row.text[:_LONGEST_SENTENCE]), spelling)


def _first_move(text: str, start: int = 0) -> re.Match[str] | None:
    match = _MOVE.match(text, start)
    return match if match and (match["cards"] or match["source"]) else None


def _scan(rows: list[Row], spelling: Spelling) -> Script:
    # The first entry only collects the cards that go home before any move.
    moves, remarks = [Written("", ())], 0
    for row in rows:
        text, at = _plain(row, spelling), 0
        while match := _first_move(text, at) or _GONE_HOME.match(text, at):
            if match.re is _MOVE:
                moves.append(_written(match))
            else:
                moves[-1] = moves[-1]._replace(then_home=(*moves[-1].then_home, *_cards(match[1]))[: len(DECK) + 1])
            at = match.end()
        if len(row.text) > _LONGEST_SENTENCE or (text[at:] if at else _looks_like_move(text, is_first=len(moves) == 1)):
            raise row.unreadable()
        check_count(len(moves) - 1)
        remarks += 0 if at else len(row.text)
        if remarks > _MOST_REMARKS:
            raise InputError(f"there is too much text between the moves: the limit is {_MOST_REMARKS:,} characters")
    is_from_fc_solve = any(_FC_SOLVE_MOVE.match(row.text) for row in rows)
    return Script(
        "fc-solve's moves" if is_from_fc_solve else "text", tuple(moves[1:]), moves[0].then_home, is_from_fc_solve
    )


def _looks_like_move(text: str, is_first: bool) -> bool:
    """Before the first move, bare cards and numbers may be the board or the deal."""
    return bool(_LOOKS_LIKE_MOVE.search(text) or (not is_first and _BARE_MOVES.fullmatch(text)))


def _written(match: re.Match[str]) -> Written:
    route = _place(match["source"] or UNSAID), _place(match["target"] or HOME)
    size = int(match["size"].replace("a", "1")) if match["size"] else None
    said = match.string[match.start("cards") if match["cards"] else match.start() : match.end()]
    return Written(said.strip(". "), (route,), _cards(match["cards"] or ""), size)


def _cards(words: str) -> tuple[Card, ...]:
    return tuple(re.findall(_CARD, words))


def _place(words: str) -> str:
    if words in (UNSAID, *DECK):
        return words
    if words in ("h", "f") or re.fullmatch(_HOME, words):
        return HOME
    label = found[0] if (found := re.search(r"\d+$|\b[a-j]$", words)) else ""
    if re.fullmatch(_CELL, words):
        return f"#{int(label)}" if label.isdigit() else label or ANY_CELL
    return label or (EMPTY_COLUMN if re.search("empty|open|free|new|space", words) else ANY_COLUMN)
