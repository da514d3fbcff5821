"""Writes files without ever leaving half of one."""

import os
import re
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO, TypeAlias

from fcsolve.game.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"


def check_writable(path: FilePath, *inputs: FilePath | None) -> None:
    """Refuse, before any long work, an output that cannot be written or that is one of `inputs`."""
    name, target = os.fspath(path), os.path.realpath(path)
    folder = os.path.dirname(target)
    if not name:
        raise InputError("the name of the output file is empty")
    if os.path.isdir(target) or name.endswith((os.sep, "/")):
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
    with explaining(f"cannot write {os.fspath(path)}"), _opened(path) as file:
        file.write(data)


@contextmanager
def writing(path: FilePath) -> Iterator[Callable[[bytes], None]]:
    """`write_bytes` piece by piece: the file gets its name when the block ends well. The block's own errors pass."""
    failure = f"cannot write {os.fspath(path)}"

    def write(data: bytes) -> None:
        with explaining(failure):
            file.write(data)

    _remove_dead_drafts(*os.path.split(os.path.realpath(path)))
    with ExitStack() as stack:
        with explaining(failure):
            file = stack.enter_context(_opened(path))
        yield write
        with explaining(failure):
            stack.close()


def _remove_dead_drafts(folder: str, target: str) -> None:
    """Delete what killed runs on this machine left half written. Release 0.1.0 left TARGET.<process>.partial."""
    pattern = rf"{re.escape(_draft_prefix())}(\d{{1,9}})-\w+\.tmp|{re.escape(target)}\.(\d{{1,9}})\.partial"
    with suppress(OSError):
        for name in os.listdir(folder):
            if (draft := re.fullmatch(pattern, name)) and _has_ended(int(draft[1] or draft[2])):
                with suppress(OSError):
                    os.unlink(os.path.join(folder, name))


def _has_ended(process: int) -> bool:
    """A killed process keeps its number until its parent asks after it, which in a container may be never."""
    import psutil

    try:
        return psutil.Process(process).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


def _draft_prefix() -> str:
    """It names the machine, since a process number says nothing of the others that share a folder."""
    from socket import gethostname

    return f".fcsolve-{zlib.crc32(os.fsencode(gethostname())):08x}-"


@contextmanager
def _opened(path: FilePath) -> Iterator[BinaryIO]:
    target, is_stream = os.path.realpath(path), _is_stream(path)
    draft = os.path.join(os.path.dirname(target), f"{_draft_prefix()}{os.getpid()}-{os.urandom(4).hex()}.tmp")
    file = open(path, "wb") if is_stream else open(draft, "xb")  # noqa: SIM115 - a failed close must not hide the cause
    try:
        yield file
        file.flush()
        if not is_stream:
            os.fsync(file.fileno())
            file.close()
            with suppress(OSError):
                os.chmod(draft, os.stat(target).st_mode)
            _replace(draft, target)
    finally:
        with suppress(OSError):
            file.close()
        with suppress(OSError):
            os.unlink(draft)


def _replace(draft: str, target: str) -> None:
    """Windows refuses while another program, such as a virus scanner, has the target open. So wait a little."""
    for pause in (0.01, 0.05, 0.2, 0.5, 1, 2) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            os.replace(draft, target)
            return
        time.sleep(pause)
    os.replace(draft, target)


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Turn the system's refusal into an error that starts with these words."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{failure}: {cause_of(error)}") from None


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
