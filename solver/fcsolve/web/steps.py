"""Positions and moves as the pages' scripts take them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from fcsolve.analysis.plans import plan
from fcsolve.game.autoplay import Line, Turn
from fcsolve.game.board import Board
from fcsolve.game.cards import Card, card_of
from fcsolve.game.checker import Table
from fcsolve.game.moves import Move

Transfer = TypedDict("Transfer", {"from": str, "to": str, "cards": Sequence[Card]})


class Step(Transfer):
    """A turn. `stage` is the purpose that it serves in a win, and `singles` spells out the move of a run."""

    automatic: list[Transfer]
    stage: NotRequired[str]
    singles: NotRequired[list[Transfer]]
    mark: NotRequired[Literal["losing", "saving"]]


def piles_of(board: Board) -> dict[str, list[Card]]:
    homes = {suit: [card_of(rank + 1, suit) for rank in range(top)] for suit, top in board.foundations.items()}
    return Table(board).piles | homes


def transfer_of(move: Move) -> Transfer:
    return {"from": move.source, "to": move.target, "cards": move.cards}


def transfers_of(moves: Iterable[Move]) -> list[Transfer]:
    return [transfer_of(move) for move in moves]


def step_of(turn: Turn) -> Step:
    move, automatic = turn
    return {"from": move.source, "to": move.target, "cards": move.cards, "automatic": transfers_of(automatic)}


def planned_steps(board: Board, win: Line) -> list[Step]:
    steps = []
    for stage in plan(board, win):
        for turn in stage.turns:
            steps.append(step_of(turn))
            steps[-1]["stage"] = stage.purpose
    return steps
