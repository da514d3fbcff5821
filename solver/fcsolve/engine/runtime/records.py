"""C structures that Python and the kernels both read by field name.

    @record
    class Stack(Record):
        size: int = number()
        cards: Items[int] = array(c_uint8, 52)
        nodes: Items[Node] = pointer(Node)
        by_suit = True

In a kernel every integer field reads as int64, so signedness never mixes. Indices do not wrap.
`items[i] = other` copies a whole record. A plain class attribute, like `by_suit`, is a compile-time
constant, and so is `len` of an array: a layout made by a function specialises the kernel.
"""

import ctypes
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R", bound="type[Record]")


class Items(Protocol[T]):
    """An array inside a record, or a buffer that a record points to."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


class Record(ctypes.Structure):
    pass


class _Field:
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype


def number(ctype: Any = ctypes.c_int64) -> Any:
    return _Field(ctype)


def nested(layout: type[Record]) -> Any:
    return _Field(layout)


def array(ctype: Any, *shape: int) -> Any:
    for length in reversed(shape):
        ctype = ctype * length
    return _Field(ctype)


def pointer(ctype: Any) -> Any:
    return _Field(ctypes.POINTER(ctype))


def record(layout: R) -> R:
    """Turn the declared fields into a C structure. A subclass adds its fields after those of its base."""
    layout._fields_ = [(name, field.ctype) for name, field in vars(layout).items() if isinstance(field, _Field)]
    return layout
