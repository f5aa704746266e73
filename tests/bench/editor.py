"""Drives the server with one thread, and reads the clock before it parses a message.

The tests' client hands each message from thread to thread and keeps it, which would show in a
measure of a millisecond.
"""

import json
import os
import re
import select
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from tests.lsp.lsp_client import MODERN, PATIENCE, frame

Json = dict[str, Any]

URIS = {"markdown": "file:///thence-bench/book.md", "plaintext": "file:///thence-bench/book.txt"}
# As in VS Code and Neovim.
REFRESHES = {"workspace": {"inlayHint": {"refreshSupport": True}}}


def columns(line: str) -> int:
    return len(line.encode("utf-16-le")) // 2


class Editor:
    def __init__(self, program: Path) -> None:
        self.started = time.perf_counter()
        self.analysed_at: float | None = None  # When the latest version's diagnostics arrived.
        self.result: Any = None  # Of the last request.
        self._uri = ""
        self._version = self._requests = 0
        self._buffer = bytearray()
        self._published_at: dict[str, float] = {}
        self._read_at = self.started
        self._process = subprocess.Popen(
            [program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout.fileno()
        self.ask("initialize", {"processId": None, "capabilities": MODERN | REFRESHES})
        self._send({"method": "initialized", "params": {}})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:
            self._process.kill()

    def _send(self, message: Json) -> float:
        data = frame({"jsonrpc": "2.0", **message})
        sent = time.perf_counter()
        self._input.write(data)
        self._input.flush()
        return sent

    def _receive(self) -> Json:
        while True:
            header = re.match(rb"Content-Length: (\d+)\r\n\r\n", self._buffer)
            if header and len(self._buffer) >= (end := header.end() + int(header[1])):
                message: Json = json.loads(self._buffer[header.end() : end])
                del self._buffer[:end]
                return message
            if not select.select([self._output], [], [], PATIENCE)[0]:
                raise RuntimeError(f"the server was silent for {PATIENCE} s")
            if not (data := os.read(self._output, 1 << 16)):
                raise RuntimeError("the server has exited")
            self._read_at = time.perf_counter()
            self._buffer += data

    def _wait(self, wanted: Callable[[Json], bool]) -> Json:
        while True:
            message = self._receive()
            diagnostics = message.get("method") == "textDocument/publishDiagnostics"
            if diagnostics and message["params"].get("version") == self._version:
                self.analysed_at = self._read_at
            if diagnostics:
                self._published_at[message["params"]["uri"]] = self._read_at
            if wanted(message):
                return message

    def ask(self, method: str, params: Json) -> float:
        """The seconds until the answer."""
        self._requests += 1
        sent = self._send({"id": self._requests, "method": method, "params": params})
        answer = self._wait(lambda m: "method" not in m and m["id"] == self._requests)
        if "error" in answer:
            raise RuntimeError(f"{method} failed: {answer['error']}")
        self.result = answer["result"]
        return self._read_at - sent

    def open(self, text: str, markup: str = "markdown", uri: str | None = None) -> float:
        """When it was sent."""
        self._uri = uri or URIS[markup]
        self._version, self.analysed_at = 1, None
        item = {"uri": self._uri, "languageId": markup, "version": 1, "text": text}
        return self._send({"method": "textDocument/didOpen", "params": {"textDocument": item}})

    def analysed(self) -> float:
        """Waits for the diagnostics of the latest version, and says when they came."""
        while self.analysed_at is None:
            self._wait(lambda _: True)
        return self.analysed_at

    def edit(self, start: Json, end: Json, text: str) -> float:
        """The seconds until fresh diagnostics."""
        self._version, self.analysed_at = self._version + 1, None
        params = {
            "textDocument": {"uri": self._uri, "version": self._version},
            "contentChanges": [{"range": {"start": start, "end": end}, "text": text}],
        }
        sent = self._send({"method": "textDocument/didChange", "params": params})
        return self.analysed() - sent

    def published(self, uri: str) -> float:
        """Waits for the next diagnostics of another file, and says when they came."""
        if uri not in self._published_at:
            self._wait(lambda _: uri in self._published_at)
        return self._published_at.pop(uri)

    def forget_published(self) -> None:
        self._published_at.clear()

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6

    def mapped_megabytes(self, name: str) -> float:
        """How much of a file that it has mapped is resident."""
        maps = Path(f"/proc/{self._process.pid}/smaps").read_text().partition(name)[2]
        return int(maps.partition("Rss:")[2].split()[0]) * 1024 / 1e6

    @property
    def pid(self) -> int:
        return self._process.pid
