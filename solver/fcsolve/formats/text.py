"""Undoes what terminals, editors and chat programs do to text: to boards, moves and lists of deals alike."""

import re
import unicodedata

from fcsolve.formats.files import unify_newlines

_LOOKALIKES = {
    "♣": "♧☘🍀\x05",  # 3 to 6 are the suits in DOS's character set
    "♦": "♢◆◇◊🔶🔷💎\x04",
    "♥": "♡❤\x03",
    "♠": "♤\x06",
    "10": "🔟",
    "A": "🅰",
    "-": "‐‑‒–—―−─━═",
    "|": "│┃║¦",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝╠╣╦╩╬",
    '"': "“”„«»‘’‚",
    "\n": "\v\f\x85\u2028\u2029",
    # Byte order mark, soft hyphen, zero-width and direction marks, emoji selectors, keycap, DOS's end of file.
    "": "\ufeff\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufe0e\ufe0f\u20e3\x1a\x8f\0",
}
_PLAIN = {ord(character): plain for plain, characters in _LOOKALIKES.items() for character in characters}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# What UTF-8 turns into once a program has taken it for Windows-1252 (♥ becomes â™¥), and chat programs' codes.
_SIGNS = {sign.encode().decode("cp1252", "ignore"): sign for sign in "♣♦♥♠♧♢♡♤❤◆öøüåÖØ–→\xa0\ufe0f\ufeff"}
_SIGNS |= {":clubs:": "♣", ":diamonds:": "♦", ":hearts:": "♥", ":spades:": "♠"}


def clean(text: str) -> str:
    """The text with one character for each suit, dash, bar, quote and line end, and nothing invisible."""
    text = _COLOUR_CODE.sub("", unify_newlines(text))
    text = re.sub("|".join(_SIGNS), lambda code: _SIGNS[code[0]], text)
    if "&" in text:
        import html

        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFKC", text.translate(_PLAIN))
