"""One pass of the search, a slice at a time."""

from fcsolve.engine.runtime.bits import count
from fcsolve.engine.runtime.jit import inline, outline
from fcsolve.engine.runtime.references import prefetch
from fcsolve.engine.shortest.kernel.bound import fill_table, may_win_within, table_index
from fcsolve.engine.shortest.kernel.layout import (
    DECK,
    FINISHED,
    FULL,
    MOST_STEPS,
    PAUSED,
    PER_FULL_CELL,
    PER_FULL_COLUMN,
    START,
    TO_HOME,
    Node,
    Position,
    Search,
    Step,
)
from fcsolve.engine.shortest.kernel.position import in_play, lower_in_suit, unpack
from fcsolve.engine.shortest.kernel.steps import list_steps, play_safe_cards, take_step
from fcsolve.engine.shortest.kernel.store import dequeue, enqueue, hash_of, index_node

_INDEXED_PER_SLICE = 500_000


@outline
def run(search: Search) -> int:
    if not search.table_filled:
        unpack(search, search.nodes[START].position)
        fill_table(search)
        search.table_filled = 1
    if search.indexed == START:
        play_safe_cards(search, search.nodes[START].position)
    # After the caller has put in an empty hash table, the nodes are entered again.
    for _ in range(min(search.node_count - search.indexed, _INDEXED_PER_SLICE)):
        index_node(search, search.indexed)
        search.indexed += 1
    while search.visited < search.pause_at and search.indexed == search.node_count:
        if search.node_count + MOST_STEPS > search.node_room:
            return FULL
        number = dequeue(search)
        if number == 0 or search.ceiling < search.floor:
            return FINISHED
        _visit(search, number)
    return PAUSED


@inline
def _visit(search: Search, number: int) -> None:
    """A node waits under a cheap estimate of its bound. Expand it if that holds; else let it wait again."""
    node = search.nodes[number]
    if node.spent + node.bound > search.ceiling:
        return
    if not in_play(node.position):
        search.winner = number
        search.ceiling = node.spent - 1
        return
    search.visited += 1
    unpack(search, node.position)
    if search.uses_bound and not may_win_within(search, node.position.dealt, node.bound):
        node.bound += 1
        enqueue(search, number)
        return
    search.expanded += 1
    search.layer_expanded += 1
    list_steps(search, node.position)
    _store_children(search, _make_children(search, number))


@outline
def _make_children(search: Search, number: int) -> int:
    """Take each step, keep the children that may stay under the ceiling, and return how many they are."""
    node = search.nodes[number]
    kept = 0
    for index in range(search.step_count):
        step, child = search.steps[index], search.children[kept]
        child.spent = node.spent + count(step.parked) + (step.target != TO_HOME)
        child.bound = _estimate(search, node, step) if search.uses_bound else 0
        if child.spent + child.bound > search.ceiling:
            continue
        take_step(search, node.position, step, child.position)
        play_safe_cards(search, child.position)
        prefetch(search.slots, hash_of(child.position) & search.slot_mask)
        child.parent, child.card, child.top, child.target = number, step.card, step.top, step.target
        child.penalty = _penalty(search, child.position)
        kept += 1
    return kept


@inline
def _estimate(search: Search, node: Node, step: Step) -> int:
    """A quick lower bound on the bound after a step."""
    spread = search.spread
    lifted = step.parked | step.carried
    from_table = search.table[table_index(search, node.position.dealt & ~lifted)]
    # Each move out of a column lowers the bound by one at most.
    leaves_column = (step.target != TO_HOME) & ((spread.in_columns & ~step.parked) >> step.card & 1)
    from_parent = node.bound - count(step.parked) - leaves_column
    if search.counts_runs:
        return max(from_table, from_parent)
    beneath = spread.columns[spread.column_of[step.target]] & ~lifted if 1 << step.target & DECK else 0
    sticks = beneath & lower_in_suit(step.card) != 0
    return max(from_table + count(spread.stuck & ~lifted), from_parent) + sticks


@inline
def _penalty(search: Search, position: Position) -> int:
    """What a narrow pass holds against a position besides its bound: lack of room, and cards not yet home."""
    columns = count(position.on_next & position.on_previous)
    for column in range(search.columns):
        columns += position.dealt & search.start[column].cards != 0
    return PER_FULL_CELL * count(position.cells) + PER_FULL_COLUMN * columns + count(in_play(position))


@inline
def _store_children(search: Search, children: int) -> None:
    for index in range(children):
        search.nodes[search.node_count] = search.children[index]
        if index_node(search, search.node_count):
            enqueue(search, search.node_count)
            search.node_count += 1
    search.indexed = search.node_count
