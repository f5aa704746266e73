"""The program, in int8, says what the trained models said in floating point."""

import unittest
from pathlib import Path

from core.train.rows import ask, read_jsonl

from .programs import EXAMPLES, analyze

PROBES = Path(__file__).parent / "probes"


class TrainedOutputs(unittest.TestCase):
    def assert_nearly_all_equal(self, ours, trained):
        """Rounding may tip a close call."""
        differences = [(a, b) for a, b in zip(ours, trained, strict=True) if a != b]
        self.assertLessEqual(len(differences), 1, differences)

    def test_encoder(self):
        probes = list(read_jsonl(PROBES / "encoder.jsonl"))
        for probe, ours in zip(probes, ask(EXAMPLES, "parse", probes), strict=True):
            for word, trained, vector in zip(
                probe["words"], probe["vectors"], ours["vectors"], strict=True
            ):
                for a, b in zip(trained, vector, strict=False):
                    self.assertAlmostEqual(a, b, delta=0.15, msg=word)
            for name in ("upos", "head", "relation"):
                pairs = [p for p in zip(ours[name], probe[name], strict=True) if p[1] is not None]
                self.assertGreater(len(pairs), len(probe["words"]) / 2)
                self.assertEqual([a for a, _ in pairs], [b for _, b in pairs], name)

    def test_reference_times_and_anchors(self):
        probes = list(read_jsonl(PROBES / "references.jsonl"))
        for probe, result in zip(probes, analyze(probes), strict=True):
            ours = [
                [e["start"], e["reference"], e["anchor"]] for e in result["events"] if e["clause"]
            ]
            self.assert_nearly_all_equal(ours, sorted(probe["clauses"]))
