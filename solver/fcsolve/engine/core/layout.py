"""The records that the kernels have in common."""

from ctypes import c_uint32, sizeof

from fcsolve.engine.runtime.records import Items, Record, number, pointer, record

SLOT_BYTES = sizeof(c_uint32)


@record
class HashTable(Record):
    slots: Items[int] = pointer(c_uint32)
    mask: int = number()  # one less than the number of slots in use
