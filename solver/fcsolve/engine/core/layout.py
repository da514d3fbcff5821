"""The records that the kernels have in common."""

from ctypes import c_int64

from fcsolve.engine.runtime.records import Items, Record, number, pointer, record


@record
class HashTable(Record):
    slots: Items[int] = pointer(c_int64)
    mask: int = number()  # one less than the number of slots in use
