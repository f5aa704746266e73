"""Analyses a corpus of JSON lines under Spark, with one thence process for each partition.

    spark-submit examples/spark_pipe.py /usr/bin/thence corpus.jsonl results

The program must be at that path on every worker. The part files in `results`, in the order of
their names, hold what `thence analyze --input jsonl --format json` writes for the whole corpus.
"""

import shlex
import sys

from pyspark import SparkContext


def main(thence: str, corpus: str, results: str) -> None:
    # Spark already runs a task on each core.
    analyze = f"{shlex.quote(thence)} analyze --input jsonl --format json --jobs 1 -"
    # Status 2 means that a bad line got an error record, which must not fail its partition.
    command = shlex.join(["/bin/sh", "-c", f"{analyze} || test $? -eq 2"])
    with SparkContext(appName="thence") as spark:
        spark.textFile(corpus).pipe(command, checkCode=True).saveAsTextFile(results)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
