"""Counts how rare each word is, for core/entities/events/event_mention.cpp."""

import math
import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .words import fnv1a

CELLS = 65536
RAREST = 12


def build_rarity(texts: Iterable[str]) -> NDArray[np.int8]:
    """Rarity rises by one each time a word's document frequency halves. Words may share a cell."""
    holders, passages = Counter[str](), 0
    for text in texts:
        words = re.findall(r"[a-z]+|\d+", text.lower())
        for first in range(0, len(words), 500):
            holders.update(set(words[first : first + 500]))
            passages += 1
    cells = np.full(CELLS, RAREST, np.int8)
    for word, count in holders.items():
        cell = fnv1a(word.encode()) % CELLS
        cells[cell] = min(cells[cell], int(math.log2(passages / count)))
    return cells
