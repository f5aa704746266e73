"""Made-up documents of the shapes that are hardest on the server. Each is the same on every run."""

import itertools
import random
import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta

FIRST_NAMES = ("Agnes", "Edward", "Ellen", "Henry", "Martha", "Robert", "Susan", "Walter")
MESSAGES = (
    "can we meet tomorrow at {} instead",
    "I sent you {} photos last night",
    "they moved {} weeks ago and rang on Tuesday",
    "ok see you at {} then",
    "until then we have {} left",
)


def _chat(choose: random.Random) -> Iterator[str]:
    sent = datetime(2021, 9, 6, 8, 0)
    while True:
        sent += timedelta(minutes=choose.randint(1, 35))
        message = choose.choice(MESSAGES).format(choose.randint(2, 11))
        yield f"[{sent:%d/%m/%Y, %H:%M}] {choose.choice(FIRST_NAMES[:3])}: {message}\n"


def _log(choose: random.Random) -> Iterator[str]:
    logged = datetime(2022, 11, 14)
    for job in itertools.count(1):
        logged += timedelta(seconds=choose.randint(1, 12))
        took = choose.randint(2, 950)
        yield f"{logged} INFO queue-{job % 7} job {job} ran for {took} ms, then exited\n"


def _table(choose: random.Random) -> Iterator[str]:
    yield "| day | crates | note |\n| --- | --: | --- |\n"
    for number in itertools.count():
        day = date(1900, 1, 1) + timedelta(days=number)
        yield f"| {day} | {choose.randint(1, 800)} | order {number} shipped |\n"


def _genealogy(choose: random.Random) -> Iterator[str]:
    """Everybody has the same surname, and many share their whole name."""
    while True:
        name = " ".join(choose.sample(FIRST_NAMES, 2))
        born, age = choose.randint(1680, 1920), choose.randint(45, 85)
        yield (
            f"{name} Hale was born on {choose.randint(1, 28)} April {born} in Derby. Hale married"
            f" in {born + 22} and died on {choose.randint(1, 28)} August {born + age}, aged {age}."
            "\n\n"
        )


SHAPES = {"chat": _chat, "log": _log, "table": _table, "genealogy": _genealogy}


def made_up(shape: str, words: int) -> str:
    parts = []
    for part in SHAPES[shape](random.Random(19)):
        parts.append(part)
        words -= len(re.findall(r"\w\S*", part))
        if words <= 0:
            break
    return "".join(parts)


def namesakes(count: int) -> str:
    """People of one name, who differ only in their dates."""
    return "".join(
        f"John Hale was born on {n % 28 + 1} April {(born := 1500 + n * 37 % 401)}. He married in"
        f" {born + 22}. John Hale died in August {born + 45 + n % 41}, aged {45 + n % 41}.\n\n"
        for n in range(count)
    )


def contradictions(count: int) -> str:
    """One life in which every age is too high or too low, so no one typo is the cause."""
    return "Edith Marsh was born in 1850.\n\n" + "".join(
        f"In {1870 + n % 53}, at the age of {20 + n % 53 + (3 + n % 7) * (-1) ** n},"
        f" Edith Marsh sold lot {n}.\n\n"
        for n in range(count)
    )
