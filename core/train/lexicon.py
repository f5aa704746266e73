"""Derives the classes of verbs: reporting, stative and accomplishment.

A verb reports, or is stative, where the teacher mostly gives it that TimeML class. WordNet adds
the verbs of being, and supplies the accomplishments: those whose first sense makes or changes
something.
"""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from .rows import read_jsonl
from .weights import Arrays
from .words import fnv1a

# The numbers of WordNet's lexicographer files.
CHANGE, CREATION, STATIVE = 30, 36, 42
ENDINGS = [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]


def _entries(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="latin-1").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def _fields(wordnet: Path) -> dict[str, int]:
    """The lexicographer file of each verb's first sense."""
    files = {entry[0]: int(entry[1]) for entry in _entries(wordnet / "data.verb")}
    return {e[0]: files[e[-int(e[2])]] for e in _entries(wordnet / "index.verb")}


def build_lexicon(data: Path, wordnet: Path) -> Arrays:
    fields = _fields(wordnet)
    irregular = {entry[0]: entry[1] for entry in _entries(wordnet / "verb.exc")}
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for row in read_jsonl(data / "teacher/sentences.jsonl.gz"):
        for word, tag, event in zip(row["words"], row["upos"], row["event"], strict=True):
            if tag in ("VERB", "AUX") and word.isascii() and word.isalpha():
                classes[word.lower()][event] += 1

    def lemma_of(form: str) -> str:
        stems = [form.removesuffix(old) + new for old, new in ENDINGS if form.endswith(old)]
        return next((w for w in [irregular.get(form, ""), *stems, form] if w in fields), form)

    lemmas = {form: lemma_of(form) for form in classes}
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for form, lemma in lemmas.items():
        uses[lemma] += classes[form]

    def kinds(lemma: str) -> int:
        marked = uses[lemma].total() - uses[lemma]["O"]
        reporting = uses[lemma]["B-REPORTING"] > max(3, marked / 2)
        state = uses[lemma]["B-STATE"] + uses[lemma]["B-I_STATE"] > max(3, marked / 2)
        stative = state or fields.get(lemma) == STATIVE
        accomplishment = not stative and fields.get(lemma) in (CHANGE, CREATION)
        return reporting + 2 * stative + 4 * accomplishment

    entries = sorted({fnv1a(form.encode()): lemma for form, lemma in lemmas.items()}.items())
    return {
        "forms": np.array([form for form, _ in entries], np.uint32),
        "lemmas": np.array([fnv1a(lemma.encode()) for _, lemma in entries], np.uint32),
        "fields": np.array([fields.get(lemma, 0) for _, lemma in entries], np.int8),
        "kinds": np.array([kinds(lemma) for _, lemma in entries], np.int8),
    }
