"""A result in a sentence."""

from fcsolve.game.autoplay import AutoHome
from fcsolve.game.limits import LimitName
from fcsolve.game.result import Result

STOPPED_BY: dict[LimitName | None, str] = {
    "states": "the limit of positions (--max-states)",
    "time": "the time limit (--timeout)",
    "memory": "the memory limit (--max-memory)",
    "interrupt": "Ctrl-C",
    None: "a limit",
}
_COUNTING = {"cards": "counting single cards", "runs": "counting a run as one move"}


def counted(number: int, noun: str) -> str:
    """ "1 move", "5,517 positions"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def needs_autoplay_off(rule: AutoHome) -> str:
    return f"No win was found with --auto-home {rule}. This one needs autoplay turned off."


def describe_result(result: Result) -> str:
    positions = counted(result.states, "position")
    if result.verdict == "unsolvable":
        return f"Unsolvable: a complete search of {positions} found no win."
    if result.verdict == "undecided":
        return f"Undecided: stopped by {STOPPED_BY[result.limit]} after {positions}."
    # A search for the shortest win is told in its own count. Any other is told in steps, if it has them.
    if result.steps is not None and (result.lower_bound is None or result.counting == "steps"):
        length, counting = counted(result.steps, "step"), ""
    else:
        length, counting = counted(len(result.moves), "move"), f" ({_COUNTING[result.counting or 'cards']})"
    if result.optimal:
        return f"Solvable in {length}, proved shortest{counting}."
    if result.lower_bound is None:
        return f"Solvable in {length}{counting}."
    stopped = f" Stopped by {STOPPED_BY[result.limit]}." if result.limit else ""
    return f"Solvable in {length}; none shorter than {result.lower_bound}{counting}.{stopped}"
