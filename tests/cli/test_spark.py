"""The Spark recipe. It needs Java, and PySpark in the Python that runs the tests."""

import importlib.util
import sys
import unittest

from program import ROOT, THENCE, ProgramTest


@unittest.skipUnless(importlib.util.find_spec("pyspark"), "PySpark is missing: pip install pyspark")
class Spark(ProgramTest):
    def test_its_output_is_that_of_one_process(self):
        rows = (
            ROOT / "examples/corpus.jsonl"
        ).read_text() + '{"id": "é", "text": "Café 🎉 then."}\n'
        corpus = self.write("corpus.jsonl", rows * 20)
        local = "--master local[2] --conf spark.ui.enabled=false pyspark-shell"
        environment = {
            **self.with_thence_on_path(),
            "PYSPARK_SUBMIT_ARGS": local,
            "PYSPARK_PYTHON": sys.executable,
            "SPARK_LOCAL_IP": "127.0.0.1",
        }
        self.call(
            sys.executable,
            ROOT / "examples/spark_pipe.py",
            THENCE,
            corpus,
            "results",
            env=environment,
        )
        parts = sorted((self.folder / "results").glob("part-*"))
        self.assertGreater(len(parts), 1)
        alone = self.thence("analyze", "--input", "jsonl", "--format", "json", corpus).stdout
        self.assertEqual("".join(part.read_text() for part in parts), alone)
