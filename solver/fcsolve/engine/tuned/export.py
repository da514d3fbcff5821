"""Describes the deciding kernel to a caller in another language, so that it need not repeat a number of ours."""

from ctypes import sizeof
from typing import Any

from fcsolve.engine.core.layout import SLOT_BYTES, HashTable
from fcsolve.engine.core.numbering import CARD_NAMES
from fcsolve.engine.outcomes import VERDICTS
from fcsolve.engine.runtime.records import pointer
from fcsolve.engine.tuned.batch import VERDICT_OF_ENDING
from fcsolve.engine.tuned.boards import LIMIT_OF_ENDING
from fcsolve.engine.tuned.kernel import layout
from fcsolve.engine.tuned.kernel.layout import Link, Node, Piles, Placement, Search, Transfer
from fcsolve.engine.tuned.searcher import PLACEMENTS_PER_NODE
from fcsolve.engine.tuned.translation import PILE_NAMES

_LINE = 2**18  # placements or moves


def description() -> dict[str, Any]:
    """`fields` are offsets in the record. A buffer has the bytes of an item, and `fixed + each * nodes` items."""
    fields = _offsets(Search)
    fields["slots"] = fields["table"] + _offsets(HashTable)["slots"]
    fields |= {f"start_{name}": fields["start"] + offset for name, offset in _offsets(Piles).items()}
    buffers = {
        "nodes": (sizeof(Node), 0, 1),
        "links": (sizeof(Link), 0, 1),
        "journal": (sizeof(Placement), layout.MOST_PLACEMENTS, PLACEMENTS_PER_NODE),
        "slots": (SLOT_BYTES, 0, 2),
        "placements": (sizeof(Placement), _LINE, 0),
        "transfers": (sizeof(Transfer), _LINE, 0),
        "cards": (1, layout.BOARD_BYTES, 0),
        "endings": (1, 1, 0),
        "efforts": (8, 1, 0),
    }
    return {
        "recordBytes": sizeof(Search),
        "fields": fields,
        "lengthOffset": _offsets(pointer(Node))["length"],
        "pileBytes": len(Piles().cards[0]),
        "buffers": {name: dict(zip(("bytes", "fixed", "each"), row, strict=True)) for name, row in buffers.items()},
        "sources": {"deal": layout.DEAL_RANGE, "board": layout.BOARDS},
        "cards": CARD_NAMES,
        "endOfPile": layout.END_OF_PILE,
        "places": [PILE_NAMES.get(pile) for pile in range(layout.PILES)],
        "endings": [  # all but that of a win which the checker rejects
            {"verdict": VERDICTS[VERDICT_OF_ENDING[ending]], "limit": LIMIT_OF_ENDING.get(ending)}
            for ending in range(layout.REJECTED)
        ],
    }


def _offsets(record: Any) -> dict[str, int]:
    return {name: getattr(record, name).offset for name, _ in record._fields_}
