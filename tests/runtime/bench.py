"""A record with a field of every kind, and a way to compile a function of it."""

import ctypes
from ctypes import c_int8, c_int16, c_int64, c_uint8, c_uint32

from fcsolve.engine.runtime import jit  # noqa: F401 - brings the primitives
from fcsolve.engine.runtime.numba_glue import c_callback
from fcsolve.engine.runtime.records import Record, array, nested, number, pointer, record


@record
class Pair(Record):
    small = number(c_int16)
    unsigned = number(c_uint32)


@record
class Bench(Record):
    constant = 7

    left = array(c_int8, 64)
    right = array(c_uint8, 64)
    table = array(c_uint8, 16)
    words = array(c_int64, 64)
    grid = array(c_int8, 2, 64)
    word = number()
    case = number()
    pair = nested(Pair)
    pairs = array(Pair, 4)
    near = pointer(c_int16)
    far = pointer(c_int16)


def compiled(function):
    callback = c_callback(function, Bench)
    call = ctypes.CFUNCTYPE(c_int64, ctypes.c_void_p)
    return lambda bench: call(callback.address)(ctypes.addressof(bench))
