"""Chooses among the readings of a text, or asks.

One that accounts for every gap, label and heading beats one that does not. Then one that play can reach beats one
that it cannot, a new deal beats a game in play, and the usual way to write a layout beats an unusual one.
"""

from collections.abc import Iterable, Iterator

from fcsolve.formats.reader.layouts import LAYOUTS, Reading, Tableau, wrong_width
from fcsolve.formats.reader.sheet import Sheet
from fcsolve.formats.reader.top_row import with_top_row
from fcsolve.game.errors import InputError
from fcsolve.game.rules import COLUMN_COUNTS, GAMES, Rules


def sound_sheets(sheet: Sheet, rules: Rules) -> Iterator[Sheet]:
    """The ways to take the sheet, with or without a top row, that hold each card once."""
    if sheet.is_sound:
        yield sheet
    yield from (other for other in with_top_row(sheet, rules) if other.is_sound)


def choose(sheet: Sheet, rules: Rules, layout: str | None, dealing: str) -> Reading:
    """The one reading that is meant. Otherwise raises `InputError`, with any option that would give one."""
    best, objections = best_readings(sound_sheets(sheet, rules), rules, layout, dealing)
    if not (_is_settled(best) and (layout or _is_likely(best[0], sheet))):
        _check_columns(sheet, rules, layout, dealing, needs_new_deal=any(r.is_reachable or not r.doubt for r in best))
    if _is_settled(best):
        return best[0]
    is_tie = not all(reading.doubt for reading in best)
    if is_tie and len(best) == 2 and best[0].layout != best[1].layout:
        first, second = sorted(reading.layout for reading in best)
        doubts = "".join(f"; but as {reading.layout}, {reading.doubt}" for reading in best if reading.doubt)
        raise InputError(
            f"the board is a legal position both as {first} and as {second}; "
            f"choose with --layout {first} or --layout {second}{doubts}"
        )
    if is_tie:
        raise InputError("the first line may or may not be the cells; start it with 'Cells:', or number the columns")
    if layout:
        raise InputError(objections[layout])
    reasons = "; ".join(f"as {name}, {reason}" for name, reason in objections.items() if name != "deck")
    raise InputError(f"{'the layout is in doubt' if best else 'the lines fit no layout'}: {reasons}")


def best_readings(
    sheets: Iterable[Sheet], rules: Rules, layout: str | None, dealing: str
) -> tuple[list[Reading], dict[str, str]]:
    """The different readings that nothing beats, and what speaks against each layout."""
    readings, objections = [], dict[str, str]()
    for sheet in sheets:
        tableau = Tableau(sheet, rules, dealing, is_forced=bool(layout))
        for name in [layout] if layout else LAYOUTS:
            try:
                reading = LAYOUTS[name](tableau)
            except InputError as objection:
                objections.setdefault(name, str(objection))
                continue
            if reading.is_fresh and not reading.overlooks:
                return [reading], {}
            objections |= {name: reading.doubt} if reading.doubt else {}
            readings.append(reading)
    top = max(map(_merit, readings), default=None)
    best = sorted((reading for reading in readings if _merit(reading) == top), key=lambda reading: not reading.doubt)
    return list({tuple(map(tuple, reading.columns)): reading for reading in best}.values()), objections


def _merit(reading: Reading) -> tuple[bool, ...]:
    is_whole, is_reachable = not reading.overlooks, reading.is_reachable
    is_likely = reading.is_fresh or (is_whole and is_reachable)
    # Among constructed positions, which no play reaches, take the one that the text shows whole.
    is_shown = not is_reachable and reading.is_full
    return is_likely, is_whole, is_reachable, reading.is_fresh, reading.is_marked, is_shown


def _is_settled(best: list[Reading]) -> bool:
    return len(best) == 1 and (best[0].is_fresh or not best[0].doubt)


def _is_likely(reading: Reading, sheet: Sheet) -> bool:
    """Whether there is no call to look for a new deal of another game in the text."""
    is_played = sheet.home or not sheet.is_sound or (reading.is_reachable and not reading.sheet.top)
    shows_empty = reading.is_marked and not reading.overlooks and reading.columns[0] and not all(reading.columns)
    return bool(reading.is_fresh or is_played or shows_empty)


def _check_columns(sheet: Sheet, rules: Rules, layout: str | None, dealing: str, needs_new_deal: bool) -> None:
    """Advise an option only if it makes the text a new deal, or a position of play whose columns the text marks."""
    options = {f"--game {name}": Rules(name) for name, game in GAMES.items() if game.columns != rules.columns}
    options |= {f"--columns {count}": Rules(rules.game, cells=rules.cells, columns=count) for count in COLUMN_COUNTS}
    del options[f"--columns {rules.columns}"]
    tried = {option: best_readings(sound_sheets(sheet, to), to, layout, dealing)[0] for option, to in options.items()}
    found = {option: best[0] for option, best in tried.items() if _is_settled(best) and best[0].layout != "deck"}
    meant = max(found.values(), key=lambda reading: (reading.is_fresh, _merit(reading)), default=None)
    if meant and (meant.is_fresh or (meant.is_reachable and meant.is_marked and not needs_new_deal)):
        same = [option for option, reading in found.items() if reading.columns == meant.columns]
        advice = " or ".join(dict.fromkeys([same[0], same[-1]]))
        if meant.is_fresh and not meant.sheet.held:
            advice += ", or --layout deck if the cards are in dealing order"
        for rival in [other for other in found.values() if other.is_fresh and _merit(other) == _merit(meant)]:
            advice += f" (as {rival.layout}, it has {len(rival.columns)})" * (rival.layout != meant.layout)
        raise InputError(f"{wrong_width(len(meant.columns), rules)}; use {advice}")
