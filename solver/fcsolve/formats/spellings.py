"""Finds the cards on a line. A spelling is a language and an order: rank first or suit first."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from fcsolve.game.cards import RANKS, SUITS, Card


class Language(NamedTuple):
    """The names of each rank from the ace up, and of each suit in the order of SUITS, with "/" between synonyms."""

    ranks: str
    suits: str
    pictures: str = "A23456789TJ QK"  # Unicode has a row for each suit, with a knight after the jack
    ace: int = 1


_ENGLISH = Language(
    "a/ace two/deuce three four five six seven eight nine t/ten j/jack/knave q/queen k/king",
    "c/club/clubs d/diamond/diamonds h/heart/hearts s/spade/spades",
)
_GERMAN_RANKS = "a/as/ass zwei drei vier fünf sechs sieben acht neun t/z/zehn b/j/bube/bauer d/q/dame k/könig/koenig"
# A lone K is Kreuz to some and Karo to others.
_GERMAN_KREUZ = Language(_GERMAN_RANKS, "k/kr/kreuz/treff ka/karo/caro h/he/herz p/pi/pik")
_GERMAN_KARO = Language(_GERMAN_RANKS, "kr/kreuz/t/treff k/karo/caro h/he/herz p/pi/pik")
_NORWEGIAN = Language(
    "e/a/ess to tre fire fem seks sju/syv åtte ni t/ti kn/j/knekt d/q/dame/dronning k/konge",
    "k/kl/kløver/klover/kloever r/ru/ruter h/hj/hjerter s/sp/spar",
)


class Spelling(NamedTuple):
    language: Language
    first: Literal["rank", "suit", "either"]


USUAL_SPELLING = Spelling(_ENGLISH, "rank")
SPELLINGS = (
    USUAL_SPELLING,
    Spelling(_ENGLISH, "suit"),
    Spelling(_GERMAN_KREUZ, "suit"),
    Spelling(_GERMAN_KREUZ, "rank"),
    Spelling(_NORWEGIAN, "suit"),
    Spelling(_NORWEGIAN, "rank"),
    Spelling(_GERMAN_KARO, "suit"),
    Spelling(_GERMAN_KARO, "rank"),
    Spelling(_ENGLISH, "either"),
    Spelling(Language(_GERMAN_RANKS, _ENGLISH.suits), "rank"),
    # As programs abbreviate: 0 for ten, ranks counted from 0, and 13 pictures in a row.
    Spelling(_ENGLISH._replace(ranks=_ENGLISH.ranks.replace("ten", "ten/0")), "either"),
    Spelling(_ENGLISH._replace(ace=0), "either"),
    Spelling(_ENGLISH._replace(pictures=RANKS), "rank"),
)


class Token(NamedTuple):
    """A card, or (None) a mark for an empty place, and where it stands on its line."""

    card: Card | None
    start: int
    end: int


class Word(NamedTuple):
    """Something on a line that is neither a card nor punctuation."""

    text: str
    start: int


_SYMBOLS = "♣♦♥♠"
_FIRST_PICTURE, _PICTURE = 0x1F0A1, "[\U0001f0a1-\U0001f0de]"
_LETTER = rf"(?:[^\W_]|[{_SYMBOLS}])"
_JOINT = r"(?P<joint> {1,3}|[-_]|\. ?|[ _]?of[ _]?)"
_END_IF_JOINTED = rf"(?(joint)(?!{_LETTER}))"  # or "KA K5" would start with "Ka K"
_HEIGHT_JOINT = r"(?:[ \t\"']*[-:=][ \t\"']*|\. ?| +up to | +to |[ ,;\t]+)?"
_EDGE = r"\s,;|:=\"'`()\[\]{}"
_EMPTY_PLACE = re.compile(
    rf"\[ *\]|\( *\)|(?<![^{_EDGE}])(?:[-_.·•*]+|0+|[-0][cdhs♣♦♥♠]|[cdhs♣♦♥♠]0|x+"
    rf"|empty|free|none|null|nan|n/a|leer|frei|tom|ledig)(?![^{_EDGE}])",
    re.IGNORECASE,
)
_WORD = re.compile(rf"[^{_EDGE}<>*/\\+=.~_·•→!&-]+")
_ASIDE = re.compile(r"\([^()\0]{3,60}\)")


def find_cards(text: str, spelling: Spelling) -> Iterator[Token]:
    run, single = _patterns(spelling)
    for found in run.finditer(text):
        for card in single.finditer(text, found.start(), found.end()):
            if name := _card(card, spelling.language):
                yield Token(name, *card.span())


def count_cards(text: str) -> int:
    return sum(1 for _ in find_cards(text, Spelling(_ENGLISH, "either")))


def rank_named(word: str, spelling: Spelling) -> int:
    """0 if the word is no rank."""
    return RANKS.find(_rank_names(spelling.language).get(word.lower(), "?")) + 1


def with_plain_cards(text: str, spelling: Spelling = USUAL_SPELLING) -> str:
    """The text with each of its cards, such as "10♥" or "ten of hearts", written as "TH"."""
    return _patterns(spelling)[0].sub(lambda run: " ".join(str(t.card) for t in find_cards(run[0], spelling)), text)


def find_rest(text: str, cards: list[Token]) -> tuple[list[Token], list[Word]]:
    """All the tokens of a line, given its cards, and its other words. Remarks in parentheses are passed over."""
    text = _without(text, cards, "\0")
    marks = [Token(None, *mark.span()) for mark in _EMPTY_PLACE.finditer(text)]
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), _without(text, marks, " "))
    words = [Word(word[0], word.start()) for word in _WORD.finditer(_without(text, cards, " "))]
    return sorted(cards + marks, key=lambda token: token.start), words


def find_foundations(text: str, spelling: Spelling) -> tuple[list[Card], list[Word]]:
    """The cards that a line of foundations names, as "H-5", "Hearts: 5" or "5H", and the words left over.

    Such a line need not be spelled like the rest, since "H-5" is usual even beside "5H".
    """
    attempts = []
    for language in dict.fromkeys((spelling.language, _ENGLISH)):
        heights = [Token(_card(found, language), *found.span()) for found in _height_pattern(language).finditer(text)]
        for cards in (heights, list(find_cards(text, Spelling(language, "rank")))):
            words = [word for word in find_rest(text, cards)[1] if word.text.lower() not in _suit_names(language)]
            attempts.append(([token.card for token in cards if token.card], words))
            if not words:
                return attempts[-1]
    return min(attempts, key=lambda attempt: len(attempt[1]))


def is_suit_name(word: str) -> bool:
    """Whether the word is a suit's symbol or full name. A letter or two may be anything."""
    is_telling = len(word) > 2 or word in tuple(_SYMBOLS)
    return is_telling and any(word.lower() in _suit_names(language) for language, _ in SPELLINGS)


def _without(text: str, tokens: list[Token], filler: str) -> str:
    pieces, position = [], 0
    for _, start, end in tokens:
        pieces += [text[position:start], filler * (end - start)]
        position = end
    return "".join(pieces) + text[position:]


def _card(found: re.Match[str], language: Language) -> Card | None:
    if len(found[0]) == 1:
        row, place = divmod(ord(found[0]) - _FIRST_PICTURE, 16)
        return rank + "SHDC"[row] if (rank := language.pictures[place : place + 1].strip()) else None
    parts = {name[:4]: text.lower() for name, text in found.groupdict().items() if text}
    return _rank_names(language)[parts["rank"]] + _suit_names(language)[parts["suit"]] if "rank" in parts else None


@cache
def _rank_names(language: Language) -> dict[str, str]:
    numbers = {form: rank for number, rank in enumerate(RANKS, language.ace) for form in (str(number), f"{number:02}")}
    return numbers | _synonyms(language.ranks, RANKS)


@cache
def _suit_names(language: Language) -> dict[str, str]:
    return dict(zip(_SYMBOLS, SUITS, strict=True)) | _synonyms(language.suits, SUITS)


def _synonyms(names: str, letters: str) -> dict[str, str]:
    return {name: letter for group, letter in zip(names.split(), letters, strict=True) for name in group.split("/")}


def _any_of(names: dict[str, str]) -> str:
    """Either case, spelled out: re.IGNORECASE would also take letters such as the Turkish İ."""
    cases = ("".join(f"[{c}{c.upper()}]" for c in name) for name in sorted(names, key=len, reverse=True))
    return "|".join(cases)


@cache
def _patterns(spelling: Spelling) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A word that is all cards, as "JD", "Pik 10" or "JDKD2S" is, and one card within it."""
    ranks, suits = _any_of(_rank_names(spelling.language)), _any_of(_suit_names(spelling.language))
    card = {
        "rank": f"(?P<rank>{ranks}){_JOINT}?(?P<suit>{suits}){_END_IF_JOINTED}",
        "suit": f"(?P<suit>{suits}){_JOINT}?(?P<rank>{ranks}){_END_IF_JOINTED}",
        "either": f"(?P<rank>{ranks})(?P<suit>{suits})|(?P<suit2>{suits})(?P<rank2>{ranks})",
    }[spelling.first]
    return re.compile(f"(?<!{_LETTER})(?>{card})+(?!{_LETTER})|{_PICTURE}"), re.compile(f"{card}|{_PICTURE}")


@cache
def _height_pattern(language: Language) -> re.Pattern[str]:
    ranks, suits = _any_of(_rank_names(language)), _any_of(_suit_names(language))
    return re.compile(f"(?<!{_LETTER})(?P<suit>{suits}){_HEIGHT_JOINT}(?:0|(?P<rank>{ranks}))(?!{_LETTER})")
