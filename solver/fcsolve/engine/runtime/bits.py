"""Single machine instructions on int64, each with a plain Python twin that defines it."""

from typing import Any

from llvmlite import ir
from numba import types

from fcsolve.engine.runtime.jit import primitive

INT64 = ir.IntType(64)
_WORD = 2**64 - 1
_ZERO_IS_DEFINED = ir.IntType(1)(0)
_GOLDEN_RATIO = 0x9E3779B97F4A7C15


def _signed(word: int) -> int:
    return ((word + 2**63) & _WORD) - 2**63


def as_words(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    return [context.cast(builder, v, t, types.int64) for v, t in zip(values, signature.args, strict=True)]


def count(bits: int) -> int:
    """How many bits are set."""
    return (bits & _WORD).bit_count()


@primitive(count, lambda bits: types.int64)
def _count(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ctpop(*as_words(context, builder, signature, values))


def lowest(bits: int) -> int:
    """The index of the lowest set bit; 64 if there is none."""
    return (bits & -bits).bit_length() - 1 if bits else 64


@primitive(lowest, lambda bits: types.int64)
def _lowest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(*as_words(context, builder, signature, values), _ZERO_IS_DEFINED)


def highest(bits: int) -> int:
    """The index of the highest set bit; -1 if there is none."""
    return (bits & _WORD).bit_length() - 1


@primitive(highest, lambda bits: types.int64)
def _highest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.sub(INT64(63), builder.ctlz(*as_words(context, builder, signature, values), _ZERO_IS_DEFINED))


def scramble(word: int) -> int:
    """A hash of all 64 bits, good in all 64: the two halves of a 128-bit product, folded together."""
    product = (word & _WORD) * _GOLDEN_RATIO
    return _signed(product ^ product >> 64)


@primitive(scramble, lambda word: types.int64)
def _scramble(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    wide = ir.IntType(128)
    (word,) = as_words(context, builder, signature, values)
    product = builder.mul(builder.zext(word, wide), wide(_GOLDEN_RATIO))
    return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), INT64)


def remainder(dividend: int, divisor: int) -> int:
    """`%` for operands below 2**32 that are not negative, without Python's corrections for sign."""
    return dividend % divisor


@primitive(remainder, lambda dividend, divisor: types.int64)
def _remainder(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    narrow = [builder.trunc(word, ir.IntType(32)) for word in as_words(context, builder, signature, values)]
    return builder.zext(builder.urem(*narrow), INT64)


def choose(condition: int, if_true: int, if_false: int) -> int:
    """A conditional move, for conditions that a branch predictor would miss."""
    return if_true if condition else if_false


@primitive(choose, lambda condition, if_true, if_false: types.int64)
def _choose(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    condition, if_true, if_false = as_words(context, builder, signature, values)
    choice = builder.select(builder.icmp_signed("!=", condition, INT64(0)), if_true, if_false)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice
