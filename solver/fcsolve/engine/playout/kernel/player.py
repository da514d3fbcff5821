"""The player's way of thinking.

Each turn it imagines digging into each column, one card or run after another, as deep as there is room.
It also imagines taking each card out of its cell. It judges each outcome at a glance, with some whim,
and plays the best. It looks no further than that, and has lost when no outcome is a step forward.
"""

from fcsolve.engine.playout.kernel.layout import AT_ONCE, BOTTOM, CARDS, CELL, HOME, KING, NEVER, Position, Session
from fcsolve.engine.playout.kernel.table import (
    first_empty_column,
    free_cells,
    longest_run,
    move,
    parents,
    run_base,
    safe,
    wanted,
)
from fcsolve.engine.runtime.bits import count, highest, lowest, scramble
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import copy

NO_COLUMN = -1


@inline
def _draw(session: Session, subject: int) -> int:
    """Sixteen random bits, the same for one subject all through a turn: a plan is played as it was imagined."""
    return scramble(scramble(session.mood ^ subject)) & 0xFFFF


@outline
def _build(session: Session, position: Position, base: int, avoided: int) -> bool:
    """Move a card, and those on it, onto an exposed card outside the avoided column, if one takes it."""
    targets = parents(session, base) & position.exposed
    if avoided != NO_COLUMN:
        targets &= ~(1 << position.top[avoided])
    if not targets:
        return False
    target = lowest(targets) if _draw(session, base) & 1 else highest(targets)
    move(session, position, base, position.place[target])
    return True


@inline
def _length(position: Position, base: int) -> int:
    return position.height[position.top[position.place[base]]] - position.height[base] + 1


@outline
def tidy(session: Session, position: Position, avoided: int) -> None:
    """Make the moves that need no thought: cards go home, and parked cards go back onto the columns."""
    before = -1
    while before != position.played:
        before = position.played
        due = wanted(position) if session.habits.plays_home == AT_ONCE else safe(session, position)
        due &= position.exposed | position.parked
        if due:
            move(session, position, lowest(due), HOME)
            continue
        parked = position.parked
        while parked:
            card = highest(parked)
            parked ^= 1 << card
            _build(session, position, card, avoided)


@inline
def _may_go_home(session: Session, position: Position, card: int) -> bool:
    return session.habits.plays_home != NEVER and wanted(position) >> card & 1 != 0


@inline
def _may_start_column(session: Session, position: Position, card: int) -> bool:
    return position.empty_columns != 0 and session.starters >> card & 1 != 0


@outline
def _shed(session: Session, position: Position, column: int) -> bool:
    """Take something off a column, to the best place that there is for it. False if there is none."""
    top = position.top[column]
    if top == BOTTOM:
        return False
    base = run_base(session, position, column)
    length = _length(position, base)
    if length <= longest_run(session, position, 0) and _build(session, position, base, column):
        return True
    if _may_go_home(session, position, top):
        move(session, position, top, HOME)
        return True
    may_start = position.under[base] != BOTTOM and _may_start_column(session, position, base)
    cells = free_cells(session, position)
    needs_column = length > 1 or base >> 2 == KING or cells == 0
    if may_start and needs_column and length <= longest_run(session, position, 1):
        move(session, position, base, first_empty_column(position))
        return True
    if length > 1 and _build(session, position, top, column):
        return True
    if cells:
        move(session, position, top, CELL)
    elif position.under[top] != BOTTOM and _may_start_column(session, position, top):
        move(session, position, top, first_empty_column(position))
    else:
        return False
    return True


@outline
def _step(session: Session, position: Position, plan: int) -> bool:
    """The next move of a plan: a column to dig, or CELL + a parked card to put to use."""
    if plan < CELL:
        if not _shed(session, position, plan):
            return False
        tidy(session, position, plan)
        return True
    card = plan - CELL
    if not position.parked >> card & 1:
        return False
    if _may_go_home(session, position, card):
        move(session, position, card, HOME)
    elif _may_start_column(session, position, card):
        move(session, position, card, first_empty_column(position))
    else:
        return False
    return True


@inline
def _dislike(session: Session, position: Position) -> int:
    habits = session.habits
    room = free_cells(session, position) + count(position.empty_columns)
    dislike = position.clutter + habits.card_left * (CARDS - count(position.home))
    dislike += habits.cell_in_use * count(position.parked) + (habits.no_room >> room)
    buried = wanted(position) & ~position.parked
    while buried:
        dislike += habits.card_over_wanted * (_length(position, lowest(buried)) - 1)
        buried &= buried - 1
    return dislike


@inline
def _distance(position: Position) -> int:
    """Work left, then cells in use, then columns in use. Every turn must lower it, so games end."""
    return (position.work * 16 + count(position.parked)) * 16 - count(position.empty_columns)


@inline
def take_turn(session: Session) -> bool:
    """Play the plan that looks best. False if none leads anywhere."""
    now, digging, settled = session.now, session.digging, session.settled
    session.seed += 1
    session.mood = scramble(session.seed)
    best_dislike, best_plan, best_steps = 1 << 62, 0, 0
    for option in range(session.columns + count(now.parked)):
        plan = option if option < session.columns else CELL + _nth(now.parked, option - session.columns)
        copy(digging, now)
        steps = 0
        while _step(session, digging, plan):
            steps += 1
            copy(settled, digging)
            tidy(session, settled, NO_COLUMN)
            whim = session.habits.whim * _draw(session, steps << 8 | plan) >> 16
            dislike = _dislike(session, settled) + whim
            if dislike < best_dislike and _distance(settled) < _distance(now):
                best_dislike, best_plan, best_steps = dislike, plan, steps
    for _ in range(best_steps):
        _step(session, now, best_plan)
    tidy(session, now, NO_COLUMN)
    return best_steps > 0


@inline
def _nth(cards: int, index: int) -> int:
    for _ in range(index):
        cards &= cards - 1
    return lowest(cards)
