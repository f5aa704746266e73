"""The keys that each kind of row must have. Other keys are ignored.

A format is a type, a dictionary of formats by key, or a list that holds the format of each item.
A key that ends in "?" may be missing or null.
"""

from typing import Any, TypeAlias

Row: TypeAlias = dict[str, Any]
Format: TypeAlias = "type | dict[str, Format] | list[Format]"
Keys: TypeAlias = dict[str, Format]

SPAN: Keys = {"start": int, "end": int}
DOCUMENT: Keys = {"text": str, "date?": str, "format?": str}
PROSE: Keys = {**DOCUMENT, "id": str, "genre?": str}
RECORD: Keys = {"id": str, "name": str, "text": str}
THEN: Keys = {
    **DOCUMENT,
    **SPAN,
    "class": str,
    "genre?": str,
    "antecedent?": {"kind": str, "start?": int, "end?": int, "value?": str},
}
CLAUSES: Keys = {**DOCUMENT, "clauses": [{**SPAN, "reference?": str, "anchor": str}]}
PEOPLE: Keys = {**DOCUMENT, "mentions": [{**SPAN, "entity": str, "form": str}]}
TIMES: Keys = {**DOCUMENT, "times": [{**SPAN, "value?": str}]}
EVENTS: Keys = {
    **DOCUMENT,
    "corpus?": str,
    "events?": [{**SPAN, "id": str, "date?": str}],
    "links?": [{"from": str, "to": str, "rel": str, "set": str}],
}
CHECK: Keys = {
    **DOCUMENT,
    "ext?": str,
    "times?": [{"text": str, "value?": str}],
    "no_times?": [str],
    "diagnostics?": [{"code": str, "text": str}],
}
FAULT: Keys = {
    "text": str,
    "name": str,
    "area": str,
    "date?": str,
    "values?": [{"text": str, "value?": str}],
    "no_times?": [str],
}
SLIP: Keys = {"wrong": str, "kind": str, "reach?": str, "why?": str}
PLANTED: Keys = {**SLIP, **SPAN, "doc": str, "right?": str}
QUOTE: Keys = {"file": str, "quote": str}
WORK: Keys = {"slips": [{**SLIP, **QUOTE}], "events": [{**QUOTE, "value?": str, "day?": int}]}

JSON_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


def validate(value: Any, expected: Format, path: str = "row", text: str | None = None) -> None:
    """Raises a ValueError that names the faulty key. A span must lie within its row's `text`."""
    kind: Any = expected if isinstance(expected, type) else type(expected)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f"{path} must be {JSON_NAMES[kind]}")
    if isinstance(expected, list):
        for index, item in enumerate(value):
            validate(item, expected[0], f"{path}[{index}]", text)
    elif isinstance(expected, dict):
        if text is None and "text" in expected and isinstance(value.get("text"), str):
            text = value["text"]
        for marked_key, inner in expected.items():
            key = marked_key.removesuffix("?")
            if value.get(key) is not None:
                validate(value[key], inner, f"{path}.{key}", text)
            elif key == marked_key:
                raise ValueError(f'{path} has no "{key}"')
        has_span = "start" in expected or ("start?" in expected and value.get("start") is not None)
        if has_span and text is not None:
            validate_span(value, text, path)


def validate_span(span: Row, text: str, path: str) -> None:
    start, end = span["start"], span.get("end")
    if end is None or not 0 <= start <= end <= len(text):
        raise ValueError(f"{path} spans {start} to {end}, in a text of {len(text)} characters")
