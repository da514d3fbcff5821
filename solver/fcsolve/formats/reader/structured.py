"""Rewrites JSON, the lists and dictionaries that programs print, and spreadsheets as plain lines."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import compress, zip_longest

from fcsolve.formats.reader.lines import CELL_WORDS, COLUMN_WORDS, FOUNDATION_WORDS, ROW_WORDS, is_numbering, names_area
from fcsolve.formats.text import clean
from fcsolve.game.errors import InputError
from fcsolve.game.rules import COLUMN_COUNTS

_START = re.compile(r"""(?P<object>\{\s*+(?:"[^"\n]{0,60}"|'[^'\n]{0,60}'|\w++)\s*:)|[\[(]\s*+[\[(]""")
_BRACKET = re.compile(r"(?P<opens>[\[({])|[\])}]")
_COLUMN_HEAD = re.compile(rf"\W*(?:[^\W\d]*\W*[0-9]{{1,2}}|[a-m]|{COLUMN_WORDS}|{ROW_WORDS}|)\W*", re.IGNORECASE)
_LATEST_HEADER = 20  # in lines
_DEEPEST = 4
_MOST_PARTS = 4
_LONGEST_LITERAL = 50_000


def as_lines(text: str) -> Iterator[tuple[int | None, str]]:
    """The lines of the text with their numbers. Nested lists and objects give way to lines without numbers."""
    number = 1
    for _ in range(_MOST_PARTS):
        start = _START.search(text)
        parsed = start and _parse(text, start, number)
        if not start or not parsed:
            break
        data, after = parsed
        *before, name = text[: start.start()].split("\n")
        yield from enumerate(before, number)
        yield from ((None, clean(line).replace("\n", " ")) for line in _named(name, data))
        beside, _, below = after.partition("\n")
        rest = after if _START.search(beside) else below
        number, text = number + text.count("\n") - rest.count("\n"), rest
    yield from enumerate(_without_notes(text.removesuffix("\n").split("\n") if text else []), number)


def _without_notes(lines: list[str]) -> list[str]:
    """Where a header numbers the columns, a field under any other heading is a note, or the cells or foundations."""
    for start, line in enumerate(lines[:_LATEST_HEADER]):
        separator = max(",;\t|", key=line.count)
        with suppress(csv.Error, StopIteration):
            records = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
            heads = next(records) if line.count(separator) >= min(COLUMN_COUNTS) else []
            kept = [bool(_COLUMN_HEAD.fullmatch(head)) for head in heads]
            if not all(kept) and is_numbering(separator.join(compress(heads, kept))):
                rows = list(records)
                table = [row if row and names_area(row[0]) else compress(row, kept) for row in rows]
                fields = zip(heads, zip_longest(*rows), strict=False)
                areas = [f"{head}: {_pile([*filter(None, cards)])}" for head, cards in fields if names_area(f"{head}:")]
                return [*lines[:start], *map(separator.join, [compress(heads, kept), *table]), *areas]
    return lines


def _parse(text: str, start: re.Match[str], first_line: int) -> tuple[object, str] | None:
    """The list or object that begins at `start`, and the text after it."""
    import json

    decoder, body = json.JSONDecoder(parse_float=lambda number: number.removesuffix(".0")), text[start.start() :]
    try:
        data, end = decoder.raw_decode(body)
        return data, body[end:]
    except RecursionError:
        raise InputError("the brackets are nested too deeply for a board") from None
    except ValueError as error:
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            end = _end_of_brackets(body)
            return decoder.decode(json.dumps(_literal(body[:end]))), body[end:]
        if start["object"] and isinstance(error, json.JSONDecodeError) and '"' in start[0]:
            line = first_line + text.count("\n", 0, start.start()) + error.lineno - 1
            raise InputError(f"line {line}: the JSON is broken or cut short") from None
        return None


def _end_of_brackets(text: str) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(text, 0, _LONGEST_LITERAL):
        if not (depth := depth + (1 if bracket["opens"] else -1)):
            return bracket.end()
    return 0


def _literal(source: str) -> object:
    """A value as Python or JavaScript writes it. A bare name, such as a key or null, stands for itself."""
    import ast

    class Quoter(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.Constant:
            return ast.Constant(None if node.id == "null" else node.id)

    return ast.literal_eval(Quoter().visit(ast.parse(source.replace("//", "#").replace("\\", ""), mode="eval")))


def _named(name: str, data: object) -> list[str]:
    """The lines for a value, which may follow a name as in "columns = [[...]]"."""
    key = " ".join(re.findall(r"[^\W\d]+", name.lower())[-1:])
    lines = list(_entry(key, data, _DEEPEST)) or list(_document(data, _DEEPEST))
    if not lines and isinstance(data, dict):
        raise InputError('the JSON holds no board: it needs "columns" or "tableau piles"')
    return lines


def _document(data: object, depth: int) -> Iterator[str]:
    if isinstance(data, list):
        yield from _piles(data, label="")
    elif isinstance(data, dict) and isinstance(data.get("board"), dict) and depth:
        yield from _document(data["board"], depth - 1)
    elif isinstance(data, dict) and depth:
        for key, value in data.items():
            yield from _entry(key.strip().lower(), value, depth)


def _entry(key: str, value: object, depth: int) -> Iterator[str]:
    # A number under one of these names is a rule, such as "cells": 4.
    if not isinstance(value, list | dict | str):
        return
    if re.fullmatch(FOUNDATION_WORDS, key):
        yield from (f"Foundations: {text}" for text in _foundations(value))
    elif re.fullmatch(CELL_WORDS, key):
        yield f"Cells: {_pile(value)}"
    elif re.fullmatch(rf"(?:{COLUMN_WORDS})?[ _]?[0-9]{{1,2}}", key):
        yield f"{key}: {_pile(value)}"
    elif isinstance(value, dict):
        yield from _document(value, depth - 1)
    elif re.fullmatch(f"{COLUMN_WORDS}|{ROW_WORDS}|board|cards|deck|deal|layout", key):
        if isinstance(value, str):
            yield from value.split("\n")
        else:
            yield from _piles(value, label="column {}:" if re.fullmatch(COLUMN_WORDS, key) else "")


def _piles(items: list[object], label: str) -> Iterator[str]:
    """A list of piles, each a list or a string of cards; or one flat list of cards."""
    if not any(isinstance(item, list) or (isinstance(item, str) and len(item.split()) > 3) for item in items):
        yield _pile(items)
    else:
        yield from (f"{label.format(number)} {_pile(item)}" for number, item in enumerate(items, 1))


def _foundations(value: object) -> list[str]:
    if isinstance(value, dict):
        return [f"{suit}-{top or 0}" if _is_height(top) else _pile(top) for suit, top in value.items()]
    return [_pile(value)]


def _is_height(value: object) -> bool:
    return len(str(value or 0)) == 1 or str(value).isdecimal()


def _pile(value: object, depth: int = _DEEPEST) -> str:
    if isinstance(value, dict):
        fields = {key.lower(): field for key, field in value.items()}
        if "suit" in fields:
            return f"{fields.get('rank', fields.get('value'))} {fields['suit']}"
        value = list(value.values())
    if isinstance(value, list) and depth:
        return ", ".join(_pile(item, depth - 1) for item in value) or "-"
    return "-" if value in (None, "") else str(value)[:500]
