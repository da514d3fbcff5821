"""Reading users' text files."""

import codecs
import os
import sys

from fcsolve.game.errors import InputError
from fcsolve.saving import STANDARD_INPUT, FilePath, cause_of

MEGABYTE = 1_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"%PDF": "a PDF file",
    b"{\\rtf": "rich text",
    b"PK\x03\x04": "a workbook, document or archive",
    b"\xd0\xcf\x11\xe0": "a workbook or document",
    b"\x1f\x8b": "a compressed file",
}


def read_text(path: FilePath, limit: int = MEGABYTE) -> str:
    """The text of a file of at most `limit` bytes, or of standard input for "-". Lines end in "\\n"."""
    name = "standard input" if path == STANDARD_INPUT else os.fspath(path)
    try:
        if path != STANDARD_INPUT:
            with open(path, "rb") as file:
                data = file.read(limit + 1)
        elif sys.stdin is None:
            raise InputError("standard input is closed")
        else:
            data = sys.stdin.buffer.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {cause_of(error)}") from None
    check_size(len(data), name, limit)
    return decode(data, name)


def check_size(size: int, name: str, limit: int = MEGABYTE) -> None:
    if size > limit:
        raise InputError(f"{name} is larger than the limit of {limit / MEGABYTE:g} MB")


def decode(data: bytes, name: str = "the input") -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else from Windows-1252."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(f"{name} is {kind}; save or type it as plain text")
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"{name} is not text, or is damaged {encoding.upper()}") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text.rstrip("\0"):
        raise InputError(f"{name} is not text")
    return unify_newlines(text.lstrip("\ufeff").rstrip("\0\x1a"))


def unify_newlines(text: str) -> str:
    # CR CR LF is what CR LF becomes when Windows converts it a second time.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    """Without a mark, UTF-16 shows by the zero byte in each space, digit and Latin letter."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 8 <= len(data) or min(even, odd) * 2 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
