"""Writes files without ever leaving half of one."""

import os
from contextlib import suppress
from typing import TypeAlias

from fcsolve.game.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"


def check_writable(path: FilePath, *inputs: FilePath | None) -> None:
    """Refuse, before any long work, an output that cannot be written or that is one of `inputs`."""
    name, target = os.fspath(path), os.path.realpath(path)
    folder = os.path.dirname(target)
    if not name:
        raise InputError("the name of the output file is empty")
    if os.path.isdir(target) or name.endswith(os.sep):
        raise InputError(f"cannot write {name}: it is a directory")
    if _is_stream(path):
        return
    if not os.path.isdir(folder):
        raise InputError(f"cannot write {name}: there is no directory {os.path.dirname(name) or folder}")
    exists = os.path.exists(target)
    if not os.access(folder, os.W_OK) or (exists and not os.access(target, os.W_OK)):
        raise InputError(f"cannot write {name}: permission denied")
    if exists and any(source and _is_same_file(source, target) for source in inputs):
        raise InputError(f"cannot write {name}: it is also the input")


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8, as `write_bytes` does."""
    write_bytes(path, text.encode(errors="replace"))


def write_bytes(path: FilePath, data: bytes) -> None:
    """Afterwards the file holds all of `data`, or, after any failure, what it held before."""
    try:
        if _is_stream(path):
            with open(path, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {cause_of(error)}") from None


def _replace(target: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(target), f".fcsolve-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _is_stream(path: FilePath) -> bool:
    """A pipe or a device, which must be written to rather than replaced."""
    is_descriptor = os.fspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))
    return os.path.exists(path) and (is_descriptor or not (os.path.isfile(path) or os.path.isdir(path)))


def _is_same_file(source: FilePath, target: str) -> bool:
    try:
        status = os.fstat(0) if source == STANDARD_INPUT else os.stat(source)
        return os.path.samestat(status, os.stat(target))
    except OSError:
        return False


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
