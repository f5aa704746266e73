"""Patterns that plant a mistake for one check in a paragraph of real prose.

Each finds its places by its own arithmetic, not by thence, wherever the text gives enough to notice
a change. A planter has the name of its check.
"""

import calendar
import datetime
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

WEEKDAYS = list(calendar.day_name)
MONTHS = list(calendar.month_name)
NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
).split()

YEAR = r"\b(?:1[5-9]|20)\d\d\b"
MONTH = f"(?:{'|'.join(MONTHS[1:])})"
NUMBER = rf"(?<![\w-])(?i:\d\d?|{'|'.join(NUMBERS[2:])})"
DATE = rf"\b(?:(?P<day>\d\d?) (?P<month>{MONTH})|(?P<month2>{MONTH}) (?P<day2>\d\d?))\b"
JOINT = "(?: to | until | and |\u2013|-)"
RANGE = rf"(?:[Ff]rom |[Bb]etween |\()(?P<start>{YEAR}){JOINT}(?P<end>{YEAR})"
# Within one sentence, and past no other number.
NEAR = r"[^.;\d]{0,60}"


@dataclass(frozen=True)
class Paragraph:
    before: str  # The paragraphs that are kept before it.
    text: str
    date: datetime.date | None
    format: str
    place: str  # The file and line of its document.


@dataclass(frozen=True)
class Change:
    start: int
    end: int
    text: str


def number(written: str) -> int:
    return int(written) if written.isdigit() else NUMBERS.index(written.lower())


def put(match: re.Match[str], group: str, value: object) -> Change:
    return Change(match.start(group), match.end(group), str(value))


def exchange(match: re.Match[str]) -> Change:
    middle = match.string[match.end("start") : match.start("end")]
    return Change(match.start("start"), match.end("end"), match["end"] + middle + match["start"])


def month_and_day(match: re.Match[str]) -> tuple[int, int]:
    return MONTHS.index(match["month"] or match["month2"]), int(match["day"] or match["day2"])


def invalid_date(paragraph: Paragraph) -> Iterator[Change]:
    for match in re.finditer(DATE, paragraph.text):
        if month_and_day(match)[0] in (2, 4, 6, 9, 11):
            yield put(match, "day" if match["day"] else "day2", 31)


def weekday_mismatch(paragraph: Paragraph) -> Iterator[Change]:
    pattern = rf"(?P<weekday>{'|'.join(WEEKDAYS)}),? {DATE}(?:,? (?P<year>{YEAR}))?"
    for match in re.finditer(pattern, paragraph.text):
        year = match["year"] or (paragraph.date and paragraph.date.year)
        month, day = month_and_day(match)
        if not year or not 1 <= day <= calendar.monthrange(int(year), month)[1]:
            continue
        weekday = calendar.weekday(int(year), month, day)
        if WEEKDAYS[weekday] == match["weekday"]:
            yield put(match, "weekday", WEEKDAYS[(weekday + 1 + day % 6) % 7])


def reversed_range(paragraph: Paragraph) -> Iterator[Change]:
    for match in re.finditer(RANGE, paragraph.text):
        if match["start"] < match["end"]:
            yield exchange(match)


def duration_mismatch(paragraph: Paragraph) -> Iterator[Change]:
    length = rf"(?P<count>{NUMBER})[ -]years?\b(?![ -](?:old|later|after|before|ago))"
    for pattern in (length + NEAR + RANGE, RANGE + NEAR + length):
        for match in re.finditer(pattern, paragraph.text):
            count = number(match["count"])
            if abs(int(match["end"]) - int(match["start"]) - count) <= 1:
                yield put(match, "count", count + 4 + count // 4)


def offset_mismatch(paragraph: Paragraph) -> Iterator[Change]:
    step = rf"(?:(?P<count>{NUMBER}) years later|[Aa] year later|[Tt]he (?:following|next) year)"
    landing = rf"[Ii]n (?:{MONTH} )?(?P<year>{YEAR})"
    for pattern in (f"{step},? {landing}", f"{landing}, {step}"):
        for match in re.finditer(pattern, paragraph.text):
            count, year = number(match["count"] or "1"), int(match["year"])
            if str(year - count) in re.findall(YEAR, paragraph.text[: match.start()])[-2:]:
                yield put(match, "year", year + 4 + count // 4)


def age_mismatch(paragraph: Paragraph) -> Iterator[Change]:
    age = r"\b(?:aged|at age|at the age of|when s?he was) (?P<age>\d\d)\b"
    birth = rf"(?:\bborn\b{NEAR}|\()(?:\d\d? {MONTH} |{MONTH} \d\d?, )?({YEAR})"
    for match in re.finditer(age, paragraph.text):
        earlier = paragraph.before + paragraph.text[: match.start()]
        sentence = paragraph.text[: match.start()].rpartition(". ")[2]
        sentence += paragraph.text[match.start() :].partition(". ")[0]
        births, years = re.findall(birth, earlier), re.findall(YEAR, sentence)
        if any(int(y) - int(b) - int(match["age"]) in (0, 1) for b in births for y in years):
            yield put(match, "age", int(match["age"]) + 7)


def tense_mismatch(paragraph: Paragraph) -> Iterator[Change]:
    future = r"\b(?:will|(?:is|are) (?:scheduled|expected|due) to)\b"
    pattern = rf"{future}{NEAR} (?:in|on) (?:{MONTH} (?:\d\d?, )?)?(?P<year>{YEAR})"
    for match in re.finditer(pattern, paragraph.text):
        if paragraph.date and int(match["year"]) >= paragraph.date.year:
            yield put(match, "year", paragraph.date.year - 3)


def order_conflict(paragraph: Paragraph) -> Iterator[Change]:
    connective = r"\b(?:then|(?<!s )later|subsequently|after|before)\b"
    first, second = (rf"\b[Ii]n (?P<{name}>{YEAR})" for name in ("start", "end"))
    for match in re.finditer(first + NEAR + connective + NEAR + second, paragraph.text):
        if match["start"] != match["end"]:
            yield exchange(match)


def zone_mismatch(paragraph: Paragraph) -> Iterator[Change]:
    pattern = r"\d ?(?:[ap]\.?m\.? )?[A-Z]{1,3}T \((?P<hour>\d\d):?\d\d (?:UTC|GMT)\)"
    for match in re.finditer(pattern, paragraph.text):
        yield put(match, "hour", f"{(int(match['hour']) + 2) % 24:02}")


def ambiguous_date(paragraph: Paragraph) -> Iterator[Change]:
    for match in re.finditer(rf"(?<=on ){DATE},? (?P<year>{YEAR})", paragraph.text):
        month, day = month_and_day(match)
        if day <= 12 and day != month:
            yield Change(match.start(), match.end(), f"{day:02}/{month:02}/{match['year']}")


def dangling_then(paragraph: Paragraph) -> Iterator[Change]:
    """Cuts all that leads up to a sentence which looks back."""
    for match in re.finditer(r"(?<=\. )(?:Since|Until|By|Back) then\b", paragraph.text):
        yield Change(-len(paragraph.before), match.end(), match[0])


PLANTERS: list[Callable[[Paragraph], Iterator[Change]]] = [
    dangling_then,
    invalid_date,
    weekday_mismatch,
    reversed_range,
    duration_mismatch,
    offset_mismatch,
    age_mismatch,
    tense_mismatch,
    order_conflict,
    zone_mismatch,
    ambiguous_date,
]
