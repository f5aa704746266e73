"""Reads the files of WordNet 3.0."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Pointer(NamedTuple):
    symbol: str
    offset: str
    part_of_speech: str
    source: int  # Which word of each synset it joins, from 1. 0 stands for all.
    target: int


class Synset(NamedTuple):
    offset: str
    field: int  # The number of its lexicographer file.
    words: list[str]
    pointers: list[Pointer]

    def verbs_from(self, word: str) -> Iterator[tuple[str, int]]:
        """The synset of each verb that the word is derived from, and the verb's place in it."""
        for p in self.pointers:
            if p.symbol == "+" and p.part_of_speech == "v" and self.words[p.source - 1] == word:
                yield p.offset, p.target - 1


def _entries(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="latin-1").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def _synset(entry: list[str]) -> Synset:
    end = 4 + 2 * int(entry[3], 16)
    fields = [entry[end + 1 + 4 * n : end + 5 + 4 * n] for n in range(int(entry[end]))]
    pointers = [Pointer(a, b, c, int(d[:2], 16), int(d[2:], 16)) for a, b, c, d in fields]
    return Synset(entry[0], int(entry[1]), [word.lower() for word in entry[4:end:2]], pointers)


def senses(wordnet: Path, part_of_speech: str) -> dict[str, list[Synset]]:
    """Each word's senses, the commonest first."""
    synsets = {entry[0]: _synset(entry) for entry in _entries(wordnet / f"data.{part_of_speech}")}
    index = _entries(wordnet / f"index.{part_of_speech}")
    return {entry[0]: [synsets[offset] for offset in entry[-int(entry[2]) :]] for entry in index}


def exceptions(wordnet: Path, part_of_speech: str) -> dict[str, str]:
    """The base form of each irregular one."""
    return {entry[0]: entry[1] for entry in _entries(wordnet / f"{part_of_speech}.exc")}
