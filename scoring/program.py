"""Runs the program under test. It is given texts, dates and formats, and never a label."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .errors import ScoringError
from .formats import Row


class Program:
    def __init__(self, path: Path, reader: str, method: str | None) -> None:
        self._path = path.absolute()
        self._options = ["--format=json", f"--reader={reader}"]
        if method:
            self._options.append(f"--method={method}")

    def on_rows(self, command: str, rows: Sequence[Row]) -> list[tuple[Row, Row]]:
        """Each row with its result, from one run."""
        documents = (
            {
                "id": row.get("place", ""),
                "text": row["text"],
                "date": row.get("date"),
                "format": row.get("format") or row.get("ext") or "text",
            }
            for row in rows
        )
        source = "".join(json.dumps(document) + "\n" for document in documents)
        results = self._run([command, "--input=jsonl", "-"], source, len(rows)) if rows else []
        return list(zip(rows, results, strict=True))

    def on_file(self, command: str, row: Row) -> Row:
        """Reads the row's text as a file of the row's `name`, which may give a format or a date."""
        date = [f"--date={row['date']}"] if row.get("date") else []
        return self._run([command, f"--stdin-name={row['name']}", *date, "-"], row["text"], 1)[0]

    def on_work(self, command: str, files: dict[str, str]) -> list[Row]:
        """Reads texts, by file name, as one work. The results name the files in the same way."""
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).write_bytes(text.encode())
            count = 1 if command == "timeline" else len(files)
            return self._run([command, "--work", "--", *files], "", count, folder)

    def _run(
        self, arguments: list[str], source: str, count: int, folder: str | None = None
    ) -> list[Row]:
        command = [str(self._path), arguments[0], *self._options, *arguments[1:]]
        try:
            done = subprocess.run(command, input=source.encode(), capture_output=True, cwd=folder)
            results: list[Row] = [json.loads(line) for line in done.stdout.splitlines()]
        except OSError as error:
            raise ScoringError(
                f"cannot run {self._path}: {error.strerror}; build it, or name it with --thence"
            ) from error
        except ValueError as error:
            raise ScoringError(f"{self._path} did not print JSON") from error
        for result in results:
            if "error" in result:
                raise ScoringError(f"{result.get('id')}: {result['error']}")
        # Status 1 means that there are findings.
        if done.returncode not in (0, 1) or len(results) != count:
            raise ScoringError(
                f"{self._path} {arguments[0]} gave {len(results)} of {count} results and status "
                f"{done.returncode}: {done.stderr.decode(errors='replace').strip()}"
            )
        return results
