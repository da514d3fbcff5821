"""How far a search may go before it answers "undecided"."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from fcsolve.game.errors import InputError

LimitName: TypeAlias = Literal["states", "time", "memory", "interrupt"]

DEFAULT_MEMORY = 4 * 2**30


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Limits on one search: positions, seconds, and bytes for its tables. None means no limit."""

    max_states: int | None = None
    timeout: float | None = None
    max_memory: int = DEFAULT_MEMORY

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not value > 0:
                raise InputError(f"{name} must be above zero, not {value}")


DEFAULT_LIMITS = Limits()
