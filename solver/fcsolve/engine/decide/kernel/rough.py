"""A quick try for a win, which may miss one.

Only the steps that score well are queued, on the guess at their result, and one is taken only when its turn comes.
Positions are told apart by a short hash of their outline.
"""

from fcsolve.engine.core.cards import DECK
from fcsolve.engine.decide.kernel import queue
from fcsolve.engine.decide.kernel.journal import ALL_HOME, record
from fcsolve.engine.decide.kernel.keys import outline_hash
from fcsolve.engine.decide.kernel.layout import LOST, MOST_ERRANDS, MOST_STEPS, WON, Pass, Search
from fcsolve.engine.decide.kernel.normal_form import settle
from fcsolve.engine.decide.kernel.position import Position, position_of
from fcsolve.engine.decide.kernel.scoring import forget_visits, score_steps, visit
from fcsolve.engine.decide.kernel.spread import spread_out
from fcsolve.engine.decide.kernel.steps import kinds_listed, list_steps, next_step, take_step
from fcsolve.engine.runtime.bits import choose, count, scramble
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import wipe

FEWEST_VISITS = 1024


@outline
def rough_pass(search: Search, plan: Pass) -> int:
    """WON, or else LOST, which proves nothing here."""
    most_stored, child = min(search.most_stored, len(search.opened) - 1), search.children[0]
    wipe(search.outlines)
    search.queued = 0
    forget_visits(search, FEWEST_VISITS if plan.same_anchors else 0)
    position = position_of(search.deal.start)
    child.parent = child.errand_count = 0
    while search.stored < most_stored and has_space(search):
        position = settle(search, position, 0, choose(count(position.anchored) < plan.greedy_below, DECK, 0), child)
        if is_new(search, position):
            node = record(search, child, position.anchored, position.home)
            if search.most_home == ALL_HOME:
                return WON
            queue_steps(search, plan, position, node)
        if not search.queue.groups:
            break
        step = search.queued_steps[queue.pop(search, search.queued_steps)]
        position = take_step(search, search.opened[step.parent], step.kind, step.card, child)
        child.parent = step.parent
        search.fuel -= 1
        search.steps_taken += 1
    return LOST


@inline
def has_space(search: Search) -> bool:
    fits_journal = search.journal_end + MOST_ERRANDS <= len(search.journal)
    return fits_journal and search.queued + MOST_STEPS < len(search.queued_steps)


@inline
def is_new(search: Search, position: Position) -> bool:
    hashed = outline_hash(position)
    index, mark = hashed & len(search.outlines) - 1, hashed >> 32 & 0xFFFF | 1
    known, search.outlines[index] = search.outlines[index], mark
    return known != mark


@inline
def queue_steps(search: Search, plan: Pass, position: Position, node: int) -> None:
    opened = search.opened[node]
    spread = spread_out(search, position, opened)
    list_steps(search, position, spread, 0, opened)
    score = score_steps(search, plan, position, spread, opened)
    if plan.same_anchors:
        score += plan.same_anchors * visit(search, scramble(position.anchored))
    kinds = kinds_listed(search)
    while kinds:
        kind, card, kinds = next_step(search, kinds)
        search.queued += 1
        search.steps_queued += 1
        step = search.queued_steps[search.queued]
        step.parent, step.kind, step.card = node, kind, card
        queue.push(search, search.queued_steps, search.queued, score + search.scores[kind][card])
