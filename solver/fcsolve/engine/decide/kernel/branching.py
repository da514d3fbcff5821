"""Queues the steps of a new position."""

from fcsolve.engine.decide.kernel import scoring, steps
from fcsolve.engine.decide.kernel.layout import BUILD, CHEAT, KINDS, PLAY_HOME, STAND_ALONE, START, Pass, Search
from fcsolve.engine.decide.kernel.position import Position
from fcsolve.engine.decide.kernel.queue import push
from fcsolve.engine.runtime.bits import lowest
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.runtime.lanes import Lanes, minimum, read, smallest, where, write

WORST = 127


@inline
def offer(search: Search, kind: int, legal: int, scores: Lanes) -> Lanes:
    """List the steps of one kind. Returns their scores, with WORST for the cards that have no such step."""
    search.legal[kind] = legal
    write(search.scores[kind], scores)
    return where(legal, scores, WORST)


@inline
def list_steps(search: Search, plan: Pass, position: Position) -> Lanes:
    """Fill `search.legal` and `search.scores`. Returns each card's best score."""
    cards = scoring.outlook(search, plan, position)
    single = scoring.single_scores(search, plan, position, cards)
    going_home = single + read(plan.home_step)
    best = offer(search, PLAY_HOME, steps.home_steps(search, position), going_home)
    search.legal[CHEAT] = 0
    if not search.by_suit and search.blurred:
        offer(search, CHEAT, steps.cheats(search, position), going_home + min(plan.cheat_toll, WORST))
    alone = steps.clearings(search, position) | steps.king_starts(search, position)
    best = minimum(best, offer(search, STAND_ALONE, alone, single + read(plan.alone_step)))
    best = minimum(best, list_pairs(search, plan, position, cards, 0))
    return best if search.by_suit else minimum(best, list_pairs(search, plan, position, cards, 1))


@inline
def list_pairs(search: Search, plan: Pass, position: Position, cards: scoring.Outlook, which: int) -> Lanes:
    """List the steps that lay a card on its first or second parent."""
    scores = scoring.build_scores(search, plan, position, cards, which)
    best = offer(search, BUILD + which, steps.builds(search, position, which), scores)
    search.legal[START + which] = 0
    if not steps.can_start(search, position):
        return best
    scores = scoring.start_scores(search, plan, position, cards, which)
    return minimum(best, offer(search, START + which, steps.starts(search, position, which), scores))


@inline
def keep_promising(search: Search, plan: Pass, best: Lanes) -> None:
    threshold = min(smallest(best) + plan.margin, plan.cutoff)
    for kind in range(KINDS):
        search.legal[kind] &= read(search.scores[kind]) < threshold


@inline
def queue_steps(search: Search, plan: Pass, position: Position, node: int, toll: int) -> None:
    best = list_steps(search, plan, position)
    if plan.rough:
        keep_promising(search, plan, best)
    base = scoring.position_score(search, plan, position) + scoring.staleness(search, plan, position) + toll
    kinds = 0
    for kind in range(KINDS):
        kinds |= (search.legal[kind] != 0) << kind
    while kinds:  # one loop over all kinds, since the end of every loop costs a mispredicted branch
        kind = lowest(kinds)
        cards = search.legal[kind]
        card = lowest(cards)
        push(search, base + search.scores[kind][card], node, kind, card)
        cards &= cards - 1
        search.legal[kind] = cards
        kinds &= kinds - (cards == 0)
