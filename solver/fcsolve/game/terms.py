"""What a file, an option or a caller says about the game. Options go over the file, and defaults fill the rest."""

from collections.abc import Iterable
from typing import NamedTuple

from fcsolve.game.deals import parse_deal_number
from fcsolve.game.errors import InputError
from fcsolve.game.programs import program_named
from fcsolve.game.rules import RULE_NAMES, Rules


class Terms(NamedTuple):
    """Each field is None if nothing is said of it."""

    game: str | None = None
    cells: int | None = None
    columns: int | None = None
    empty: str | None = None
    build: str | None = None
    runs: str | None = None
    take_back: bool | None = None
    base: str | None = None
    numbering: str | None = None
    dealing: str | None = None
    program: str | None = None

    @classmethod
    def of(cls, rules: Rules | str | None) -> "Terms":
        """`Rules` settle every rule. A game's name settles only the game."""
        return cls(**vars(rules)) if isinstance(rules, Rules) else cls(None if rules is None else Rules(rules).game)

    def over(self, other: "Terms") -> "Terms":
        """These terms, and the `other` ones where these are silent.

        If these name another game, only the other's changes to its own game carry over. So "bakers-kings" over
        FreeCell with 2 cells and any card in an empty column has 2 cells, and takes kings only.
        """
        usual = Terms(other.game).rules()
        if self.game is not None and Rules(self.game) != usual:
            other = other._replace(**{name: None for name, it in vars(usual).items() if getattr(other, name) == it})
        return Terms._make(theirs if mine is None else mine for mine, theirs in zip(self, other, strict=True))

    def rules(self) -> Rules:
        """A program that lets cards come back implies that rule."""
        said = {name: value for name in RULE_NAMES if (value := getattr(self, name)) is not None}
        implied = Rules(**said).game in program_named(self.program).takes_back_in
        said.setdefault("take_back", implied)
        return Rules(**said)

    def options(self) -> list[str]:
        """Those that say the same on a command line."""
        return [option(name, value) for name, value in self._asdict().items() if value is not None]

    def numbering_used(self) -> str:
        """The numbering that is named, or else the program's."""
        program = program_named(self.program)
        if numbering := self.numbering or program.numbering:
            return numbering
        raise InputError(
            f"fcsolve cannot deal by number as {program.title} does; give the board, "
            "or use --numbering microsoft for Microsoft's deal of that number"
        )

    def dealing_used(self) -> str:
        """The way of dealing that is named, or else the program's."""
        return program_named(self.program).dealing if self.dealing is None else self.dealing

    def deal_number(self, typed: str) -> tuple[int, str]:
        """The number and its numbering. "ms617" says whose it is, whatever these terms say."""
        number, numbering = parse_deal_number(typed, "")
        return number, numbering or self.numbering_used()


def agreed(statements: list[Terms], given: Terms) -> Terms:
    """All that one text states. Where it disagrees with itself, the `given` terms must settle it."""
    fields = {}
    for name, *said in zip(Terms._fields, *statements, strict=True) if statements else ():
        values = [value for value in dict.fromkeys(said) if value is not None]
        if len(values) == 1:
            fields[name] = values[0]
        elif values and getattr(given, name) is None:
            raise InputError(f"the text disagrees with itself {choice_on(name, values[:5])}")
    return Terms(**fields)


def option(name: str, value: object) -> str:
    """The option that gives a term this value."""
    flag = name.replace("_", "-")
    return f"--{'no-' * (not value)}{flag}" if isinstance(value, bool) else f"--{flag} {value}"


def choice_on(name: str, values: Iterable[object]) -> str:
    """ "on the cells; use --cells 2 or --cells 4"."""
    subject = "taking cards back" if name == "take_back" else f"the {name}"
    return f"on {subject}; use {' or '.join(option(name, value) for value in values)}"
