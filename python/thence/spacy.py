"""The spaCy component, which `nlp.add_pipe("thence")` finds without an import."""

import datetime
import functools
import json
from collections.abc import Iterable, Iterator
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

import thence
from thence import results

# The lists that become groups of spans, each with the attribute that labels them.
LABELS = {"times": "type", "thens": "class_", "events": "tense", "diagnostics": "code"}
# A Doc keeps the JSON, so that it can be saved and sent to another process.
KEY = "thence"
# Cached, since every span of a Doc reads the same analysis.
parsed = functools.lru_cache(maxsize=8)(results.Analysis)


def analysis_of(doc: Doc) -> results.Analysis | None:
    line = doc.user_data.get(KEY)
    return None if line is None else parsed(line)


def record_of(span: Span) -> results.Span | None:
    """What one of the component's spans stands for. Its `kb_id_` is the list and the position."""
    name, _, position = span.kb_id_.partition("/")
    analysis = analysis_of(span.doc)
    if analysis is None or name not in LABELS:
        return None
    record: results.Span = getattr(analysis, name)[int(position)]
    return record


class Component:
    def __init__(self, date: str | None, format: str, settings: thence.Settings) -> None:
        self.date = date
        self.format = format
        self.settings = settings
        thence.check(
            "", date, format, **settings
        )  # A mistake shows now, and not at the first text.

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            rows = [thence.Row(text=doc.text, date=doc._.thence_date) for doc in batch]
            analyses = thence.analyze_many(rows, self.date, self.format, **self.settings)
            for doc, analysis in zip(batch, analyses, strict=True):
                annotate(doc, analysis)
                yield doc


def annotate(doc: Doc, analysis: results.Analysis) -> None:
    doc.user_data[KEY] = json.dumps(analysis.to_dict()).encode()
    if isinstance(doc._.thence_date, datetime.date):  # spaCy cannot save one.
        doc._.thence_date = doc._.thence_date.isoformat()
    for name, label in LABELS.items():
        spans = (
            doc.char_span(
                each.start, each.end, getattr(each, label), f"{name}/{n}", alignment_mode="expand"
            )
            for n, each in enumerate(getattr(analysis, name))
        )
        doc.spans[f"thence_{name}"] = [span for span in spans if span is not None]


@Language.factory("thence", default_config={"date": None, "format": "text", "settings": {}})
def make_component(
    nlp: Language, name: str, date: str | None, format: str, settings: dict[str, Any]
) -> Component:
    return Component(date, format, cast(thence.Settings, settings))


Doc.set_extension("thence", getter=analysis_of, force=True)
Doc.set_extension("thence_date", default=None, force=True)
Span.set_extension("thence", getter=record_of, force=True)
