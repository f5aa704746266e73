#!/usr/bin/env python3
"""Plants mistakes about time in real prose, and reports how many each check finds.

Places are picked by patterns and arithmetic of this script's own, not by thence, wherever the text
gives enough to notice a change. Each trial is one change in one paragraph, after the document's
first, the first that tells of a birth, and the one before. A trial whose unchanged text already
draws the finding is left out. score.py measures the swaps of "then" and "than".
"""

import argparse
import calendar
import datetime
import json
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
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


def paragraphs(files: list[Path]) -> Iterator[Paragraph]:
    for path in files:
        with path.open(encoding="utf-8") as lines:
            for document in map(json.loads, lines):
                written = (document["date"] or "")[:10]
                date = datetime.date.fromisoformat(written) if len(written) == 10 else None
                parts = document["text"].split("\n\n")
                birth = next((n for n, text in enumerate(parts) if " born " in text), 0)
                for n, text in enumerate(parts):
                    if "then" in text or re.search(r"\d", text):
                        kept = [m for m in sorted({0, birth, n - 1}) if 0 <= m < n]
                        before = "".join(parts[m] + "\n\n" for m in kept)
                        yield Paragraph(before, text, date, document["format"])


def check(program: Path, texts: list[tuple[Paragraph, str]], code: str) -> list[int]:
    """How many findings with this code each text draws."""
    rows = "".join(
        json.dumps({"id": "", "text": text, "date": p.date and str(p.date), "format": p.format})
        + "\n"
        for p, text in texts
    )
    command = [str(program), "check", "--input", "jsonl", "--format", "json", "-"]
    done = subprocess.run(command, input=rows.encode(), capture_output=True, check=False)
    results: list[dict[str, Any]] = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode > 1 or len(results) != len(texts):
        sys.exit(f"{program} failed: {done.stderr.decode()}")
    return [sum(d["code"] == code for d in result["diagnostics"]) for result in results]


def planted(paragraph: Paragraph, change: Change, marks: tuple[str, str] = ("", "")) -> str:
    text, shift = paragraph.before + paragraph.text, len(paragraph.before)
    return text[: shift + change.start] + change.text.join(marks) + text[shift + change.end :]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="by default, every check")
    parser.add_argument("--thence", type=Path, default=ROOT / "build/release/thence")
    parser.add_argument("--prose", type=Path, default=ROOT.parent / "shared/data/prose")
    parser.add_argument("--split", default="*", help="train or dev; by default both")
    parser.add_argument("--most", type=int, default=200, help="trials for each check")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", type=int, default=0, metavar="N", help="print up to N of each")
    options = parser.parse_args()
    files = sorted(options.prose.glob(f"*.{options.split}.jsonl"))
    if not files:
        sys.exit(f"no prose in {options.prose}")
    prose = list(paragraphs([path for path in files if not path.name.startswith("informal")]))

    for planter in PLANTERS:
        code = planter.__name__.replace("_", "-")
        if options.codes and code not in options.codes:
            continue
        trials = [(paragraph, change) for paragraph in prose for change in planter(paragraph)]
        trials = random.Random(options.seed).sample(trials, min(options.most, len(trials)))
        clean = check(options.thence, [(p, p.before + p.text) for p, _ in trials], code)
        trials = [trial for trial, count in zip(trials, clean, strict=True) if count == 0]
        counts = check(options.thence, [(p, planted(p, change)) for p, change in trials], code)
        misses = [trial for trial, count in zip(trials, counts, strict=True) if count == 0]
        found = len(trials) - len(misses)
        print(
            f"{code:20}{found:5} of {len(trials):4} {found / max(len(trials), 1):6.0%}", flush=True
        )
        for paragraph, change in misses[: options.misses]:
            before, _, after = planted(paragraph, change, ("«", "»")).rpartition("«")
            print("    " + " ".join(f"{before[-170:]}«{after[:90]}".split()), flush=True)


if __name__ == "__main__":
    main()
