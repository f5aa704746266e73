"""The reader, in integers, answers as it did in floating point, and earns its figures."""

import os
import statistics
import unittest
from pathlib import Path

from core.train.rows import ask, read_jsonl

from .programs import EXAMPLES, READER, SHARED, require
from .scores import ScoreTest

needs_data = unittest.skipUnless((SHARED / "data").is_dir(), "the data is missing")


class Reader(ScoreTest):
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


if __name__ == "__main__":
    require(READER.is_file(), READER)
    os.environ["THENCE_READER"] = str(READER.resolve())
    unittest.main()
