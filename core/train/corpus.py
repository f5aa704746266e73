"""Reads the labelled data as runs of sentences, the unit that the encoder trains on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray

from . import labels
from .rows import Row, read_conllu, read_jsonl
from .words import BLANK, word_rows

# A token's labels. A head is an offset from the token itself, so the root's is 0.
COLUMNS = ("upos", "xpos", "head", "relation", "timex", "event", "choice")
UNKNOWN = -1000
LONGEST = 128
RUN_LENGTH = 6


@dataclass
class Sentence:
    rows: NDArray[np.int32]
    labels: NDArray[np.int16]


@dataclass
class Run:
    """Neighbouring sentences. `pairs` and `thens` count tokens through all of them."""

    sentences: list[Sentence] = field(default_factory=list)
    pairs: list[Sequence[float]] = field(default_factory=list)
    thens: list[Sequence[float]] = field(default_factory=list)

    def size(self) -> int:
        return sum(len(s.rows) for s in self.sentences)


def sentence(words: Sequence[str], **columns: Sequence[int]) -> Sentence:
    table = np.full((len(words), len(COLUMNS)), UNKNOWN, np.int16)
    for name, values in columns.items():
        table[:, COLUMNS.index(name)] = values
    return Sentence(np.array([word_rows(w) for w in words], np.int32), table)


def one_hot(names: list[str], name: str) -> list[float]:
    return [float(name == n) for n in names]


@cache
def _splitter() -> Any:
    """The teacher's tokenizer, so that all sources are split alike."""
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    return pipeline


def split(text: str) -> Iterator[list[tuple[str, int]]]:
    """Each sentence, as its words and their offsets."""
    for paragraph in re.finditer(r"(?:[^\n]|\n(?!\s*\n))+", text):
        for found in _splitter()(paragraph[0]).sents:
            if words := [(t.text, paragraph.start() + t.idx) for t in found if not t.is_space]:
                yield words


def _parsed(row: Row, **more: Sequence[int]) -> Sentence:
    return sentence(
        row["words"],
        upos=[labels.UPOS.index(t) for t in row["upos"]],
        xpos=[labels.xpos_index(t) for t in row["xpos"]],
        head=[h - 1 - i if h else 0 for i, h in enumerate(row["head"])],
        relation=[labels.relation_index(r) for r in row["rel"]],
        **more,
    )


def _runs(sentences: list[Sentence], pairs: list[Sequence[float]]) -> Iterator[Run]:
    """Cuts a document into runs, keeping the pairs that fall inside one."""
    start = 0
    for first in range(0, len(sentences), RUN_LENGTH):
        run = Run(sentences[first : first + RUN_LENGTH])
        end = start + run.size()
        run.pairs = [(i - start, j - start, *p) for i, j, *p in pairs if start <= i < j < end]
        start = end
        if all(len(s.rows) <= LONGEST for s in run.sentences):
            yield run


def teacher_sentences(data: Path) -> Iterator[Run]:
    sentences: list[Sentence] = []
    pairs: list[Sequence[float]] = []
    document, start = None, 0
    for row in read_jsonl(data / "teacher/sentences.jsonl.gz"):
        if row["doc"] != document or len(sentences) == RUN_LENGTH:
            yield from _runs(sentences, pairs)
            sentences, pairs, document, start = [], [], row["doc"], 0
        timex = [labels.TIMEX.index(t) for t in row["timex"]]
        event = [labels.EVENTS.index(t.split("-")[-1]) for t in row["event"]]
        sentences.append(_parsed(row, timex=timex, event=event))
        pairs += [(start + i, start + j, *(x / 100 for x in p)) for i, j, *p in row["pairs"]]
        start += len(row["words"])
    yield from _runs(sentences, pairs)


def treebank(data: Path, part: str) -> Iterator[Run]:
    for row in read_conllu(data / f"syntax/ewt.{part}.conllu"):
        yield from _runs([_parsed(row)], [])


def timeml(data: Path, part: str) -> Iterator[Run]:
    converse = {"before": "after", "after": "before"}
    for name in ("timebank", "aquaint"):
        for row in read_jsonl(data / f"temporal/{name}.{part}.jsonl"):
            found = list(split(row["text"]))
            index = {at: n for n, (_, at) in enumerate(w for s in found for w in s)}
            times = {
                at: labels.TIMEX.index(("B-" if at == t["start"] else "I-") + t["type"])
                for t in row["times"]
                for at in range(t["start"], t["end"])
            }
            events = {e["start"]: labels.EVENTS.index(e["class"]) for e in row["events"]}
            unmarked = 0 if name == "timebank" else UNKNOWN  # AQUAINT leaves many events out.
            sentences = [
                sentence(
                    [w for w, _ in s],
                    timex=[times.get(at, 0) for _, at in s],
                    event=[events.get(at, unmarked) for _, at in s],
                )
                for s in found
            ]
            token = {e["id"]: index[e["start"]] for e in row["events"] if e["start"] in index}
            pairs: list[Sequence[float]] = []
            for link in row["links"]:
                if link["set"] == "matres" and link["from"] in token and link["to"] in token:
                    i, j, order = token[link["from"]], token[link["to"]], link["rel"]
                    if i > j:
                        i, j, order = j, i, converse.get(order, order)
                    pairs.append((i, j, *one_hot(labels.ORDER, order)))
            yield from _runs(sentences, pairs)


def window(words: Sequence[str], index: int) -> tuple[list[str], int]:
    """At most LONGEST words around one, most of them before it."""
    first = max(0, min(index - 90, len(words) - LONGEST))
    return list(words[first : first + LONGEST]), index - first


def teacher_then_rows(data: Path) -> Iterator[Row]:
    yield from read_jsonl(data / "teacher/then.jsonl.gz")


def labelled_then_rows(data: Path, part: str) -> Iterator[Row]:
    """The labelled uses of "then", in the shape of the teacher's."""
    for row in read_jsonl(data / f"then/{part}.jsonl"):
        before: list[str] = []
        for found in split(row["text"]):
            words = [w for w, _ in found]
            for n, (word, at) in enumerate(found):
                if at <= row["start"] < at + len(word):
                    yield {
                        "genre": row["genre"],
                        "words": before + words,
                        "index": len(before) + n,
                        "sentence": [len(before), len(before) + len(words)],
                        "classes": {row["class"]: 100},
                    }
            before = words


def thens(rows: Iterator[Row]) -> Iterator[Run]:
    for row in rows:
        first, end = row["sentence"]
        words, index = window(row["words"][first:end], row["index"] - first)
        shares = [row["classes"].get(name, 0) / 100 for name in labels.THEN]
        yield Run([sentence(words)], thens=[(index, *shares)])


def _blanked(words: Sequence[str], index: int) -> Run:
    kept, at = window(words, index)
    choice = [UNKNOWN] * len(kept)
    choice[at] = labels.CHOICE.index(kept[at].lower())
    kept[at] = BLANK.capitalize() if kept[at].istitle() else BLANK
    return Run([sentence(kept, choice=choice)])


def swaps(data: Path, part: str) -> Iterator[Run]:
    """Sentences of edited prose with one "then" or "than" blanked out."""
    for path in sorted((data / "prose").glob(f"*.{part}.jsonl")):
        if path.name.startswith("informal"):
            continue
        for row in read_jsonl(path):
            for paragraph in re.sub(r"(?s)```.*?```", "", row["text"]).split("\n\n"):
                if re.search(r"(?i)\bth[ae]n\b", paragraph) and not paragraph.startswith("\t"):
                    for found in split(re.sub(r"\]\([^)]*\)|[\[`*_]", "", paragraph)):
                        words = [w for w, _ in found]
                        places = [n for n, w in enumerate(words) if w.lower() in labels.CHOICE]
                        yield from (_blanked(words, n) for n in places)


def teacher_swaps(data: Path) -> Iterator[Run]:
    """From the teacher's further books: every "than", and one "then" in three."""
    for n, row in enumerate(teacher_then_rows(data)):
        first, end = row["sentence"]
        for words in (row["words"][:first], row["words"][first:end]):
            yield from (_blanked(words, i) for i, w in enumerate(words) if w == "than")
        if n % 3 == 0 and row["classes"]["error"] == 0:
            yield _blanked(row["words"][first:end], row["index"] - first)
