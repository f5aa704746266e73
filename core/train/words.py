"""Turns a word into rows of the embedding table, as core/learn/word_features.cpp does."""

import re
from functools import cache

TABLE_ROWS = 49152
FEATURES = 6
FORM_FEATURES = 2
# Stands for "then" or "than" when the model is asked which of the two fits.
BLANK = "th_n"

_PLAIN = {"\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'", "\u2013": "-", "\u2014": "--"}
_TRANSLATION = str.maketrans(_PLAIN)


def fnv1a(data: bytes) -> int:
    value = 2166136261
    for byte in data:
        value = ((value ^ byte) * 16777619) & 0xFFFFFFFF
    return value


def _shape(word: bytes) -> bytes:
    """Xxx for "London" and dddd for "1974": runs are cut to two, or four for digits."""
    shape = re.sub(rb"[a-z\x80-\xff]", b"x", word)
    shape = re.sub(rb"[0-9]", b"d", re.sub(rb"[A-Z]", b"X", shape))
    return re.sub(rb"(d{4})d+", rb"\1", re.sub(rb"([^d])\1\1+", rb"\1\1", shape))


@cache
def word_rows(word: str) -> tuple[int, ...]:
    plain = b'"' if word in ("``", "''") else word.translate(_TRANSLATION).encode()
    form = re.sub(rb"[0-9]", b"0", plain.lower())
    if form == b"0000":  # The first two digits tell a likely year from a quantity.
        form = plain[:2] + b"00"
    parts = (form, form, form[-2:], form[-4:], form[:3], _shape(plain))
    return tuple(fnv1a(bytes([n]) + part) % TABLE_ROWS for n, part in enumerate(parts))
