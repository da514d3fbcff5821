"""Each machine operation of the kernels agrees with the plain Python that defines it."""

import ctypes
import operator
import random

import numba
import pytest

from fcsolve.engine.runtime import bits, vector_code
from fcsolve.engine.runtime.lanes import (
    digest,
    gather,
    look_up,
    maximum,
    member,
    minimum,
    own_index,
    read,
    smallest,
    total,
    where,
    write,
)
from fcsolve.engine.runtime.records import Record, array, number, record
from fcsolve.engine.runtime.references import Reference

WORDS = [0, 1, -1, 2**62, -(2**63), 2**63 - 1]


@record
class Bench(Record):
    left = array(ctypes.c_int8, 64)
    right = array(ctypes.c_int8, 64)
    table = array(ctypes.c_int8, 16)
    word = number()
    lanes = array(ctypes.c_int8, 12, 64)
    numbers = array(ctypes.c_int64, 16)


def use_everything(bench):
    left, right, word = read(bench.left), read(bench.right), bench.word
    write(bench.lanes[0], left + right)
    write(bench.lanes[1], left - right)
    write(bench.lanes[2], left & right ^ 5)
    write(bench.lanes[3], minimum(left, right) + maximum(left, 3))
    write(bench.lanes[4], where(word, left, right))
    write(bench.lanes[5], where((left < right) & ~(left > 0) | (left == 7), own_index(), 0))
    write(bench.lanes[6], look_up(bench.table, left & 31))
    write(bench.lanes[7], gather(left, 3, 4))
    write(bench.lanes[8], gather(left, 1, 0))
    bench.numbers[0], bench.numbers[1], bench.numbers[2] = total(left), smallest(left), digest(left)
    bench.numbers[3], bench.numbers[4] = member(word, left & 63), left[word & 63]
    bench.numbers[5], bench.numbers[6] = (left > right) & word, bits.count(left < right)
    bench.numbers[7], bench.numbers[8], bench.numbers[9] = bits.count(word), bits.lowest(word), bits.highest(word)
    bench.numbers[10], bench.numbers[11] = bits.scramble(word), bits.choose(word, 3, 4)
    bench.numbers[12] = bits.remainder(word & 0xFFFF, 52)
    return 0


@pytest.mark.parametrize("byte_shuffle", sorted({False, vector_code.HAS_BYTE_SHUFFLE}))
def test_compiled_and_plain_agree(monkeypatch, byte_shuffle):
    monkeypatch.setattr(vector_code, "HAS_BYTE_SHUFFLE", byte_shuffle)
    compiled = numba.cfunc(numba.int64(Reference(Bench)))(use_everything)
    call = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(compiled.address)
    chance = random.Random(1)
    for word in WORDS + [chance.randrange(-(2**63), 2**63) for _ in range(100)]:
        plain = Bench.from_buffer_copy(chance.randbytes(ctypes.sizeof(Bench)))
        plain.word = word
        native = Bench.from_buffer_copy(plain)
        use_everything(plain)
        call(ctypes.addressof(native))
        assert list(native.numbers) == list(plain.numbers)
        assert all(map(operator.eq, map(bytes, native.lanes), map(bytes, plain.lanes)))
