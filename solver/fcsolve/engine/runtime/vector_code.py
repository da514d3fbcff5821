"""Compiles the operations of `lanes` to LLVM's vector instructions, which it maps to those of the processor."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, lower_cast, models, register_model

from fcsolve.engine.runtime import lanes
from fcsolve.engine.runtime.bits import INT64
from fcsolve.engine.runtime.lanes import TABLE_SIZE, WIDTH
from fcsolve.engine.runtime.references import BYTE, tag
from fcsolve.engine.runtime.target import host_cpu

INT32 = ir.IntType(32)
VECTOR = ir.VectorType(BYTE, WIDTH)
TABLE = ir.VectorType(BYTE, TABLE_SIZE)
ZEROS = VECTOR(None)
HAS_BYTE_SHUFFLE = "+avx2" in host_cpu()[1].split(",")


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


class _MaskType(types.Type):  # type: ignore[misc]
    """A card set that a comparison gave. It stays a vector, of 0 and -1, until it is used as a number."""

    def __init__(self) -> None:
        super().__init__(name="Mask")

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.safe if other == types.int64 else None

    def unify(self, context: Any, other: Any) -> Any:
        return types.int64 if isinstance(other, types.Integer) else None


LANES, MASK = _LanesType(), _MaskType()


@register_model(_LanesType)
@register_model(_MaskType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, VECTOR)


@lower_cast(MASK, types.int64)
def _mask_to_set(context: Any, builder: Any, given: Any, wanted: Any, mask: Any) -> Any:
    return builder.bitcast(builder.icmp_signed("<", mask, ZEROS), INT64)


def _set_to_mask(builder: Any, cards: Any) -> Any:
    """Spelled out, since LLVM may build the vector for a plain cast one lane at a time."""
    words = builder.insert_element(ir.VectorType(INT64, WIDTH // 8)(None), cards, INT32(0))
    repeated = builder.bitcast(_shuffle(builder, words, [0] * words.type.count), VECTOR)
    own_byte = _shuffle(builder, repeated, [lane // 8 + lane // 16 * 16 for lane in range(WIDTH)])
    own_bit = VECTOR([1 << lane % 8 for lane in range(WIDTH)])
    return _compare("==", builder, builder.and_(own_byte, own_bit), own_bit)


def _define(function: Any, result: Any, emit: Callable[..., Any], *operands: Any) -> None:
    """Compile `function` by `emit(builder, *values)`. Each operand is a type, or a type's class for any of its kind.

    A number given where LANES is expected is spread over all lanes, and an array or literal is passed with its type.
    """
    is_operator = function.__module__ == "_operator"

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = function
        prefer_literal = True

        def generic(self, arguments: Any, keywords: Any) -> Any:
            if is_operator and (arguments[0] != operands[0] or (result == MASK == operands[0] != arguments[-1])):
                return None
            return signature(result, *arguments)

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        prepared = map(partial(_prepare, context, builder), values, call.args, operands)
        return emit(builder, *prepared) or context.get_dummy_value()

    matched = [
        kind if is_operator and (index == 0 or kind == MASK) else types.Any for index, kind in enumerate(operands)
    ]
    infer_global(function)(Typing)
    lower_builtin(function, *matched)(lower)


def _prepare(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if wanted is types.Literal:
        return given.literal_value
    if wanted is types.Array:
        return value, given.family
    if given == wanted:
        return value
    if wanted == LANES and given == types.literal(0):
        return ZEROS
    word = context.cast(builder, value, given, types.int64)
    if wanted == MASK:
        return _set_to_mask(builder, word)
    if wanted != LANES:
        return word
    first = builder.insert_element(VECTOR(None), builder.trunc(word, BYTE), INT32(0))
    return _shuffle(builder, first, [0] * WIDTH)


def _shuffle(builder: Any, vector: Any, sources: Any, second: Any = None) -> Any:
    return builder.shuffle_vector(vector, second or vector, ir.VectorType(INT32, len(sources))(list(sources)))


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _pairwise(name: str, builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.{name}.v64i8", VECTOR, left, right)


def _compare(relation: str, builder: Any, left: Any, right: Any) -> Any:
    """The fence costs nothing. Without it LLVM narrows masks to 64 bits, and rebuilds them one lane at a time."""
    mask = builder.sext(builder.icmp_signed(relation, left, right), VECTOR)
    floats = builder.bitcast(mask, ir.VectorType(ir.FloatType(), WIDTH // 4))
    return builder.bitcast(_call(builder, "llvm.arithmetic.fence.v16f32", floats.type, floats), VECTOR)


def _item(builder: Any, vector: Any, lane: Any) -> Any:
    return builder.sext(builder.extract_element(vector, lane), INT64)


def _read(builder: Any, array: Any, kind: Any = VECTOR) -> Any:
    address, family = array
    return tag(builder, builder.load(builder.bitcast(address, kind.as_pointer()), align=1), family)


def _write(builder: Any, array: Any, vector: Any) -> None:
    address, family = array
    tag(builder, builder.store(vector, builder.bitcast(address, VECTOR.as_pointer()), align=1), family)


def _where(builder: Any, cards: Any, inside: Any, outside: Any) -> Any:
    if outside is ZEROS:
        return builder.and_(cards, inside)
    return builder.select(builder.icmp_signed("<", cards, ZEROS), inside, outside)


def _look_up(builder: Any, array: Any, indices: Any) -> Any:
    in_range = _pairwise("umin", builder, indices, VECTOR([TABLE_SIZE - 1] * WIDTH))
    return _pick(builder, _read(builder, array, TABLE), in_range)


def _member(builder: Any, cards: Any, indices: Any) -> Any:
    table = builder.bitcast(builder.zext(cards, ir.IntType(8 * TABLE_SIZE)), TABLE)
    byte = _pick(builder, table, builder.lshr(indices, VECTOR([3] * WIDTH)))
    bit = _pick(
        builder, TABLE([1 << index % 8 for index in range(TABLE_SIZE)]), builder.and_(indices, VECTOR([7] * WIDTH))
    )
    return _compare("==", builder, builder.and_(byte, bit), bit)


def _pick(builder: Any, table: Any, indices: Any) -> Any:
    if HAS_BYTE_SHUFFLE:  # LLVM has no portable form of this instruction
        doubled = _shuffle(builder, table, [*range(TABLE_SIZE)] * 2)
        halves = [_shuffle(builder, indices, range(start, start + 32)) for start in (0, 32)]
        low, high = [_call(builder, "llvm.x86.avx2.pshuf.b", half.type, doubled, half) for half in halves]
        return _shuffle(builder, low, range(WIDTH), high)
    found = VECTOR(None)
    for lane in map(INT32, range(WIDTH)):
        entry = builder.extract_element(table, builder.extract_element(indices, lane))
        found = builder.insert_element(found, entry, lane)
    return found


def _gather(builder: Any, vector: Any, flip: int, shift: int) -> Any:
    return _shuffle(builder, vector, lanes.gather_sources(flip, shift))


def _total(builder: Any, vector: Any) -> Any:
    unsigned = builder.zext(builder.xor(vector, VECTOR([-128] * WIDTH)), ir.VectorType(INT32, WIDTH))
    biased = _call(builder, "llvm.vector.reduce.add.v64i32", INT32, unsigned)
    return builder.sub(builder.zext(biased, INT64), INT64(128 * WIDTH))


def _smallest(builder: Any, vector: Any) -> Any:
    return builder.sext(_call(builder, "llvm.vector.reduce.smin.v64i8", BYTE, vector), INT64)


def _digest(builder: Any, vector: Any) -> Any:
    kind = ir.VectorType(INT32, WIDTH // 4)
    words = builder.bitcast(vector, kind)
    mixed = builder.xor(words, builder.lshr(words, kind([15] * kind.count)))
    products = builder.mul(mixed, kind(lanes.DIGEST_FACTORS))
    return builder.zext(_call(builder, "llvm.vector.reduce.add.v16i32", INT32, products), INT64)


_define(operator.getitem, types.int64, _item, LANES, types.int64)
_define(operator.add, LANES, partial(_pairwise, "sadd.sat"), LANES, LANES)
_define(operator.sub, LANES, partial(_pairwise, "ssub.sat"), LANES, LANES)
_define(operator.and_, LANES, ir.IRBuilder.and_, LANES, LANES)
_define(operator.xor, LANES, ir.IRBuilder.xor, LANES, LANES)
_define(operator.eq, MASK, partial(_compare, "=="), LANES, LANES)
_define(operator.lt, MASK, partial(_compare, "<"), LANES, LANES)
_define(operator.gt, MASK, partial(_compare, ">"), LANES, LANES)
_define(operator.and_, MASK, ir.IRBuilder.and_, MASK, MASK)
_define(operator.or_, MASK, ir.IRBuilder.or_, MASK, MASK)
_define(operator.invert, MASK, ir.IRBuilder.not_, MASK)
_define(lanes.read, LANES, _read, types.Array)
_define(lanes.write, types.none, _write, types.Array, LANES)
_define(lanes.own_index, LANES, lambda builder: VECTOR(list(range(WIDTH))))
_define(lanes.where, LANES, _where, MASK, LANES, LANES)
_define(lanes.minimum, LANES, partial(_pairwise, "smin"), LANES, LANES)
_define(lanes.maximum, LANES, partial(_pairwise, "smax"), LANES, LANES)
_define(lanes.look_up, LANES, _look_up, types.Array, LANES)
_define(lanes.member, MASK, _member, types.int64, LANES)
_define(lanes.gather, LANES, _gather, LANES, types.Literal, types.Literal)
_define(lanes.total, types.int64, _total, LANES)
_define(lanes.smallest, types.int64, _smallest, LANES)
_define(lanes.digest, types.int64, _digest, LANES)
