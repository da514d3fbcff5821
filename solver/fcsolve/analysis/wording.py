"""Profiles and losses in words, for the terminal, the notebook and the pages."""

from collections.abc import Iterator

from fcsolve.analysis.answers import Difficulty, Loss, Profile
from fcsolve.analysis.plans import card_name
from fcsolve.formats.drawing import Style
from fcsolve.formats.verdicts import counted
from fcsolve.game.board import listed
from fcsolve.game.rules import GAMES

_RESCUES = {
    "solvable": "It could be won with {}.",
    "unsolvable": "It would still be lost with {}.",
    "undecided": "A limit left open whether it could be won with {}.",
}


def profile_facts(profile: Profile, style: Style) -> Iterator[tuple[str, list[str]]]:
    """Each label, with its lines of text."""
    yield "Verdict", [style.strong(profile.verdict)]
    if profile.loss:
        yield "Why", loss_sentences(profile.loss)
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


def loss_sentences(loss: Loss) -> list[str]:
    """How far play gets, which cards stay buried, and what would rescue the position."""
    return [_how_far(loss), *_buried(loss), *_rescues(loss)]


def _how_far(loss: Loss) -> str:
    home = sum(loss.board.foundations.values())
    gain = counted(loss.cards_home - home, "more card" if home else "card")
    in_all = f", {loss.cards_home} in all" if home else ""
    if loss.never_uncovered is None:
        return f"The best line found gets {gain} home{in_all}; a limit left open whether another gets further."
    return (
        f"At most {gain} can go home{in_all}."
        if loss.cards_home > home
        else f"No {'more ' * bool(home)}cards can go home."
    )


def _buried(loss: Loss) -> Iterator[str]:
    if loss.never_uncovered:
        names = listed([f"the {card_name(card)}" for card in loss.never_uncovered])
        yield f"{names.capitalize()} can never be uncovered."
    elif loss.never_uncovered is not None:
        yield "Each card can be uncovered in some line, but no line gets them all home."


def _rescues(loss: Loss) -> Iterator[str]:
    verdicts = {"another free cell": loss.with_another_cell, "another empty column": loss.with_another_column}
    for verdict, sentence in _RESCUES.items():
        if rooms := [room for room in verdicts if verdicts[room] == verdict]:
            yield sentence.format(" or with ".join(rooms))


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
