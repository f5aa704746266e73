"""--input jsonl."""

import json
import subprocess

from program import SLIP, THENCE, ProgramTest


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


class Corpus(ProgramTest):
    def analyze(self, corpus, *options, status=0):
        return self.records(
            "analyze", "--input", "jsonl", "-", *options, stdin=corpus, status=status
        )

    def test_results_keep_the_input_order_on_any_number_of_threads(self):
        corpus = lines(*({"id": n, "text": SLIP * (40 if n % 50 == 0 else 1)} for n in range(300)))
        alone = self.analyze(corpus, "--jobs", "1")
        self.assertEqual([record["id"] for record in alone], list(range(300)))
        self.assertEqual(self.analyze(corpus, "--jobs", "5"), alone)

    def test_a_result_comes_before_the_input_ends(self):
        command = [THENCE, "check", "--input", "jsonl", "--format", "json", "--jobs", "2"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running:
            running.stdin.write(lines({"id": "first", "text": SLIP}).encode())
            running.stdin.flush()
            self.assertEqual(json.loads(running.stdout.readline())["id"], "first")

    def test_a_bad_line_gives_an_error_record_and_the_run_goes_on(self):
        corpus = "{oops\n\n[1]\n" + lines(
            {"id": "no text"},
            {"id": "bad date", "text": "", "date": "2024-13-45"},
            {"id": "bad format", "text": "", "format": "markdwn"},
            {"id": "good", "text": SLIP, "date": None, "other": [[{}]]},
        )
        *bad, good = self.analyze(corpus, status=2)
        causes = [
            "line 1: not valid JSON",
            "line 3: not a JSON object",
            '"text"',
            "2024-13-45",
            '"markdown"',
        ]
        for record, cause in zip(bad, causes, strict=True):
            self.assertEqual(list(record), ["schema", "id", "error"])
            self.assertIn(cause, record["error"])
        self.assertEqual(
            [record["id"] for record in bad], [None, None, "no text", "bad date", "bad format"]
        )
        self.assertEqual(len(good["diagnostics"]), 1)

    def test_a_line_past_the_limit_is_refused_alone(self):
        corpus = b"x" * (65 << 20) + b"\n" + lines({"id": "next", "text": ""}).encode()
        refused, following = self.analyze(corpus, status=2)
        self.assertIn("limit of 64 MiB", refused["error"])
        self.assertEqual(following["id"], "next")

    def test_a_row_gives_its_own_date_and_format(self):
        row = {"text": "`1990` It sank yesterday.", "date": "March 15, 2024", "format": ".md"}
        (record,) = self.analyze(lines(row), "--date", "2000-01-01")
        self.assertEqual(record["date"], {"value": "2024-03-15", "source": "option"})
        self.assertEqual([time["value"] for time in record["times"]], ["2024-03-14"])

    def test_it_reads_the_same_however_it_is_saved(self):
        corpus = lines({"id": "é", "text": "A café. " + SLIP}) * 2
        clean = self.analyze(corpus)
        saved = [corpus.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "cp1252"]]
        for content in [
            *saved,
            corpus.replace("\n", "\r\n"),
            corpus.replace("\n", "\r"),
            corpus.strip(),
        ]:
            self.assertEqual(self.analyze(content), clean)
