"""Profiles and losses in words, for the terminal, the notebook and the pages."""

from collections.abc import Iterator

from fcsolve.analysis.answers import Difficulty, Profile
from fcsolve.formats.drawing import Style
from fcsolve.game.rules import GAMES


def profile_facts(profile: Profile, style: Style) -> Iterator[tuple[str, list[str]]]:
    """Each label, with its lines of text."""
    yield "Verdict", [style.strong(profile.verdict)]
    if profile.difficulty:
        yield "Difficulty", _difficulty(profile.difficulty, style)
    yield "Fewest cells", [_fewest_cells(profile)]
    if profile.openings:
        yield "Opening moves", _openings(profile, style)
    for label, rank in (("Aces", "A"), ("Twos", "2")):
        if depths := {card: depth for card, depth in profile.depths.items() if card[0] == rank}:
            each = ", ".join(f"{depth} on {style.card(card)}" for card, depth in depths.items())
            yield f"Cards on {label.lower()}", [f"{sum(depths.values())} ({each})"]
    if profile.games:
        yield "In each game", [f"{verdict:<12}{GAMES[game].title}" for game, verdict in profile.games.items()]


def _difficulty(difficulty: Difficulty, style: Style) -> list[str]:
    record = f"a simulated player won {difficulty.wins:,} of {difficulty.games:,} games"
    if difficulty.level is None or difficulty.percentile is None:
        return [record, "too few deals can be won under these rules to rank it among them"]
    share = f"{min(int(difficulty.percentile), 99)}% of winnable deals"
    return [f"{style.strong(difficulty.level)}: harder than {share}", record]


def _fewest_cells(profile: Profile) -> str:
    most, verdict = max(profile.by_cells.items())
    if profile.min_cells is not None:
        in_use = most > 0 and len(profile.by_cells) == 1
        return f"{most}, as many as are in use now" if in_use else str(most)
    if verdict == "unsolvable":
        return f"even {most} are not enough"
    lost = [cells for cells, verdict in profile.by_cells.items() if verdict == "unsolvable"]
    least = max(lost) + 1 if lost else min(profile.by_cells)
    return f"undecided: {least} to {most}" if verdict == "solvable" else f"undecided: at least {least}"


def _openings(profile: Profile, style: Style) -> list[str]:
    losing, verdicts = profile.losing_openings, list(profile.openings.values())
    summary = f"{len(losing)} of {len(verdicts)} {'loses' if len(losing) == 1 else 'lose'}"
    if undecided := verdicts.count("undecided"):
        summary += f", {undecided} undecided"
    return [summary, *(style.move(move) for move in losing if profile.verdict != "unsolvable")]
