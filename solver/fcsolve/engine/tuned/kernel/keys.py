"""Packs a position into a node. Three card sets are its exact key:

             home   anchored   parked   on first   on second   root
    fixed     1        1         0         0           0         0
    first     1        0         0         1           0         1
    second    0        0         0         0           1         1

Anchored cards lie as dealt. Before a position is packed, its blurred twins are swapped into a standard order, so that
positions which differ by such swaps share a key. The node's notes have two bits for each pair of twins, and a count:

    bit   55 .. 52   51          50       ..   1           0
          cheats     swappable   swapped  ..   swappable   swapped       A swappable pair may lie both ways round.
"""

from fcsolve.engine.core.cards import CLUBS, DECK, FIRST_TWINS, SECOND_TWINS
from fcsolve.engine.core.hash_table import HASH_BITS
from fcsolve.engine.core.numbering import CARDS, RANK
from fcsolve.engine.runtime.bits import choose, scramble
from fcsolve.engine.runtime.jit import inline
from fcsolve.engine.tuned.kernel.layout import CHEAT, Node, Search
from fcsolve.engine.tuned.kernel.position import Position, loose_pairs, roots

ONE_CHEAT = 1 << CARDS
MOST_CHEATS = 15 * ONE_CHEAT


@inline
def child_pairs(pairs: int) -> int:
    """The pairs that may lie on these. Here a pair is named by its first twin."""
    return ((pairs & CLUBS) << 2 | pairs >> 2 & CLUBS) >> RANK


@inline
def exchanged(cards: int, pairs: int) -> int:
    return cards ^ ((cards ^ cards >> 1) & pairs) * 0b11


@inline
def swap_twins(position: Position, pairs: int) -> Position:
    """Let the twins of each of these loose pairs change places."""
    anchored, home, parked, on_first, on_second, covered = position
    riders = (on_first ^ on_second) & child_pairs(pairs) * 0b11
    on_first, on_second = exchanged(on_first ^ riders, pairs), exchanged(on_second ^ riders, pairs)
    return Position(anchored, home, exchanged(parked, pairs), on_first, on_second, exchanged(covered, pairs))


@inline
def out_of_order(position: Position, pairs: int) -> int:
    """Which of these loose pairs to swap. A first twin should be built before it is a root, and that before parked.

    If both are built, the first should lie on the first parent, once the parents are in order. That runs down a chain,
    which is followed over 1, 2, 4 and 8 ranks at a time. Two roots are left as they are, which only costs a duplicate.
    """
    first, second = position.on_first, position.on_second
    built = first ^ second
    chained = pairs & built & built >> 1
    swaps = chained & second | pairs & (built >> 1 & ~built | (first & second) >> 1 & position.parked)
    swaps ^= chained & child_pairs(swaps)
    chained &= child_pairs(chained)
    for doublings in range(1, 4):
        swaps ^= chained & swaps >> (RANK << doublings)
        chained &= chained >> (RANK << doublings)
    return swaps


@inline
def pack(search: Search, position: Position, swappable: int, cheats: int, node: Node) -> None:
    """`swappable` holds the pairs that could lie both ways round before the leap."""
    node.notes = 0
    if not search.by_suit:
        pairs = search.blurred & loose_pairs(position)
        swaps = out_of_order(position, pairs & FIRST_TWINS)
        both_parked = choose(search.is_local, position.parked & position.parked << 1, 0)  # these have no way round
        node.notes = swaps | swappable & pairs & ~both_parked & SECOND_TWINS | cheats
        position = swap_twins(position, swaps)
    node.fixed = position.anchored | position.home
    node.first = position.on_first & ~position.anchored | position.home
    node.second = position.on_second & ~position.anchored


@inline
def packed_position(search: Search, node: Node) -> Position:
    """With its twins in the standard order, and no card marked as covered: `spread` works that out."""
    home, dealt = home_of(node), search.deal.start
    anchored, parked = node.fixed ^ home, DECK & ~(node.fixed | node.first | node.second)
    on_first, on_second = node.first ^ home | dealt.on_first & anchored, node.second | dealt.on_second & anchored
    return Position(anchored, home, parked, on_first, on_second, 0)


@inline
def unpack(search: Search, node: Node) -> Position:
    """With its twins as they were first met."""
    position = packed_position(search, node)
    return position if search.by_suit else swap_twins(position, node.notes & FIRST_TWINS)


@inline
def home_of(node: Node) -> int:
    return node.fixed & node.first


@inline
def swappable_pairs(node: Node) -> int:
    return ((node.notes & SECOND_TWINS) >> 1) * 0b11


@inline
def cheats_after(node: Node, kind: int) -> int:
    return min((node.notes & MOST_CHEATS) + (kind == CHEAT) * ONE_CHEAT, MOST_CHEATS)


@inline
def is_same(node: Node, other: Node) -> bool:
    return (node.fixed ^ other.fixed) | (node.first ^ other.first) | (node.second ^ other.second) == 0


@inline
def hash_of(node: Node) -> int:
    return scramble(node.fixed ^ scramble(node.first) ^ scramble(~node.second)) & HASH_BITS


@inline
def outline_hash(position: Position) -> int:
    """Of all but which of two twins each card lies on."""
    return scramble(
        scramble(position.anchored) ^ position.home ^ scramble(position.parked) ^ scramble(~roots(position))
    )
