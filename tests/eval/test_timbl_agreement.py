"""The nearest-neighbour classifier gives TiMBL's verdicts, ties included, on seeded random data."""

import random
import unittest

from .programs import needs_timbl, neighbours, timbl


@needs_timbl
class TimblAgreement(unittest.TestCase):
    def test_noisy_labels_over_few_values(self):
        rng = random.Random(7)

        def instance():
            return [rng.randrange(values) for values in (2, 2, 3, 3, 4, 5, 9)]

        instances = [instance() for _ in range(300)]
        labels = [(x[0] + x[2] + (rng.random() < 0.4) * rng.randrange(4)) % 4 for x in instances]
        queries = [instance() for _ in range(500)]
        for k, ours in zip(
            (1, 3, 5), neighbours(instances, labels, [1, 3, 5], queries), strict=True
        ):
            with self.subTest(k=k):
                self.assertEqual(ours, timbl(instances, labels, k, queries))
