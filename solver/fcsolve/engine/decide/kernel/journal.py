"""Notes how each node was reached, and reads back the errands that lead to the furthest."""

from fcsolve.engine.decide.kernel.layout import Child, Search
from fcsolve.engine.decide.kernel.position import TO_HOME_AS_TWIN
from fcsolve.engine.runtime.bits import choose, count
from fcsolve.engine.runtime.jit import inline, outline

ALL_HOME = 64  # `most_home` after a win
USUAL_ERRANDS = 8  # for a step. This many are always copied, since a loop of fixed length is never mispredicted.


@inline
def record(search: Search, child: Child, anchored: int, home: int) -> int:
    """Give a new position the next number, and return it. The journal must have room for MOST_ERRANDS."""
    journal, start = search.journal, search.journal_end
    for errand in range(USUAL_ERRANDS):
        journal[start + errand] = child.errands[errand]
    for errand in range(USUAL_ERRANDS, child.errand_count):
        journal[start + errand] = child.errands[errand]
    search.journal_end += child.errand_count
    search.stored += 1
    link = search.links[search.stored]
    link.parent, link.journal_end = child.parent, search.journal_end
    progress = choose(anchored & search.deal.blockers, count(home), ALL_HOME)
    if progress > search.most_home:
        search.furthest, search.furthest_home, search.most_home = search.stored, home, progress
    return search.stored


@outline
def gather_errands(search: Search) -> int:
    """Copy the errands that led to the furthest node to the end of `search.errands`.

    Returns where they begin, or -1 if they do not fit.
    """
    errands, journal, links = search.errands, search.journal, search.links
    first, index = len(errands), search.furthest
    while index:
        start, end = links[index - 1].journal_end, links[index].journal_end
        if first < end - start + USUAL_ERRANDS:
            return -1
        for back in range(1, USUAL_ERRANDS + 1):
            errands[first - back] = journal[end - back]
        for back in range(USUAL_ERRANDS + 1, end - start + 1):
            errands[first - back] = journal[end - back]
        first -= end - start
        index = links[index].parent
    return first


@inline
def cheated_pairs(search: Search, first: int) -> int:
    pairs = 0
    for index in range(first, len(search.errands)):
        errand = search.errands[index]
        pairs |= choose(errand.target == TO_HOME_AS_TWIN, 0b11 << (errand.card & ~1), 0)
    return pairs
