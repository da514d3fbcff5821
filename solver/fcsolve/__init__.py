"""An exhaustive solver and deal analyser for FreeCell and its relatives.

The names in `__all__` are the public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fcsolve.analysis.answers import Difficulty, Find, Finds, Hint, Profile, Review
    from fcsolve.analysis.finder import find
    from fcsolve.analysis.hints import hint
    from fcsolve.analysis.profiles import analyse
    from fcsolve.analysis.reviews import review
    from fcsolve.engine.solve import Progress, solve
    from fcsolve.formats.notation import read_moves
    from fcsolve.formats.reader import read_board
    from fcsolve.game.board import Board
    from fcsolve.game.checker import Replay, verify
    from fcsolve.game.deals import deal, random_deal
    from fcsolve.game.errors import IllegalMoveError, InputError
    from fcsolve.game.identify import identify
    from fcsolve.game.limits import Limits
    from fcsolve.game.moves import Move
    from fcsolve.game.result import Result
    from fcsolve.game.rules import Rules
    from fcsolve.proofs.checker import ProofCheck, check_proof
    from fcsolve.proofs.making import write_proof
    from fcsolve.survey.api import read_survey, run_survey
    from fcsolve.survey.results import Comparison, Survey, Tally
    from fcsolve.web.document import html_page

__version__ = "0.1.0"

__all__ = [
    "Board",
    "Comparison",
    "Difficulty",
    "Find",
    "Finds",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "Limits",
    "Move",
    "Profile",
    "Progress",
    "ProofCheck",
    "Replay",
    "Result",
    "Review",
    "Rules",
    "Survey",
    "Tally",
    "analyse",
    "check_proof",
    "deal",
    "find",
    "hint",
    "html_page",
    "identify",
    "random_deal",
    "read_board",
    "read_moves",
    "read_survey",
    "review",
    "run_survey",
    "solve",
    "verify",
    "write_proof",
]

# Loaded on first use, so that a command pays only for what it runs.
_HOMES = {
    "Board": "game.board",
    "Comparison": "survey.results",
    "Difficulty": "analysis.answers",
    "Find": "analysis.answers",
    "Finds": "analysis.answers",
    "Hint": "analysis.answers",
    "IllegalMoveError": "game.errors",
    "InputError": "game.errors",
    "Limits": "game.limits",
    "Move": "game.moves",
    "Profile": "analysis.answers",
    "Progress": "engine.solve",
    "ProofCheck": "proofs.checker",
    "Replay": "game.checker",
    "Result": "game.result",
    "Review": "analysis.answers",
    "Rules": "game.rules",
    "Survey": "survey.results",
    "Tally": "survey.results",
    "analyse": "analysis.profiles",
    "check_proof": "proofs.checker",
    "deal": "game.deals",
    "find": "analysis.finder",
    "hint": "analysis.hints",
    "html_page": "web.document",
    "identify": "game.identify",
    "random_deal": "game.deals",
    "read_moves": "formats.notation",
    "read_board": "formats.reader",
    "read_survey": "survey.api",
    "review": "analysis.reviews",
    "run_survey": "survey.api",
    "solve": "engine.solve",
    "verify": "game.checker",
    "write_proof": "proofs.making",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'fcsolve' has no attribute {name!r}")
        return getattr(import_module(f"fcsolve.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
