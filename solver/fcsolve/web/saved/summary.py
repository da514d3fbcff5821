"""What the page says about an answer."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from fcsolve.analysis.answers import Difficulty, Profile, Review
from fcsolve.formats.drawing import Style
from fcsolve.formats.verdicts import counted, describe_result
from fcsolve.game.moves import Move, place_name
from fcsolve.game.result import Result, Verdict
from fcsolve.game.rules import CELL_COUNTS, GAMES
from fcsolve.web.saved.playback import Step

Tone: TypeAlias = Literal["won", "lost", "open"]
Fact: TypeAlias = tuple[str, str]

_TONES: dict[Verdict, Tone] = {"solvable": "won", "unsolvable": "lost", "undecided": "open"}
_VERDICTS: dict[Verdict, str] = {
    "solvable": "It can be won.",
    "unsolvable": "No way of playing wins.",
    "undecided": "The search reached its limit.",
}
_STYLE = Style(symbols=True)


class Summary(NamedTuple):
    tone: Tone
    headline: str
    detail: str
    facts: Sequence[Fact] = ()


def result_summary(result: Result, steps: Sequence[Step]) -> Summary:
    if result.board.is_won:
        return Summary("won", "Won", "Every card is already home.")
    by_hand = sum(step["number"] is not None for step in steps)
    facts = [("Moves to play by hand", str(by_hand))] if steps else []
    return Summary(_TONES[result.verdict], result.verdict.capitalize(), describe_result(result), facts)


def review_summary(review: Review) -> Summary:
    played = counted(len(review.written), "move")
    if review.outcome == "won":
        return Summary("won", "Won", f"The game was won in {played}.")
    if review.outcome == "winnable":
        return Summary("won", "Can still be won", f"Nothing is lost after {played}. The winning line shows a way on.")
    if review.outcome == "lost-from-start":
        return Summary("lost", "Lost from the start", "No way of playing wins, so no move was at fault.")
    if review.losing_move is None:
        return _undecided_review(review)
    move = review.moves[review.written[review.losing_move - 1]]
    undos = counted(len(review.written) - review.losing_move + 1, "undo")
    detail = f"After {_STYLE.move(move)}, no win was left. Going back to just before it takes {undos}."
    facts = [("Would have kept the win", _move_list(review.winning_moves))]
    if unknown := [move for move, verdict in review.alternatives.items() if verdict == "undecided"]:
        facts.append(("Undecided", _move_list(unknown)))
    return Summary("lost", f"Lost at move {review.losing_move}", detail, facts)


def _undecided_review(review: Review) -> Summary:
    proved = {"Proved winnable": review.winnable_after, "Proved lost": review.lost_after}
    facts = [(name, f"after move {n}" if n else "at the start") for name, n in proved.items() if n is not None]
    return Summary("open", "Undecided", "A search reached its limit, so no move can be named as the losing one.", facts)


def profile_summary(profile: Profile) -> Summary:
    losing = () if profile.verdict == "unsolvable" else profile.losing_openings
    facts = [
        ("Fewest cells", _fewest_cells(profile)),
        ("Opening moves that lose", _openings(profile)),
        *([("Losing openings", _move_list(losing))] if losing else []),
        ("Cards on the aces", _depths(profile, "A")),
        ("Cards on the twos", _depths(profile, "2")),
        *((GAMES[game].title, verdict) for game, verdict in profile.games.items()),
    ]
    detail = _difficulty(profile.difficulty) if profile.difficulty else _VERDICTS[profile.verdict]
    return Summary(_TONES[profile.verdict], profile.verdict.capitalize(), detail, facts)


def _difficulty(difficulty: Difficulty) -> str:
    record = f"simulated player won {difficulty.wins:,} of {counted(difficulty.games, 'game')}."
    if difficulty.percentile is None:
        return f"A {record}"
    share = min(int(difficulty.percentile), 99)
    return f"Difficulty: {difficulty.level}, harder than {share}% of winnable deals. A {record}"


def _fewest_cells(profile: Profile) -> str:
    if profile.min_cells is not None:
        in_use = profile.min_cells > 0 and len(profile.by_cells) == 1
        return str(profile.min_cells) + ", as are in use now" * in_use
    most = max(profile.by_cells)
    if profile.by_cells[most] == "solvable":
        return f"at most {most}"
    return f"more than {CELL_COUNTS[-1]}" if profile.by_cells[most] == "unsolvable" else "undecided"


def _openings(profile: Profile) -> str:
    if not profile.openings:
        return "no move is possible"
    unknown = sum(verdict == "undecided" for verdict in profile.openings.values())
    return f"{len(profile.losing_openings)} of {len(profile.openings)}" + f", {unknown} undecided" * bool(unknown)


def _depths(profile: Profile, rank: str) -> str:
    depths = (f"{depth} on {_STYLE.card(card)}" for card, depth in profile.depths.items() if card[0] == rank)
    return _listed(depths) or "all are home"


def _move_list(moves: Iterable[Move]) -> str:
    return _listed(f"{_STYLE.cards(move.cards)} to {place_name(move.target)}" for move in moves)


def _listed(items: Iterable[str]) -> str:
    """Lines break between the items only."""
    return ", ".join(item.replace(" ", "\u00a0") for item in items)
