"""Owns the memory of the deciding search and runs its kernel in slices."""

import threading
import time
from array import array
from ctypes import sizeof

from fcsolve.engine import buffers
from fcsolve.engine.core.layout import SLOT_BYTES
from fcsolve.engine.encoding import Singles, as_moves
from fcsolve.engine.outcomes import StoppedError
from fcsolve.engine.runtime import loader
from fcsolve.engine.runtime.memory import affordable
from fcsolve.engine.tuned import tuning
from fcsolve.engine.tuned.kernel import layout
from fcsolve.engine.tuned.kernel.layout import FIRST_SLOTS, MOST_CHILDREN, MOST_PLACEMENTS, Link, Node, Placement
from fcsolve.engine.tuned.translation import PLACE_OF_PILE, board_bytes, describe_rules
from fcsolve.game.board import Board
from fcsolve.game.limits import DEFAULT_LIMITS, Limits
from fcsolve.game.moves import Move
from fcsolve.game.rules import CLASSIC, EMPTY_RULES, Rules, Served

_SLICE = 100_000  # leaps, a few hundredths of a second at most
_TIMED_SLICE = 5_000
_LARGE_JOB = 200_000
_LOCAL_FROM = 2_000

PLACEMENTS_PER_NODE = 4  # about twice the usual
_NODE_BYTES = sizeof(Node) + sizeof(Link) + PLACEMENTS_PER_NODE * sizeof(Placement)
_MOST_LINE_BYTES = 2**22  # for the placements of one win, and again for its moves


def new_state(rules: Rules) -> layout.Search:
    """The kernel's record for these rules, with their usual passes. It still lacks its limit and its buffers."""
    Served("the deciding search", **CLASSIC).check(rules)
    state = layout.layout(rules.build == "suit")()
    state.cells, state.columns = rules.cells, rules.columns
    state.empty_rule = EMPTY_RULES.index(rules.empty)
    state.dealt_to_cells = rules.dealt_to_cells
    describe_rules(state.referee, rules)
    state.large_job, state.local_from = _LARGE_JOB, _LOCAL_FROM
    _follow(state, tuning.plan_for(rules))
    return state


def _follow(state: layout.Search, plan: tuning.Plan) -> None:
    state.pass_count = len(plan)
    for index, each in enumerate(plan):
        state.passes[index] = each


class Searcher:
    """A search for one set of rules, to be used again and again, by one thread at a time."""

    def __init__(self, rules: Rules, limits: Limits = DEFAULT_LIMITS, plan: tuning.Plan | None = None) -> None:
        self.state = new_state(rules)
        self._kernel = loader.load("tuned", rules.build == "suit")
        self.rules, self.limits = rules, limits
        self._holds_much = False
        self.state.max_states = int(min(limits.max_states or tuning.UNLIMITED, tuning.UNLIMITED))
        if plan:
            self.follow(plan)
        self.memory = self._reserve(affordable(limits.max_memory))  # the bytes that were granted

    def follow(self, plan: tuning.Plan) -> None:
        """A job that none of these passes decides is undecided."""
        _follow(self.state, plan)

    def run(self, source: int, jobs: int, stop: threading.Event | None = None) -> tuple[bytearray, "array[int]"]:
        """How each job ended, and the positions that it took. The last job's nodes and moves stay readable."""
        state = self.state
        state.endings, state.efforts = endings, efforts = bytearray(jobs), array("q", bytes(8 * jobs))
        state.source, state.jobs = source, jobs
        state.finished = state.under_way = state.out_of_time = 0
        timeout, timed_job, deadline = self.limits.timeout, -1, 0.0
        while state.finished < jobs:
            if stop and stop.is_set():
                raise StoppedError
            if not state.under_way and source != layout.EXPORT:
                self.tidy()
            state.fuel = _TIMED_SLICE if timeout else _SLICE
            try:
                self._commit()
            except MemoryError:
                self._give_up(endings, efforts)
                continue
            self._holds_much |= bool(self._kernel(state))
            if timeout and state.under_way:
                if state.finished != timed_job:
                    timed_job, deadline = state.finished, time.monotonic() + timeout
                state.out_of_time = time.monotonic() >= deadline
        if layout.REJECTED in endings and source != layout.REPLAY:
            raise RuntimeError(f"the checker rejected the win found for job {endings.index(layout.REJECTED)}")
        return endings, efforts

    def run_board(self, board: Board) -> tuple[int, int]:
        """`run` for one board."""
        self.state.cards = bytearray(board_bytes(board))
        endings, efforts = self.run(layout.BOARDS, 1)
        return endings[0], efforts[0]

    def line(self, board: Board) -> tuple[Move, ...]:
        """The moves that were just found on that board."""
        return as_moves(board, self.singles())

    def singles(self) -> Singles:
        return bytearray(self._transfers.memory[: 2 * self.state.transfer_count]).translate(PLACE_OF_PILE)

    def tidy(self) -> None:
        """Give back the memory of a large search."""
        if self._holds_much:
            for arena in (self._nodes, self._links, self._journal, self._slots):
                arena.release()
            self._holds_much = False

    def _reserve(self, budget: int) -> int:
        """Share the budget out among the kernel's buffers. Returns the bytes that the system granted."""
        state = self.state
        line_bytes = buffers.line_bytes(budget, _MOST_LINE_BYTES)
        nodes, slots = buffers.most_nodes(budget - 2 * line_bytes, _NODE_BYTES, FIRST_SLOTS)
        self._nodes, state.nodes = buffers.buffer(nodes * sizeof(Node))
        self._links, state.links = buffers.buffer(nodes * sizeof(Link))
        self._journal, state.journal = buffers.buffer(
            (nodes * PLACEMENTS_PER_NODE + MOST_PLACEMENTS) * sizeof(Placement)
        )
        self._slots, state.table.slots = buffers.buffer(slots * SLOT_BYTES)
        self._placements, state.placements = buffers.buffer(line_bytes)
        self._transfers, state.transfers = buffers.buffer(line_bytes)
        if len(state.table.slots) < slots or min(len(state.nodes), len(state.links)) < nodes:
            del self._nodes, self._links, self._journal, self._slots
            state.nodes = state.links = state.journal = state.table.slots = None
            return self._reserve(budget // 2)
        self._placements.commit(line_bytes)
        self._transfers.commit(line_bytes)
        return budget

    def _commit(self) -> None:
        """Make usable all that the next slice can touch. A unit of fuel is at most one leap."""
        state = self.state
        leaps = state.fuel + MOST_CHILDREN + layout.MOST_LAZY_NODES
        nodes, placements = (state.stored + leaps, state.journal_end) if state.under_way else (leaps, 0)
        self._nodes.commit(nodes * sizeof(Node))
        self._links.commit(nodes * sizeof(Link))
        self._journal.commit((placements + leaps * MOST_PLACEMENTS) * sizeof(Placement))
        self._slots.commit(max(3 * nodes, layout.SMALL_TABLE) * SLOT_BYTES)

    def _give_up(self, endings: bytearray, efforts: "array[int]") -> None:
        """The system has refused memory that was within the budget."""
        state = self.state
        endings[state.finished] = layout.OUT_OF_MEMORY
        efforts[state.finished] = state.earlier_states + state.stored if state.under_way else 0
        state.finished, state.under_way, self._holds_much = state.finished + 1, False, True
