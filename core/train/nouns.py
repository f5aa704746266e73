"""Derives the classes of nouns (core/syntax/nouns.h) from WordNet, for those in the training prose.

A noun is marked as an event if one of its common senses is an act, an event or a process, and as a
period if one is a period of time. Its verb is the one that WordNet derives such a sense from.
"""

from pathlib import Path

import numpy as np

from .rows import read_jsonl
from .weights import Arrays
from .wordnet import Synset, exceptions, senses
from .words import fnv1a

# The numbers of WordNet's lexicographer files.
ACT, COMMUNICATION, EVENT, PROCESS, STATE, TIME = 4, 10, 11, 22, 26, 28
HAPPENINGS = (ACT, EVENT, PROCESS)
COMMON_SENSES = 3
ENDINGS = [("s", ""), ("ies", "y"), ("es", ""), ("men", "man")]


def build_nouns(data: Path, wordnet: Path) -> Arrays:
    nouns = senses(wordnet, "noun")
    verbs = {s.offset: s for synsets in senses(wordnet, "verb").values() for s in synsets}
    irregular = exceptions(wordnet, "noun")
    plural: dict[str, bool] = {}
    for row in read_jsonl(data / "teacher/sentences.jsonl.gz"):
        for word, tag in zip(row["words"], row["xpos"], strict=True):
            if tag.startswith("NN") and word.isascii() and word.isalpha():
                plural[word.lower()] = plural.get(word.lower(), False) or tag == "NNS"

    def lemma_of(form: str) -> str | None:
        stems = [form.removesuffix(old) + new for old, new in ENDINGS if form.endswith(old)]
        is_plural = plural[form] and not form.endswith("ss")
        tried = [irregular.get(form, ""), *stems, form] if is_plural else [form]
        return next((word for word in tried if word in nouns), None)

    def verb_of(lemma: str, common: list[Synset]) -> int:
        for sense in common:
            if sense.field in (*HAPPENINGS, COMMUNICATION, STATE):
                for offset, word in sense.verbs_from(lemma):
                    return fnv1a(verbs[offset].words[word].encode())
        return 0

    entries = {}
    for form in plural:
        if lemma := lemma_of(form):
            common = nouns[lemma][:COMMON_SENSES]
            fields = [sense.field for sense in common]
            kinds = any(field in HAPPENINGS for field in fields) + 2 * (TIME in fields)
            known = (fnv1a(lemma.encode()), verb_of(lemma, common), fields[0], kinds)
            entries[fnv1a(form.encode())] = known
    forms = sorted(entries)
    columns = np.array([entries[form] for form in forms], np.int64).T
    return {
        "noun.forms": np.array(forms, np.uint32),
        "noun.lemmas": columns[0].astype(np.uint32),
        "noun.verbs": columns[1].astype(np.uint32),
        "noun.fields": columns[2].astype(np.int8),
        "noun.kinds": columns[3].astype(np.int8),
    }
