"""Trains the classifier of names and nouns (core/facts/personhood.cpp): thing, man or woman.

The labelled texts are mostly old fiction, so news and articles are labelled too, by cues. A cue at
one mention of a name labels all its mentions in the document, most of which have no cue.
"""

import bisect
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from .encoder import WIDTH
from .person_words import FEMALE_NAME, MALE_NAME, PLACE, SURNAME, USUAL_NOUN
from .ranker import Choices, Plan, Ranker, Shape, fit
from .rows import Row, ask, byte_range, is_set_aside, read_jsonl

SHAPE = Shape(rows=16384, hidden=16, common=WIDTH, option=16, outputs=3, hidden_dropout=0.1)
PLAN = Plan(epochs=4, batch=128, rate=0.01)
WORDS = {"wikipedia": 350_000, "wikinews": 250_000, "reuters": 60_000, "tech": 40_000}
LONGEST = 6000  # Characters of a document, so that many names are seen.

# Mention::Form
NAME, PRONOUN, DESCRIPTION = range(3)
# The classes that a label allows.
Label = tuple[bool, bool, bool]
THING, MAN, WOMAN, PERSON = (
    (True, False, False),
    (False, True, False),
    (False, False, True),
    (False, True, True),
)
SEXES = dict.fromkeys(("he", "him", "his", "himself"), MAN)
SEXES |= dict.fromkeys(("she", "her", "herself"), WOMAN)
COURTESIES = {"mr", "mrs", "ms", "miss", "dr", "sir", "president", "minister", "spokesman"}
PLACES_AND_BODIES = {4, 6, 10, 11, 14, 15, 21}  # WordNet's files, as in NounField.
LEGAL_FORMS = {"inc", "corp", "ltd", "co", "plc"}


class Example(NamedTuple):
    choices: Choices
    allowed: Label


def _by_votes(votes: Counter[Label]) -> Label:
    men, women = votes[MAN], votes[WOMAN]
    return MAN if men > 3 * women else WOMAN if women > 3 * men else PERSON


def _examples(labelled: Iterator[tuple[Row, Label]]) -> list[Example]:
    return [Example(Choices.of([mention["choice"]]), label) for mention, label in labelled]


def _gold(row: Row, seen: list[Row]) -> Iterator[tuple[Row, Label]]:
    """Labels the mentions. A labelled phrase's head is its first name or noun of the right form."""
    votes = defaultdict[str, Counter[Label]](Counter)
    for gold in row["mentions"]:
        if sex := SEXES.get(row["text"][gold["start"] : gold["end"]].lower()):
            votes[gold["entity"]][sex] += 1
    mentions = sorted((m for m in seen if m["form"] != PRONOUN), key=lambda m: m["range"])
    starts = [m["range"][0] for m in mentions]
    labels: dict[int, Label | None] = {}
    for gold in row["mentions"]:
        start, end = byte_range(row["text"], gold)
        inside = range(bisect.bisect_left(starts, start), bisect.bisect_left(starts, end))
        form = NAME if gold["form"] == "name" else DESCRIPTION
        heads = [n for n in inside if mentions[n]["form"] == form][:1]
        for n in inside:
            if n in heads and (form == DESCRIPTION or mentions[n]["range"][0] - start < 12):
                labels[n] = _by_votes(votes[gold["entity"]]) if form == NAME else PERSON
            elif mentions[n]["range"][1] == end or mentions[n]["range"][0] == start:
                labels.setdefault(n, None)
    for n, mention in enumerate(mentions):
        # The labellers often pass over a noun that only describes: "he was a doctor".
        is_unsure = mention["form"] == DESCRIPTION and mention["uses"][0] & USUAL_NOUN
        if label := labels.get(n, None if is_unsure or mention["is_predicate"] else THING):
            yield mention, label


def _cue(name: Row, acting: set[str]) -> Label | None:
    words, uses, after = name["words"], name["uses"], name["after"]
    if words[-1].rstrip(".") in LEGAL_FORMS or (name["before"] == "the" and not name["title"]):
        return THING
    if name["before"] == "in" and after[0] != "'s" and len(words) == 1:
        return THING
    has_age = after[0] == after[2] == "," and after[1].isdigit() and len(after[1]) == 2
    if name["title"].rstrip(".") in COURTESIES and name["before"] != "the":
        return PERSON
    if has_age or "who" in after[:2] or "born" in after[:2]:
        return PERSON
    if len(words) == 1:
        return THING if uses[0] == PLACE else None
    is_listed = uses[0] & (MALE_NAME | FEMALE_NAME) and not uses[0] & PLACE
    may_be_surname = name["field"] not in PLACES_AND_BODIES and not uses[-1] & PLACE
    is_plain = len(words) < 4 and may_be_surname and (uses[-1] & SURNAME or not uses[0] & SURNAME)
    return PERSON if is_listed and (is_plain or words[-1] in acting) else None


def _by_cues(seen: list[Row]) -> Iterator[tuple[Row, Label]]:
    names = [m for m in seen if m["form"] == NAME]
    acting = {m["words"][0] for m in names if len(m["words"]) == 1 and m["is_subject"]}
    votes = defaultdict[str, Counter[Label]](Counter)
    for name in names:
        if cue := _cue(name, acting):
            votes[" ".join(name["words"])][cue] += 1
    for name, pronoun in pairwise(seen):
        if name["form"] != NAME or pronoun["form"] != PRONOUN or not name["is_subject"]:
            continue
        word = pronoun["words"][0]
        if word in ("its", "it") and name["sentence"] == pronoun["sentence"]:
            votes[" ".join(name["words"])][THING] += word == "its" or "said" in name["after"]
        elif word in SEXES and pronoun["sentence"] - name["sentence"] <= 1:
            votes[" ".join(name["words"])][SEXES[word]] += 1
    # A full name and its bare surname pool their cues.
    for full in [key for key in votes if " " in key and not votes[key][THING]]:
        if (surname := full.rpartition(" ")[2]) in acting:
            votes[full] = votes[surname] = votes[full] + votes[surname]
    for name in names:
        counts = votes[" ".join(name["words"])]
        people = counts.total() - counts[THING]
        if counts[THING] > 2 * people:
            yield name, THING
        elif people > 2 * counts[THING] and name["before"] != "the":
            yield name, _by_votes(counts)


def _prose(data: Path) -> Iterator[Row]:
    for genre, words in WORDS.items():
        rows = [*read_jsonl(data / f"prose/{genre}.train.jsonl")]
        rows = [row for row in rows if not is_set_aside(row["id"])]
        for row in random.Random(1).sample(rows, len(rows)):
            text = row["text"][:LONGEST]
            yield {**row, "text": text, "nouns": False}
            if (words := words - len(text.split())) < 0:
                break


def personhood_examples(tool: Path, data: Path, labelled: list[Row]) -> list[Example]:
    answers = ask(tool, "mentions", ({**row, "nouns": True} for row in labelled))
    gold = [_examples(_gold(*pair)) for pair in zip(labelled, answers, strict=True)]
    cued = [_examples(_by_cues(seen)) for seen in ask(tool, "mentions", _prose(data))]
    return [example for examples in 2 * gold + cued for example in examples]


def _loss(model: Ranker, examples: Sequence[Example]) -> Tensor:
    shares = model(Choices.join([e.choices for e in examples])).softmax(1)
    return -((shares * torch.tensor([e.allowed for e in examples])).sum(1) + 1e-3).log().mean()


def train_personhood(examples: Sequence[Example]) -> Ranker:
    return fit(SHAPE, PLAN, examples, _loss)
