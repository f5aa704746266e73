"""Derives the words for people (core/facts/person_words.h) from WordNet and Faker's names."""

import importlib
import pkgutil
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from faker.providers import person

from .weights import Arrays
from .wordnet import Synset, senses
from .words import fnv1a

# The bits of an entry.
NOUN, USUAL_NOUN, MALE_NOUN, FEMALE_NOUN, MALE_NAME, FEMALE_NAME, SURNAME, PLACE = (
    1 << n for n in range(8)
)
# The numbers of WordNet's lexicographer files.
LOCATION, PERSON = 15, 18
COMMON_SENSES = 4
MEN = {"man", "male", "boy", "husband", "son", "father", "brother", "nobleman"}
WOMEN = {"woman", "female", "girl", "wife", "daughter", "mother", "sister", "noblewoman"}


def _is_instance(sense: Synset) -> bool:
    return any(pointer.symbol == "@i" for pointer in sense.pointers)


def _sex(word: str, gloss: str) -> int:
    """The sex that a gloss's opening words give: "a woman skilled in ...", "an unmarried man"."""
    opening = set(re.findall(r"\w+", re.sub(r"\(.*?\)", "", gloss.partition(";")[0]))[:3])
    male = word in MEN or (bool(opening & MEN) and not opening & {"of", "who", "that"} - MEN)
    male = male or bool(re.match(r"an? (man|boy|male) ", gloss))
    female = word in WOMEN or bool(opening & WOMEN)
    return FEMALE_NOUN if female and not male else MALE_NOUN if male and not female else 0


def _from_wordnet(wordnet: Path) -> Iterator[tuple[str, int]]:
    lines = (wordnet / "data.noun").read_text(encoding="latin-1").splitlines()
    glosses = {line[:8]: line.partition("| ")[2] for line in lines}
    for word, synsets in senses(wordnet, "noun").items():
        if not word.isalpha():
            continue
        common = [sense for sense in synsets if not _is_instance(sense)][:COMMON_SENSES]
        if people := [s for s in common if s.field == PERSON or "person" in s.words]:
            usual = USUAL_NOUN if people[0] is common[0] else 0
            yield word, NOUN | usual | _sex(word, glosses[people[0].offset])
        for sense in filter(_is_instance, synsets):
            yield word, {PERSON: SURNAME, LOCATION: PLACE}.get(sense.field, 0)


@cache
def _locales() -> list[tuple[str, type]]:
    names = [module.name for module in pkgutil.iter_modules(person.__path__)]
    return [(n, importlib.import_module(f"{person.__name__}.{n}").Provider) for n in names]


def _listed(attribute: str) -> Counter[str]:
    """How many of Faker's locales list each name. Those of English count thrice."""
    counts = Counter[str]()
    for locale, provider in _locales():
        names = getattr(provider, attribute, ())
        if isinstance(names, dict | list | tuple):
            latin = {name for name in names if name.isalpha() and max(name) < "\u0250"}
            counts.update(dict.fromkeys(latin, 3 if locale in ("en", "en_US", "en_GB") else 1))
    return counts


def _from_faker() -> Iterator[tuple[str, int]]:
    male, female = _listed("first_names_male"), _listed("first_names_female")
    for name in male | female:
        yield name, MALE_NAME * (2 * male[name] > female[name])
        yield name, FEMALE_NAME * (2 * female[name] > male[name])
    for name in _listed("last_names"):
        yield name, SURNAME


def build_person_words(wordnet: Path) -> Arrays:
    entries = defaultdict[int, int](int)
    for word, bits in (*_from_wordnet(wordnet), *_from_faker()):
        if bits:
            # The analysis folds only ASCII letters, as `bytes.lower` does.
            entries[fnv1a(word.encode().lower())] |= bits
    forms = sorted(entries)
    bits_of = np.array([entries[form] for form in forms], np.uint8)
    return {"word.forms": np.array(forms, np.uint32), "word.bits": bits_of.view(np.int8)}
