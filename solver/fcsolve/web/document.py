"""Puts an answer and the files of assets/ together into one HTML document."""

import base64
import hashlib
import json
import re
from html import escape
from importlib.resources import files
from string import Template

from fcsolve import __version__
from fcsolve.analysis.answers import Profile, Review
from fcsolve.engine.solve import solve
from fcsolve.formats.boards import board_text
from fcsolve.game.board import Board
from fcsolve.game.moves import Move
from fcsolve.game.result import Result
from fcsolve.web.saved.playback import Playback, board_playback, result_playback, review_playback
from fcsolve.web.saved.summary import Summary, profile_summary, result_summary, review_summary

_STYLES = ("saved/page.css", "table/table.css")
# Joined into one module, so each may use the names of those before it.
_SCRIPTS = (
    *(f"table/{name}.js" for name in ("cards", "positions", "layout", "table", "words")),
    *(f"saved/{name}.js" for name in ("player", "main")),
)

# Control characters, and the lone surrogates that stand for a file name's undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def html_page(answer: Result | Review | Profile, *, title: str | None = None) -> str:
    """A self-contained HTML page that shows `answer` on a card table. Save it as UTF-8.

    `title` is plain text. A profile holds no moves, so a win is searched for to go with it.
    """
    if isinstance(answer, Result):
        playback = result_playback(answer)
        summary = result_summary(answer, playback["lines"][0]["moves"])
    elif isinstance(answer, Review):
        playback, summary = review_playback(answer), review_summary(answer)
    elif isinstance(answer, Profile):
        playback, summary = _profile_playback(answer), profile_summary(answer)
    else:
        raise TypeError(f"a page shows a Result, a Review or a Profile, not {type(answer).__name__}")
    return _document(answer.board, summary, playback, title)


def _profile_playback(profile: Profile) -> Playback:
    return result_playback(solve(profile.board)) if profile.verdict == "solvable" else board_playback(profile.board)


def _document(board: Board, summary: Summary, playback: Playback, title: str | None) -> str:
    style, script = _assets(*_STYLES), _assets(*_SCRIPTS)
    return Template(_assets("saved/page.html")).substitute(
        policy=_policy(style, script),
        version=__version__,
        style=style,
        script=script,
        drawings=_assets("table/drawings.svg"),
        title=_text(title or board.rules.title),
        rules=_text(board.rules.title if title else ""),
        tone=summary.tone,
        headline=_text(summary.headline),
        detail=_text(summary.detail),
        facts="".join(f"<div><dt>{_text(name)}</dt><dd>{_text(value)}</dd></div>" for name, value in summary.facts),
        plain=_text(_plain_text(board, playback)),
        game=json.dumps(playback, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _assets(*names: str) -> str:
    folder = files("fcsolve.web")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _text(text: str) -> str:
    return escape(_UNPRINTABLE.sub("\ufffd", text))


def _policy(style: str, script: str) -> str:
    """Has the browser refuse every request, and every style and script but these."""
    return f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _plain_text(board: Board, playback: Playback) -> str:
    """For previews in mail and file managers, which run no scripts."""
    rows = [board_text(board)]
    for line in playback["lines"]:
        if line["moves"]:
            rows += ["", line["name"]]
        for step in line["moves"]:
            rows.append(f"{step['number'] or '':>3}  {Move(step['from'], step['to'], tuple(step['cards']))}")
    return "\n".join(rows)
