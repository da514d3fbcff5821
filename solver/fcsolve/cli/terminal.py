"""The standard streams: what they can show, and messages on standard error."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any, TextIO

from fcsolve.game.drawing import SUIT_SYMBOLS, Style


def output_style() -> Style:
    """Suit symbols and colour on a terminal that shows them; plain letters in a pipe or a file."""
    wants_colour = is_screen(sys.stdout) or bool(os.environ.get("FORCE_COLOR"))
    return Style(
        symbols=is_screen(sys.stdout) and _can_show("".join(SUIT_SYMBOLS.values())),
        colour=wants_colour and not os.environ.get("NO_COLOR"),
    )


def is_screen(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def is_interactive() -> bool:
    """Whether standard input is a keyboard or closed, so that no board is on its way."""
    return sys.stdin is None or sys.stdin.isatty()


def warn(message: str, block: str = "") -> None:
    """One line on standard error, and under it any block of our own text."""
    with suppress(OSError):
        print(f"fcsolve: {printable(message)}", *block.splitlines(), sep="\n", file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """Control characters from users' files are shown, not obeyed."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(word: str) -> str:
    """As this system's shell takes it, in a command that is printed to be copied."""
    import shlex
    import subprocess

    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


def announce_compiling() -> None:
    """Have the engine explain its wait if it has to compile, and any trouble with that.

    For a person at a terminal it then compiles the other searches too. Other programs get no process unasked.
    """
    from fcsolve.engine.runtime import loader

    message = "compiling the search for this machine; later runs start at once"

    def announce() -> None:
        loader.on_compile = lambda: None
        warn(message)

    def show(percent: int) -> None:
        import shutil

        line = f"fcsolve: {percent:2}% {message}"[: shutil.get_terminal_size().columns - 1] if percent < 100 else ""
        with suppress(OSError):
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)

    loader.on_trouble = warn
    if is_screen(sys.stderr):
        loader.on_compile, loader.on_progress = lambda: None, show
        if not os.environ.get("CI"):
            os.environ.setdefault(loader.AHEAD_VARIABLE, "1")  # the processes that serve a page inherit it
    else:
        loader.on_compile, loader.on_progress = announce, lambda _: None


def print_json(document: object) -> None:
    import json

    print(json.dumps(document))


def prepare_streams() -> None:
    """Make printing safe where a stream is closed, or its encoding lacks a character."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        if sys.stdout.isatty() or sys.stderr.isatty():
            import colorama

            colorama.just_fix_windows_console()  # the classic console obeys escape codes only when asked to
        if (output := sys.__stdout__) and not output.isatty():
            _report_closed_pipe(getattr(output.buffer, "raw", output.buffer))


def _report_closed_pipe(raw: Any) -> None:
    """Windows calls writing to one an invalid argument."""

    def write_or_report(data: bytes) -> Any:
        try:
            return type(raw).write(raw, data)
        except OSError as error:
            raise OSError(errno.EPIPE if error.errno == errno.EINVAL else error.errno, error.strerror) from None

    raw.write = write_or_report


def discard_output() -> None:
    """Drop what standard output cannot take, or Python would complain of it on the way out."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _can_show(text: str) -> bool:
    return text.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == text
