"""Notes how each node was reached, and reads back the placements that lead to the furthest."""

from fcsolve.engine.runtime.bits import choose, count
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.tuned.kernel.layout import Child, Search
from fcsolve.engine.tuned.kernel.position import TO_HOME_AS_TWIN

ALL_HOME = 64  # `most_home` after a win
USUAL_PLACEMENTS = 8  # for a leap. This many are always copied, since a loop of fixed length is never mispredicted.


@inline
def record(search: Search, child: Child, anchored: int, home: int) -> int:
    """Give a new position the next number, and return it. The journal must have room for MOST_PLACEMENTS."""
    journal, start = search.journal, search.journal_end
    for index in range(USUAL_PLACEMENTS):
        journal[start + index] = child.placements[index]
    for index in range(USUAL_PLACEMENTS, child.placement_count):
        journal[start + index] = child.placements[index]
    search.journal_end += child.placement_count
    search.stored += 1
    link = search.links[search.stored]
    link.parent, link.journal_end = child.parent, search.journal_end
    progress = choose(anchored & search.deal.blockers, count(home), ALL_HOME)
    if progress > search.most_home:
        search.furthest, search.furthest_home, search.most_home = search.stored, home, progress
    return search.stored


@outline
def gather_placements(search: Search) -> int:
    """Copy the placements that led to the furthest node to the end of `search.placements`.

    Returns where they begin, or -1 if they do not fit.
    """
    placements, journal, links = search.placements, search.journal, search.links
    first, index = len(placements), search.furthest
    while index:
        start, end = links[index - 1].journal_end, links[index].journal_end
        if first < end - start + USUAL_PLACEMENTS:
            return -1
        for back in range(1, USUAL_PLACEMENTS + 1):
            placements[first - back] = journal[end - back]
        for back in range(USUAL_PLACEMENTS + 1, end - start + 1):
            placements[first - back] = journal[end - back]
        first -= end - start
        index = links[index].parent
    return first


@inline
def cheated_pairs(search: Search, first: int) -> int:
    pairs = 0
    for index in range(first, len(search.placements)):
        placement = search.placements[index]
        pairs |= choose(placement.target == TO_HOME_AS_TWIN, 0b11 << (placement.card & ~1), 0)
    return pairs
