"""The decorators that mark kernel code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import lower_builtin, type_callable

F = TypeVar("F", bound=Callable[..., Any])

# No reference counts, no exceptions and no Python wrappers: the object code then needs nothing of Numba.
OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


def inline(function: F) -> F:
    """Compile a helper into each of its callers."""
    return cast(F, numba.njit(forceinline=True, **OPTIONS)(function))


def outline(function: F) -> F:
    """Compile a helper once, and leave inlining to LLVM's judgement."""
    return cast(F, numba.njit(**OPTIONS)(function))


def primitive(twin: Callable[..., Any], typer: Callable[..., Any]) -> Callable[[F], F]:
    """Compile calls of the plain function `twin` into what the decorated function emits.

    `typer` maps the types of the arguments to that of the result.
    """

    def register(emit: F) -> F:
        type_callable(twin)(lambda context: typer)
        lower_builtin(twin, numba.types.VarArg(numba.types.Any))(emit)
        return emit

    return register
