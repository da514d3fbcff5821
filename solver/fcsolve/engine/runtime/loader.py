"""Loads a kernel from saved object code, which takes a tenth of the time that importing Numba does."""

import ctypes
import os
import sys
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import PathFinder
from typing import Any, TypeAlias

from fcsolve.engine.runtime.records import Record
from fcsolve.engine.runtime.target import ENTRY, host_cpu

Kernel: TypeAlias = Callable[[Record], int]

on_compile: Callable[[], None] = lambda: None  # noqa: E731 - the command line replaces it to warn of the wait

_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
_ENGINE = os.path.dirname(os.path.dirname(__file__))
_loaded: dict[tuple[str, tuple[int, ...]], Kernel] = {}
_owners: list[Any] = []  # whatever holds the loaded code in memory
_lock = threading.Lock()


def load(kernel: str, *variant: int) -> Kernel:
    """The compiled `run` of `engine.<kernel>.kernel`, for the record class `layout(*variant)`. It frees the GIL."""
    with _lock:
        if (kernel, variant) not in _loaded:
            _loaded[kernel, variant] = _load(kernel, tuple(map(int, variant)))
        return _loaded[kernel, variant]


def cache_directory() -> str:
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("FCSOLVE_CACHE_DIR") or os.path.join(user_cache, "fcsolve")


def _load(kernel: str, variant: tuple[int, ...]) -> Kernel:
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        from fcsolve.engine.runtime.compiler import python_function

        return python_function(kernel)  # type: ignore[no-any-return]
    try:
        address = _link(_object_code(kernel, variant))
    except (OSError, RuntimeError, AttributeError):
        from fcsolve.engine.runtime.compiler import c_function

        on_compile()
        _owners.append(c_function(kernel, variant))
        address = _owners[-1].address
    function = _SIGNATURE(address)
    return lambda state: int(function(ctypes.addressof(state)))


def _object_code(kernel: str, variant: tuple[int, ...]) -> bytes:
    """From the cache if it is there and whole; otherwise compiled, and saved if that is possible."""
    key = _digest(repr(variant).encode() + _environment() + _sources(kernel))
    path = os.path.join(cache_directory(), f"{'-'.join(map(str, (kernel, *variant)))}-{key.hex()}.o")
    with suppress(OSError), open(path, "rb") as file:
        checksum, code = file.read(len(key)), file.read()
        if checksum == _digest(key + code):
            return code
    on_compile()
    code = _compile(kernel, variant)
    with suppress(OSError):
        _save(path, _digest(key + code) + code)
    return code


def _digest(data: bytes) -> bytes:
    """64 bits against accidents, without the start-up cost of hashlib."""
    return (zlib.crc32(data) << 32 | zlib.crc32(data[::-1])).to_bytes(8)


def _environment() -> bytes:
    import llvmlite

    numba = PathFinder.find_spec("numba")  # found, not imported
    version = _read(os.path.join(os.path.dirname(numba.origin), "_version.py")) if numba and numba.origin else b""
    checks = os.environ.get("NUMBA_BOUNDSCHECK", "0")
    return version + repr((llvmlite.__version__, sys.platform, host_cpu(), checks)).encode()


def _sources(kernel: str) -> bytes:
    folders = [os.path.join(_ENGINE, *parts) for parts in (["runtime"], ["core"], [kernel, "kernel"])]
    paths = [os.path.join(f, name) for f in folders for name in sorted(os.listdir(f)) if name.endswith(".py")]
    return b"".join(map(_read, paths))


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _compile(kernel: str, variant: tuple[int, ...]) -> bytes:
    """In another process, so that Numba's memory and settings stay out of this one."""
    import subprocess

    # The whole kernel is optimised once at the end, so Numba need not optimise each helper.
    settings = {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", "fcsolve.engine.runtime.compiler", kernel, *map(str, variant)]
    child = subprocess.run(command, env=os.environ | settings, stdin=subprocess.DEVNULL, capture_output=True)
    if child.returncode:
        raise RuntimeError(child.stderr.decode(errors="replace"))
    return child.stdout


def _save(path: str, content: bytes) -> None:
    """Write beside the target and rename, so that two first runs never see half a file."""
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    partial = f"{path}.{os.urandom(8).hex()}"
    try:
        with open(partial, "wb") as file:
            file.write(content)
        os.replace(partial, path)
    finally:
        with suppress(OSError):
            os.remove(partial)


def _link(code: bytes) -> int:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    jit = llvm.create_lljit_compiler()
    library = (
        llvm.JITLibraryBuilder().add_object_img(code).add_current_process().export_symbol(ENTRY).link(jit, "kernel")
    )
    _owners.append((jit, library))
    return int(library[ENTRY])
