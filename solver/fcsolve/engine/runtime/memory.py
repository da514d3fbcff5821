"""Big zeroed buffers that cost real memory only where they are touched."""

import ctypes
import mmap
import os
import sys
from contextlib import suppress
from typing import Any

_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_SMALLEST_RESERVATION = 2**16


def affordable(wanted: int) -> int:
    """`wanted` bytes, or three quarters of the machine's or container's memory if that is less."""
    sizes = []
    with suppress(AttributeError, ValueError, OSError):
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in _CGROUP_LIMITS:
        with suppress(ValueError, OSError), open(path, "rb") as file:
            sizes.append(int(file.read()))
    return min([wanted, *(size * 3 // 4 for size in sizes)])


class Arena:
    """Up to `wanted` bytes; `size` says how many the system granted. Keep it alive while a kernel points into it."""

    def __init__(self, wanted: int) -> None:
        self._map = _reserve(max(affordable(int(wanted)), _SMALLEST_RESERVATION))
        self.size = len(self._map)
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self._map))

    def items(self, ctype: Any, offset: int = 0) -> Any:
        """A pointer, `offset` bytes in, to assign to a record's pointer field."""
        return ctypes.cast(self.address + offset, ctypes.POINTER(ctype))

    def release(self) -> None:
        """Give the touched pages back to the system. Their contents are then undefined."""
        if sys.platform != "win32":
            self._map.madvise(mmap.MADV_DONTNEED)

    def prefer_huge_pages(self, start: int, length: int) -> None:
        """Spare a big table most of its page faults and address-cache misses."""
        if sys.platform == "linux" and length > 0:
            with suppress(OSError):
                self._map.madvise(mmap.MADV_HUGEPAGE, start - start % mmap.PAGESIZE, length)


def _reserve(size: int) -> mmap.mmap:
    """Under a limit on address space, settle for less, and leave some for the rest of the process."""
    with suppress(OSError, OverflowError):
        return _map(size)
    while size > _SMALLEST_RESERVATION:
        size //= 2
        with suppress(OSError, OverflowError):
            _map(size).close()
            return _map(size // 2)
    raise MemoryError("no memory is left for a search")


def _map(size: int) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    return mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
