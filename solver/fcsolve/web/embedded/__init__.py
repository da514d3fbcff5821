"""Writes fcsolve.mjs, the module for game makers: `solver.js` with the deciding kernel and its records inside."""

import base64
import json
import zlib
from importlib.resources import files

from fcsolve.engine.runtime.saved import Name
from fcsolve.engine.runtime.webassembly import modules
from fcsolve.engine.tuned.export import description
from fcsolve.engine.tuned.searcher import new_state
from fcsolve.game.cards import RANKS
from fcsolve.game.deals import LAST_DEAL
from fcsolve.game.rules import Rules
from fcsolve.version import __version__

_GAMES = (Rules("freecell"), Rules("bakers"))
_TYPES = "fcsolve.d.mts"


def module_files() -> dict[str, bytes]:
    """The module and its types, by their names."""
    kernels = modules([Name("tuned", (rules.build == "suit",)) for rules in _GAMES]).values()
    games = {
        rules.game: {
            "cells": rules.cells,
            "columns": rules.columns,
            "kernel": _packed(kernel),
            "record": _packed(bytes(new_state(rules)).rstrip(b"\0")),
        }
        for rules, kernel in zip(_GAMES, kernels, strict=True)
    }
    engine = description() | {"games": games, "ranks": RANKS, "lastDeal": LAST_DEAL}
    source = (files(__name__) / "solver.js").read_text(encoding="utf-8")
    source = source.replace('JSON.parse("$ENGINE")', json.dumps(engine, separators=(",", ":")))
    heading = f"/*! fcsolve {__version__}, under the MIT licence */\n"
    return {"fcsolve.mjs": (heading + source).encode(), _TYPES: (files(__name__) / _TYPES).read_bytes()}


def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 9)).decode()
