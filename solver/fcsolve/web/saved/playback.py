"""The game as the page's script takes it: the start, and one or two lines of play from there."""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from fcsolve.analysis.answers import Review
from fcsolve.formats.notation import arrange
from fcsolve.game.board import Board
from fcsolve.game.cards import Card, card_of
from fcsolve.game.checker import Table, verify
from fcsolve.game.moves import Move
from fcsolve.game.result import Result
from fcsolve.game.runs import split_run

Transfer = TypedDict("Transfer", {"from": str, "to": str, "cards": Sequence[Card]})


class Step(Transfer):
    """`number` is None for a safe card that goes home by itself. `singles` spells out a run's move."""

    number: int | None
    singles: NotRequired[list[Transfer]]
    mark: NotRequired[Literal["losing", "saving"]]


class Variation(TypedDict):
    name: str
    moves: list[Step]
    won: bool
    ending: str


class Playback(TypedDict):
    """The page opens after `fork` moves, where its lines part."""

    start: dict[str, list[Card]]
    empty: str
    lines: list[Variation]
    fork: int


_ENDINGS = {
    "solvable": "Play stopped here; it can still be won",
    "unsolvable": "Play stopped here; it cannot be won",
    "undecided": "Play stopped here",
}


def board_playback(board: Board) -> Playback:
    """Only the board, where there is no win to show."""
    return _playback(board, [Variation(name="Board", moves=[], won=False, ending="")], 0)


def result_playback(result: Result) -> Playback:
    if result.verdict != "solvable":
        return board_playback(result.board)
    steps = _winning_steps(result.board, result.moves)
    if result.optimal and result.counting == "cards" and _count_singles(steps) > len(result.moves):
        # Taking a grouped run apart again can cost more moves than the shortest win spent on it.
        steps = _winning_steps(result.board, result.moves, single_cards=True)
    return _playback(result.board, [Variation(name="Solution", moves=steps, won=True, ending="Won!")], 0)


def review_playback(review: Review) -> Playback:
    """The game as played and, if it was not won, a win from its last winnable position."""
    played = _played_steps(review)
    won = review.outcome == "won"
    lines = [Variation(name="As played", moves=played, won=won, ending="Won!" if won else _ENDINGS[review.verdict])]
    if not review.win or review.winnable_after is None:
        return _playback(review.board, lines, 0)

    fork = (*review.written, len(played))[review.winnable_after]
    rescue = _winning_steps(verify(review.board, review.moves[:fork]).board, review.win, review.winnable_after + 1)
    if review.losing_move is not None:
        played[fork]["mark"] = "losing"
        rescue[0]["mark"] = "saving"
    lines.append(Variation(name="Winning line", moves=played[:fork] + rescue, won=True, ending="Won!"))
    return _playback(review.board, lines, fork)


def _playback(board: Board, lines: list[Variation], fork: int) -> Playback:
    homes = {suit: [card_of(rank + 1, suit) for rank in range(top)] for suit, top in board.foundations.items()}
    return Playback(start=Table(board).piles | homes, empty=board.rules.empty, lines=lines, fork=fork)


def _played_steps(review: Review) -> list[Step]:
    numbers = {index: number for number, index in enumerate(review.written, 1)}
    return _steps(review.board, ((move, numbers.get(index)) for index, move in enumerate(review.moves)))


def _winning_steps(
    board: Board, win: Sequence[Move], first_number: int = 1, *, single_cards: bool = False
) -> list[Step]:
    """Numbered as the text of a solution is, with no number for a safe card that goes home."""
    line = arrange(board, win, single_cards=single_cards)
    numbered: list[tuple[Move, int | None]] = [(move, None) for move in line.opening]
    for number, turn in enumerate(line.turns, first_number):
        numbered += [(turn.move, number), *((move, None) for move in turn.automatic)]
    return _steps(board, numbered)


def _steps(board: Board, numbered: Iterable[tuple[Move, int | None]]) -> list[Step]:
    table, steps = Table(board), []
    for move, number in numbered:
        step: Step = {"from": move.source, "to": move.target, "cards": move.cards, "number": number}
        if len(move.cards) > 1:
            step["singles"] = [_transfer(single) for single in split_run(table, move)]
        table.play(move)
        steps.append(step)
    return steps


def _count_singles(steps: Iterable[Step]) -> int:
    return sum(len(step.get("singles", [step])) for step in steps)


def _transfer(move: Move) -> Transfer:
    return {"from": move.source, "to": move.target, "cards": move.cards}
