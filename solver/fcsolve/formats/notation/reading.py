"""Works out what written moves mean on a board: each convention is tried, and the best reading is kept."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from fcsolve.formats.notation.conventions import Convention, RunRule, conventions, run_rules
from fcsolve.formats.notation.script import ANY_CELL, ANY_COLUMN, EMPTY_COLUMN, UNSAID, Script, Written
from fcsolve.game.arguments import BoardLike, as_board
from fcsolve.game.autoplay import AUTO_HOME_RULES, AutoHome, Line, Turn, play_safe_cards, play_turn, what_remains
from fcsolve.game.board import Board
from fcsolve.game.cards import DECK, Card, suit_of
from fcsolve.game.checker import Table, verify
from fcsolve.game.errors import IllegalMoveError, InputError, check_choice, check_kind
from fcsolve.game.moves import HOME, Move, is_cell
from fcsolve.game.shorthand import counts_to_empty_column, implied_cards

Outcome: TypeAlias = Literal["won", "unfinished", "illegal"]

# Moves played: in going back to guess again under one convention, and under them all. Real lists need a few thousand.
_MOST_RETRIES = 5_000
_MOST_PLAYS = 60_000
# A guess or a rare convention may get this many moves past a mistake by chance.
_LUCK = 3


class Reading(NamedTuple):
    """`line` has a turn for each legal written move, and `board` is the position after them.

    If a move is illegal, `fault` shows it and `reason` says why. `doubt` is set if the text has another meaning.
    """

    outcome: Outcome
    line: Line
    board: Board
    notation: str
    convention: Convention
    fault: str | None = None
    reason: str | None = None
    doubt: str | None = None

    @property
    def auto_home(self) -> AutoHome:
        """The rule for the foundation moves that the text leaves out."""
        return self.convention.auto_home

    @property
    def complaint(self) -> str:
        return f"move {len(self.line.turns) + 1} ({self.fault}) is illegal: {self.reason}"


def read_moves(
    board: BoardLike, text: str, *, autoplay: bool | None = None, auto_home: AutoHome | None = None
) -> tuple[Move, ...]:
    """Every move of a game written in any notation, with the automatic ones filled in.

    `auto_home` is the rule by which the player's program sends cards home: "safe", "raymond", "all" or "none".
    `autoplay` says only whether such moves are left out of the text. By default, both are whichever fits.
    """
    reading = interpret(as_board(board), text, autoplay=autoplay, auto_home=auto_home)
    if reading.outcome == "illegal":
        raise IllegalMoveError(reading.complaint)
    return reading.line.moves


def interpret(board: Board, text: str, *, autoplay: bool | None = None, auto_home: AutoHome | None = None) -> Reading:
    from fcsolve.formats.notation.scanning import scan  # its patterns are slow to compile, and writing needs none

    check_kind("the text of the moves", text, str, "a string")
    return best_reading(board, scan(text, board), autoplay, auto_home)


def best_reading(board: Board, script: Script, autoplay: bool | None, auto_home: AutoHome | None) -> Reading:
    """A win, or else a reading that is legal, or else the one with the most legal moves."""
    if auto_home is not None:
        check_choice("auto_home", auto_home, AUTO_HOME_RULES)
        if autoplay == (auto_home == "none"):
            raise InputError(f"auto-home {auto_home!r} contradicts {'autoplay' if autoplay else 'no autoplay'}")
    reader = _Reader(board, script, auto_home)
    legal, illegal = list[Reading](), list[Reading]()
    for reading in reader.readings(conventions(script, board, autoplay, auto_home)):
        if reading.outcome == "won":
            if legal and reading.convention.is_rare and not legal[0].convention.is_rare:
                return legal[0]._replace(
                    doubt=f"read as {reading.notation} (--auto-home {reading.auto_home}), the moves win"
                )
            return reading
        (illegal if reading.fault else legal).append(reading)
    if not script.moves and not script.opening and script.form != "KPat's saved game":
        raise InputError("the moves are empty, or in no notation that fcsolve reads")
    if legal:
        return _with_doubt(min(legal, key=_is_far_fetched), legal)
    furthest = max(illegal, key=lambda reading: len(reading.line.turns) - _LUCK * _is_far_fetched(reading))
    cut_short = "the list is too long to try every reading of it; --auto-home narrows them down"
    return furthest._replace(doubt=cut_short if reader.is_cut_short else None)


def _is_far_fetched(reading: Reading) -> bool:
    return reading.convention.is_rare or reading.convention.runs == "unstated"


def _with_doubt(best: Reading, legal: list[Reading]) -> Reading:
    for rival in legal:
        for number, (ours, theirs) in enumerate(zip(best.line.turns, rival.line.turns, strict=True), 1):
            if ours.move != theirs.move and _is_far_fetched(rival) <= _is_far_fetched(best):
                doubt = f"move {number} is read as {ours.move}, but in {rival.notation} it is {theirs.move}"
                return best._replace(doubt=doubt)
    return best


class _Attempt(NamedTuple):
    """A way through the first written moves, and the move that ended it, if any did."""

    turns: tuple[Turn, ...]
    fault: str | None = None
    reason: str | None = None
    is_won: bool = False


class _Reader:
    """Follows a script under one convention after another, within one budget for them all."""

    def __init__(self, board: Board, script: Script, auto_home: AutoHome | None) -> None:
        self.board, self.script, self.auto_home = board, script, auto_home
        self.plays_left = _MOST_PLAYS
        self.is_cut_short = self.met_open_count = False
        # Autoplay leaves alone the cards that the text itself sends home.
        self.listed = {card for move in script.moves for card in move.then_home} | set(script.opening)
        self.listed |= {move.cards[0] for move in script.moves if move.cards and move.routes[0][1] == HOME}

    def readings(self, candidates: list[Convention]) -> Iterator[Reading]:
        for convention in candidates:
            self.met_open_count = False
            for runs in run_rules(self.script):
                if self.plays_left <= 0:
                    self.is_cut_short = True
                    return
                yield self._follow(convention._replace(runs=runs))
                if not self.met_open_count:
                    break

    def _follow(self, convention: Convention) -> Reading:
        table = Table(self.board)
        try:
            opening = self._play_home(
                table, self.script.opening, "none" if convention.starts_late else convention.auto_home
            )
        except IllegalMoveError as error:
            opening, best = (), _Attempt((), "the cards that go home first", str(error))
        else:
            best = self._best_attempt(table.board(), convention)
            if self.auto_home and (self.listed or convention.auto_home != self.auto_home):
                best = _under_rule(table.board(), best, self.auto_home)
        line = Line(opening, best.turns)
        replay = verify(self.board, line.moves)
        outcome: Outcome = "illegal" if best.fault else replay.outcome
        return Reading(outcome, line, replay.board, convention.describe(self.script), convention, *best[1:3])

    def _best_attempt(self, board: Board, convention: Convention) -> _Attempt:
        """Searches depth first through what each move may mean, until one way wins."""
        turns: list[Turn] = []
        forks: list[tuple[Board, int, Move | None]] = [(board, 0, None)]
        seen: set[tuple[int, Board]] = set()
        moves, best = self.script.moves, None
        reserve = max(self.plays_left - len(moves) - _MOST_RETRIES, 0)
        while not best or (forks and not best.is_won and self.plays_left > reserve):
            board, played, chosen = forks.pop()
            table, fault, reason = Table(board), None, None
            del turns[played:]
            for index in range(played, len(moves)):
                self.plays_left -= 1
                written, move = moves[index], None
                try:
                    move, *others = [chosen] if chosen else self._meanings(table, written, convention)
                    chosen = None
                    if others:
                        here = table.board()
                        if (index, here) in seen:
                            break
                        seen.add((index, here))
                        forks += [(here, index, other) for other in reversed(others)]
                    if written.size and 0 < len(move.cards) < written.size:
                        raise IllegalMoveError(f"there are not {written.size} cards to move, only {len(move.cards)}")
                    table.play(move)
                    turns.append(Turn(move, self._play_home(table, written.then_home, convention.auto_home)))
                except IllegalMoveError as error:
                    fault, reason = _show(written, move), str(error)
                    break
            is_won = len(turns) == len(moves) and table.is_won
            if not best or len(turns) > len(best.turns) or is_won:
                best = _Attempt(tuple(turns), fault, reason, is_won)
        self.is_cut_short |= bool(forks)
        return best

    def _meanings(self, table: Table, written: Written, convention: Convention) -> list[Move]:
        """The legal moves that `written` may stand for; if there is none, the likeliest illegal one."""
        places = convention.naming.places
        moves = [
            Move(source, target, cards)
            for start, end in written.routes
            for source in _sources(table, places.get(start, start), written.cards)
            for target in _targets(table, places.get(end, end), written.cards)
            for cards in self._loads(table, source, target, written, convention.runs)
        ]
        return moves if len(moves) == 1 else [move for move in moves if not table.objection(move)] or moves[:1]

    def _loads(self, table: Table, source: str, target: str, written: Written, rule: RunRule) -> list[tuple[Card, ...]]:
        """The cards that may move. A card that is named takes along those that lie on it."""
        pile = tuple(table.piles.get(source, ()))
        if written.cards:
            leads_run = len(written.cards) == 1 and written.cards[0] in pile and self.script.form == "text"
            return [pile[pile.index(written.cards[0]) :] if leads_run and target in table.columns else written.cards]
        if written.size is None and source in table.columns and table.columns.get(target) == []:
            self.met_open_count |= table.run_length(source) > 1
            counts = counts_to_empty_column(table, source, target) or [table.run_length(source)]
            if chosen := {"one": [1], "longest": counts[:1], "unstated": counts}.get(rule):
                return [pile[-count:] for count in chosen]
        return [implied_cards(table, source, target, written.size)]

    def _play_home(self, table: Table, cards: tuple[Card, ...], rule: AutoHome) -> tuple[Move, ...]:
        """Send home the cards that the text lists, and then those that the rule sends."""
        played = []
        for card in cards:
            played.append(Move(_sources(table, UNSAID, (card,))[0], HOME, (card,)))
            table.play(played[-1])
        return (*played, *(play_safe_cards(table, rule, keeping=self.listed) if rule != "none" else ()))


def _sources(table: Table, place: str, cards: tuple[Card, ...]) -> list[str]:
    if place not in (UNSAID, ANY_CELL, ANY_COLUMN, EMPTY_COLUMN):
        return [place]
    if not cards:
        held = [name for name, pile in table.piles.items() if pile and is_cell(name) == (place == ANY_CELL)]
        return _some(held, "there is no card to move")
    return _some([name for name in [table.place_of(cards[0])] if name != HOME], f"{cards[0]} is already home")


def _targets(table: Table, place: str, cards: tuple[Card, ...]) -> list[str]:
    if place == ANY_CELL:
        return _some(table.free_cells()[:1], "no cell is free")
    if place == EMPTY_COLUMN:
        return _some(table.empty_columns()[:1], "no column is empty")
    if place == ANY_COLUMN:
        return [name for name, pile in table.columns.items() if pile] + table.empty_columns()[:1]
    if len(place) != 2 or place not in DECK:
        return [place]
    if table.place_of(place) == HOME:
        return _some([HOME for card in cards[:1] if suit_of(card) == suit_of(place)], f"{place} is already home")
    return _some([name for name, pile in table.columns.items() if pile[-1:] == [place]], f"no column ends in {place}")


def _some(places: list[str], reason: str) -> list[str]:
    if not places:
        raise IllegalMoveError(reason)
    return places


def _under_rule(start: Board, attempt: _Attempt, rule: AutoHome) -> _Attempt:
    """The attempt as far as it can be played in a program that sends cards home sooner than the text does."""
    as_written, played = Table(start), Table(start.auto_home(rule))
    for index, turn in enumerate(attempt.turns):
        for move in (turn.move, *turn.automatic):
            if rest := what_remains(played, move):
                if played.objection(rest):
                    reason = f"{as_written.piles[move.target][-1]} has already gone home by itself"
                    return _Attempt(attempt.turns[:index], str(move), reason)
                play_turn(played, rest, rule)
            as_written.play(move)
    return attempt


def _show(written: Written, move: Move | None) -> str:
    return f"{written.text}: {move}" if move and move.cards and not written.cards else written.text
