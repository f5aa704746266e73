"""Derives the classes of verbs: reporting, stative and accomplishment.

A verb reports where the teacher mostly gives it that TimeML class. It is stative where the teacher
mostly says so, where its first sense in WordNet is one of being, or where it is common in the
simple present and shuns the progressive. An accomplishment's first sense makes or changes
something.
"""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from .rows import read_jsonl
from .weights import Arrays
from .wordnet import exceptions, senses
from .words import fnv1a

# The numbers of WordNet's lexicographer files.
CHANGE, CREATION, STATIVE = 30, 36, 42
ENDINGS = [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]


def build_lexicon(data: Path, wordnet: Path) -> Arrays:
    fields = {verb: synsets[0].field for verb, synsets in senses(wordnet, "verb").items()}
    irregular = exceptions(wordnet, "verb")
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for row in read_jsonl(data / "teacher/sentences.jsonl.gz"):
        helped = {head for head, rel in zip(row["head"], row["rel"], strict=True) if rel == "aux"}
        for n, word in enumerate(row["words"]):
            if row["upos"][n] in ("VERB", "AUX") and word.isascii() and word.isalpha():
                tag = row["xpos"][n]
                form = "progressive" if tag == "VBG" and n + 1 in helped else tag
                classes[word.lower()].update(("all", row["event"][n], form))

    def lemma_of(form: str) -> str:
        stems = [form.removesuffix(old) + new for old, new in ENDINGS if form.endswith(old)]
        return next((w for w in [irregular.get(form, ""), *stems, form] if w in fields), form)

    lemmas = {form: lemma_of(form) for form in classes}
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for form, lemma in lemmas.items():
        uses[lemma] += classes[form]

    def kinds(lemma: str) -> int:
        n = uses[lemma]
        most = max(3, (n["all"] - n["O"]) / 2)
        reporting = n["B-REPORTING"] > most
        present = n["VBZ"] + n["VBP"]
        holds = present > max(20, n["all"] / 4, 30 * n["progressive"]) and not reporting
        stative = holds or n["B-STATE"] + n["B-I_STATE"] > most or fields.get(lemma) == STATIVE
        accomplishment = not stative and fields.get(lemma) in (CHANGE, CREATION)
        return reporting + 2 * stative + 4 * accomplishment

    entries = sorted({fnv1a(form.encode()): lemma for form, lemma in lemmas.items()}.items())
    return {
        "forms": np.array([form for form, _ in entries], np.uint32),
        "lemmas": np.array([fnv1a(lemma.encode()) for _, lemma in entries], np.uint32),
        "fields": np.array([fields.get(lemma, 0) for _, lemma in entries], np.int8),
        "kinds": np.array([kinds(lemma) for _, lemma in entries], np.int8),
    }
