"""Boards and answers as a notebook shows them: plain tables with inline styles, legible on light and dark."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest

from fcsolve.formats.drawing import Style
from fcsolve.formats.notation import numbered_steps
from fcsolve.formats.verdicts import describe_result
from fcsolve.game.autoplay import fold_safe_moves
from fcsolve.game.board import Board
from fcsolve.game.cards import Card, card_of, is_red
from fcsolve.game.moves import CELL_NAMES, COLUMN_NAMES
from fcsolve.game.result import Result

SYMBOLS = Style(symbols=True)

_FELT = "display:inline-block;padding:6px 10px;border-radius:8px;background:#1d5c3c;color:#fff;font:14px sans-serif"
_GRID = "border-collapse:separate;border-spacing:3px 2px;margin:0;font:inherit;color:inherit"
_SLOT = "width:36px;min-width:36px;padding:3px 0;text-align:center;border-radius:4px"
_BESIDE = "display:flex;flex-wrap:wrap;gap:16px;align-items:flex-start"
_FACT = "color:inherit;text-align:left;vertical-align:top;padding:2px 8px"


def board_html(board: Board) -> str:
    """The cells and foundations above the columns, each place under the name that a move gives it."""
    tops = [card_of(height, suit) if height else "" for suit, height in board.foundations.items()]
    held = [card or "" for card in board.cells]
    above = _grid([*CELL_NAMES[: len(held)], *["home"] * len(tops)], [[*held, *tops]])
    below = _grid(COLUMN_NAMES[: len(board.columns)], zip_longest(*(column or ("",) for column in board.columns)))
    return f'<div style="{_FELT}">{escape(board.rules.title)}{above}{below}</div>'


def result_html(result: Result) -> str:
    answer = f"<b>{escape(describe_result(result))}</b>"
    if steps := numbered_steps(fold_safe_moves(result.board, result.moves, result.auto_home), SYMBOLS):
        listed = escape("\n".join(steps))
        answer += f'<pre style="max-height:240px;overflow:auto">{listed}</pre>'
    return _beside(result.board, answer)


def facts_html(board: Board, facts: Iterable[tuple[str, Sequence[str]]]) -> str:
    """The board, and beside it some lines of text under each label."""
    rows = "".join(
        f'<tr><th style="{_FACT}">{escape(label)}</th><td style="{_FACT}">{"<br>".join(map(escape, lines))}</td></tr>'
        for label, lines in facts
    )
    return _beside(board, f'<table style="color:inherit">{rows}</table>')


def _beside(board: Board, answer: str) -> str:
    return f'<div style="{_BESIDE}">{board_html(board)}<div style="flex:1 1 360px;min-width:0">{answer}</div></div>'


def _grid(names: Iterable[str], rows: Iterable[Iterable[Card | None]]) -> str:
    heading = "".join(f'<td style="{_SLOT};font-size:11px">{name}</td>' for name in names)
    lines = [heading, *("".join(map(_slot, row)) for row in rows)]
    return (
        f'<table style="{_GRID}">' + "".join(f'<tr style="background:none">{line}</tr>' for line in lines) + "</table>"
    )


def _slot(card: Card | None) -> str:
    """A card; an empty place for "", and nothing for None."""
    if not card:
        return "<td></td>" if card is None else f'<td style="{_SLOT};background:#15452d">&nbsp;</td>'
    return f'<td style="{_SLOT};background:#fff;color:{"#c00" if is_red(card) else "#111"}">{SYMBOLS.card(card)}</td>'
