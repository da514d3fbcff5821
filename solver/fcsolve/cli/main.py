"""The entry point: finds the command, runs it, and turns each failure into one line and an exit status."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from fcsolve.cli import status, terminal
from fcsolve.cli.commands import COMMANDS, load_command
from fcsolve.game.errors import DoubtfulPictureError, InputError

if TYPE_CHECKING:
    import click


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default this process's, and return its exit status."""
    if arguments is None:
        # Collecting garbage among fresh imports, and again on the way out, would take a tenth of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        terminal.prepare_streams()
        outcome = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except DoubtfulPictureError as doubt:
        terminal.warn(str(doubt))
        return _fail("or correct this best reading, and give it as text:", status.BAD_INPUT, doubt.text)
    except InputError as error:
        return _fail(str(error), status.BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", status.INTERRUPTED)
    except MemoryError as error:
        return _fail(str(error) or "out of memory", status.UNDECIDED)
    except BrokenPipeError:
        terminal.discard_output()
        return status.BROKEN_PIPE
    except OSError as error:
        terminal.discard_output()
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}", status.BAD_INPUT)
    return outcome


def _run(arguments: list[str]) -> int:
    if not arguments and terminal.is_interactive():
        arguments = ["--help"]
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    if arguments and arguments[0] in COMMANDS:
        return _invoke(arguments[0], f"fcsolve {arguments[0]}", arguments[1:])
    match arguments:
        case ["--deal", number] | ["--deal", number, "--json"]:
            # There is nothing to parse, and importing click takes longer than deciding almost any deal.
            from fcsolve.cli.printing.solution import Display
            from fcsolve.cli.solving import solve_and_print
            from fcsolve.cli.start import numbered_start
            from fcsolve.game.terms import Terms

            terminal.announce_compiling()
            return solve_and_print(numbered_start(number, Terms()), Display(as_json=len(arguments) == 3))
    _refuse_stray_command(arguments)
    return _invoke("solve", "fcsolve", arguments)


def _invoke(name: str, program: str, arguments: list[str]) -> int:
    import click

    command = load_command(name)
    _refuse_repeats(command, arguments)
    try:
        with command.make_context(program, arguments, help_option_names=["-h", "--help"]) as context:
            terminal.announce_compiling()
            return command.invoke(context) or status.ANSWERED
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        message = " ".join(error.format_message().split())
        raise InputError(message[:1].lower() + message[1:]) from None


def _refuse_repeats(command: "click.Command", arguments: list[str]) -> None:
    """click would keep the last value and drop the others in silence."""
    given = [word.partition("=")[0] for word in arguments]
    for parameter in command.params:
        if not parameter.multiple and not getattr(parameter, "is_flag", True) and given.count(parameter.opts[0]) > 1:
            raise InputError(f"{parameter.opts[0]} is given twice; this command takes it once")


def _refuse_stray_command(arguments: list[str]) -> None:
    """A command that is mistyped or not first would be taken for a board's file."""
    for before, word in pairwise(arguments):
        if word in COMMANDS and not before.startswith("-") and not os.path.exists(word):
            raise InputError(f"the command comes before its options: start with 'fcsolve {word}'")
    word = arguments[0] if arguments else ""
    if not word.isalpha() or os.path.exists(word):
        return
    from difflib import get_close_matches

    close = get_close_matches(word.lower(), COMMANDS, n=1)
    advice = f"did you mean 'fcsolve {close[0]}'?" if close else f"the commands are {', '.join(COMMANDS)}"
    raise InputError(f"there is no command or file {word!r}; {advice}")


def _fail(message: str, outcome: int, block: str = "") -> int:
    terminal.warn(message, block)
    return outcome
