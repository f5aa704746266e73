"""The prose that is measured on. No part is used twice, because sentences are cached by text."""

import heapq
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

GENRES = ("fiction", "wikinews", "wikipedia")
MOST_WORDS = 1_100_000


@dataclass
class Document:
    text: str
    date: str | None = None

    @property
    def words(self) -> int:
        return len(self.text.split())


def _files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    genres = [path / f"{genre}.train.jsonl" for genre in GENRES]
    if all(file.is_file() for file in genres):
        return genres
    return sorted(file for file in path.rglob("*") if file.suffix in (".jsonl", ".md", ".txt"))


def _documents(file: Path) -> Iterator[Document]:
    if file.suffix != ".jsonl":
        yield Document(file.read_text(encoding="utf-8"))
        return
    with file.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            yield Document(row["text"], row.get("date"))


def _by_words_before(file: Path) -> Iterator[tuple[int, Document]]:
    before = 0
    for document in _documents(file):
        yield before, document
        before += document.words


class Corpus:
    """Takes from the files in turn, about as many words from each."""

    def __init__(self, path: Path) -> None:
        self.documents: list[Document] = []
        self.words = 0
        for _, document in heapq.merge(*map(_by_words_before, _files(path)), key=lambda p: p[0]):
            if self.words >= MOST_WORDS:
                break
            self.documents.append(document)
            self.words += document.words

    def take(self, words: int, skip: int = 0) -> list[Document]:
        """So many words, from the first document that starts after `skip` words."""
        taken = []
        for document in self.documents:
            if skip > 0:
                skip -= document.words
            elif document.words < words:
                taken.append(document)
                words -= document.words
            else:
                end = list(re.finditer(r"\S+", document.text))[words - 1].end()
                return [*taken, Document(document.text[:end], document.date)]
        return taken

    def book(self, words: int, markup: str) -> str:
        heading = "## " if markup == "markdown" else ""
        return "".join(
            f"{heading}Chapter {number}\n\n{document.text.strip()}\n\n"
            for number, document in enumerate(self.take(words), 1)
        )
