"""The measures, by name. Each reads its data, runs the program and fills a scorecard."""

from collections.abc import Callable

from ..data import Data
from ..program import Program
from ..scorecard import Scorecard
from . import clauses, events, mistakes, noise, passages, people, slips, swaps, thens, times, works

MEASURES: dict[str, Callable[[Data, Program, Scorecard], None]] = {
    "then": thens.score_thens,
    "times": times.score_times,
    "events": events.score_events,
    "days": events.score_days,
    "clauses": clauses.score_clauses,
    "people": people.score_people,
    "checks": passages.score_checks,
    "reports": passages.score_reports,
    "faults": passages.score_faults,
    "planted": slips.score_planted,
    "works": works.score_works,
    "swaps": swaps.score_swaps,
    "mistakes": mistakes.score_mistakes,
    "noise": noise.score_prose,
    "records": noise.score_records,
}
