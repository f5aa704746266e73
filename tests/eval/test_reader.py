"""The reader, in integers, answers as it did in floating point, and earns its figures."""

import os
import statistics
import unittest
from pathlib import Path
from unittest import mock

from core.train.rows import ask, read_jsonl

from .programs import EXAMPLES, READER, needs_data
from .scores import ScoreTest


@unittest.skipUnless(READER.is_file(), f"{READER} is missing")
class Reader(ScoreTest):
    def setUp(self):
        self.enterContext(mock.patch.dict(os.environ, THENCE_READER=str(READER.resolve())))

    def test_it_answers_as_it_was_trained_to(self):
        probes = list(read_jsonl(Path(__file__).parent / "probes/reader.jsonl"))
        for probe, ours in zip(probes, ask(EXAMPLES, "answer", probes), strict=True):
            with self.subTest(probe["text"]):
                trained = probe["scores"]
                errors = [abs(a - b) for a, b in zip(ours, trained, strict=True)]
                self.assertLess(statistics.mean(errors), 0.2 + 0.06 * max(map(abs, trained)))

    @needs_data
    def test_no_figure_falls_in_auto(self):
        self.assert_none_falls("auto", "then", "checks")

    @needs_data
    def test_no_figure_falls_in_full(self):
        self.assert_none_falls("full", "clauses")
