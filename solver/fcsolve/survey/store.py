"""A survey's directory: its manifest, its lock and its chunks."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fcsolve.game.errors import InputError
from fcsolve.game.rules import Rules
from fcsolve.saving import write_bytes
from fcsolve.survey import chunk_files
from fcsolve.survey.chunks import Chunk
from fcsolve.survey.manifest import FILE_NAME, VERSION, Manifest, read_manifest, write_manifest
from fcsolve.survey.sources import Source, block_indices

CHUNKS_PER_FOLDER = 1000


class DamagedChunkError(InputError):
    pass


class Store:
    """Reading needs no lock, because every file is replaced whole."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest

    def path(self, rules: Rules, block: int) -> Path:
        return self.folder / "chunks" / _name(rules) / f"{block // CHUNKS_PER_FOLDER:02}" / f"{block:05}.parquet"

    def read(self, rules: Rules, block: int) -> Chunk | None:
        """The stored chunk, if there is one."""
        path = self.path(rules, block)
        with _explaining(f"cannot read {path}"):
            if not path.exists():
                return None
            decoded = chunk_files.decode(path.read_bytes())
        if decoded and decoded[1]["source"] != self.manifest.source:
            raise InputError(f"{path} belongs to a survey of other deals; move it, or use another directory")
        if not decoded or decoded[1] != self._label(rules, block):
            raise DamagedChunkError(f"{path} is damaged; run the survey again to redo it")
        return decoded[0]

    def read_if_sound(self, rules: Rules, block: int) -> Chunk | None:
        try:
            return self.read(rules, block)
        except DamagedChunkError:
            logging.getLogger("fcsolve").warning("%s is damaged and will be redone.", self.path(rules, block))
            return None

    def write(self, rules: Rules, block: int, chunk: Chunk) -> None:
        path = self.path(rules, block)
        with _explaining(f"cannot write {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, chunk_files.encode(chunk, rules, self._label(rules, block)))

    def blocks(self) -> Iterator[dict[Rules, Chunk]]:
        """All that is stored, in order."""
        names = {path.stem for path in self.folder.glob("chunks/*/*/*.parquet")}
        planned = {index for span in self.manifest.spans for index in block_indices(span)}
        for block in sorted(planned & {int(name) for name in names if name.isdecimal()}):
            chunks = {rules: self.read(rules, block) for rules in self.manifest.rule_sets}
            yield {rules: chunk for rules, chunk in chunks.items() if chunk is not None}

    def _label(self, rules: Rules, block: int) -> dict[str, Any]:
        return {"version": VERSION, "rules": vars(rules), "source": self.manifest.source, "block": block}


@contextmanager
def claim_store(folder: Path, rule_sets: tuple[Rules, ...], source: Source) -> Iterator[Store]:
    """Make or continue a stored survey, and keep other runs out meanwhile."""
    with ExitStack() as stack:
        with _explaining(f"cannot store a survey in {folder}"):
            _check_folder(folder, rule_sets)
            folder.mkdir(parents=True, exist_ok=True)
            _lock(stack.enter_context(open(folder / ".lock", "ab")), folder)
            is_new = not (folder / FILE_NAME).exists()
            manifest = Manifest(rule_sets, source.identity, ()) if is_new else read_manifest(folder)
            manifest.check_fits(rule_sets, source, folder)
            store = Store(folder, manifest.extended(source.places))
            if is_new:  # Chunks that outlived their manifest must be of these deals: `read` refuses others.
                for rules in rule_sets:
                    store.read_if_sound(rules, block_indices(source.places)[0])
            for draft in folder.glob("chunks/*/*/.fcsolve-*.tmp"):  # left by a killed run
                draft.unlink()
        if store.manifest != manifest:
            write_manifest(folder, store.manifest)
        yield store


def _check_folder(folder: Path, rule_sets: tuple[Rules, ...]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot store a survey in {folder}: it is not a directory")
    if (folder / FILE_NAME).exists():
        return
    ours = {folder / "chunks", folder / "report", folder / "lost+found"}
    ours.update(folder / "chunks" / _name(rules) for rules in rule_sets)
    for path in sorted([*folder.glob("[!.]*"), *folder.glob("chunks/[!.]*")]):
        if path not in ours:
            raise InputError(f"{folder} is not this survey's: it holds {path}; choose a new or empty directory")


def _lock(file: BinaryIO, folder: Path) -> None:
    """The system drops the lock when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InputError(f"{folder} is in use by another run") from None


def _name(rules: Rules) -> str:
    return f"{rules.game}-{rules.cells}-{rules.columns}-{rules.empty}"


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{failure}: {os.strerror(error.errno).lower() if error.errno else error}") from None
