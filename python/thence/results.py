"""The types of the results. Their attributes are the keys of docs/json.md and docs/timeline.md.

`start` and `end` are indices of the text that was given: `text[each.start:each.end]`.
"""

from typing import Literal

from thence._record import Document, Record

Basis = Literal["stated", "derived", "guessed"]
Severity = Literal["error", "warning", "information", "hint"]
Anchor = Literal["at", "before", "after", "none"]


class Span(Record):
    start: int
    end: int


class DocumentDate(Record):
    value: str | None
    source: str


class Time(Span):
    id: str
    text: str
    type: Literal["DATE", "TIME", "DURATION", "SET"]
    value: str
    mod: str | None
    basis: Basis


class Antecedent(Record):
    kind: Literal["time", "clause", "event", "none"]
    start: int | None
    end: int | None
    text: str | None
    value: str | None
    confidence: float


class Then(Span):
    class_: Literal[
        "anaphoric", "sequential", "inferential", "enumerative", "antithetic", "idiomatic", "error"
    ]
    confidence: float
    antecedent: Antecedent | None


class Anaphor(Span):
    text: str
    relation: Literal["at", "before", "after"]
    antecedent: Antecedent


class Clause(Span):
    type: Literal["main", "gapped", "relative", "complement", "adverbial"]


class Placement(Record):
    value: str | None
    earliest: str | None
    latest: str | None
    day: int | None
    basis: Basis


class Event(Span):
    id: str
    text: str
    class_: str | None
    tense: Literal["past", "present", "future", "none"]
    aspect: Literal["progressive", "perfect", "perfect_progressive", "none"]
    clause: Clause | None
    reference: str | None
    move: Literal["keep", "revert", "shift"]
    anchor: Anchor
    basis: Basis
    placed: Placement | None


class Link(Record):
    from_: str
    to: str
    rel: Literal["before", "after", "equal"]
    basis: Basis


class Mention(Span):
    basis: Basis


class Entity(Record):
    id: str
    name: str
    kind: Literal["person", "thing", "event"]
    born: str | None
    died: str | None
    mentions: list[Mention]


class Related(Span):
    message: str


class Edit(Span):
    text: str


class Fix(Record):
    title: str
    safe: bool
    edits: list[Edit]


class Diagnostic(Span):
    code: str
    severity: Severity
    line: int
    column: int
    message: str
    related: list[Related]
    fixes: list[Fix]


class Result(Document):
    schema: int
    id: str | int | None
    date: DocumentDate
    reader: Literal["off", "auto", "full"]


class Report(Result):
    """What `check` returns."""

    diagnostics: list[Diagnostic]


class Analysis(Report):
    """What `analyze` returns."""

    times: list[Time]
    thens: list[Then]
    anaphors: list[Anaphor]
    events: list[Event]
    links: list[Link]
    entities: list[Entity]


class Place(Span):
    file: str
    line: int
    column: int


class Age(Record):
    person: str
    least: int
    most: int


class TimelineEvent(Place):
    id: str
    text: str
    told: int
    when: str
    label: str
    guessed: bool
    timed: Basis | None
    repeats: str | None
    listed: bool
    before: str
    after: str
    seconds: int | None
    reference: str
    anchor: Anchor
    basis: Basis
    placed: Placement | None
    people: list[str]
    ages: list[Age]
    conflicts: list[str]


class Milestone(Record):
    when: str
    seconds: int
    guessed: bool


class Person(Record):
    id: str
    name: str
    aliases: list[str]
    born: Milestone | None
    died: Milestone | None
    main: bool


class Step(Place):
    text: str
    message: str


class Conflict(Step):
    code: str
    severity: Severity
    events: list[str]
    chain: list[Step]


class File(Record):
    id: str
    name: str


class Timeline(Result):
    """What `timeline` returns."""

    events: list[TimelineEvent]
    people: list[Person]
    conflicts: list[Conflict]
    files: list[File]
