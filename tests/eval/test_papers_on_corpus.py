"""`--method papers` classifies dev as TiMBL does from the same twenty features."""

import unittest

from core.train import labels

from .papers import then_features
from .programs import analyze, needs_data, needs_timbl, timbl


@needs_data
@needs_timbl
class PapersOnCorpus(unittest.TestCase):
    def test_the_program_gives_timbls_classes(self):
        _, instances, classes = zip(*then_features("train"), strict=True)
        rows, queries, _ = zip(*then_features("dev"), strict=True)
        ours = [
            next(then["class"] for then in result["thens"] if then["start"] == row["start"])
            for row, result in zip(rows, analyze(rows, "--method", "papers"), strict=True)
        ]
        self.assertEqual(ours, [labels.THEN[n] for n in timbl(instances, classes, 5, queries)])
