"""The WebAssembly program, in Node, against the native one."""

import dataclasses
import subprocess
from collections.abc import Iterator
from pathlib import Path

from . import command_line, server
from .figures import Bench, Figure, NotRun, latency
from .keystrokes import BOOK, keystrokes_in

BUILD = Path(__file__).parents[2] / "build/web"


def compressed_size(method: str, file: Path) -> int:
    """With Node's zlib, since Python has no Brotli."""
    script = f"zlib.{method}Sync(fs.readFileSync(process.argv[1])).length + ''"
    return int(subprocess.check_output(["node", "--print", script, file]))


def figures(bench: Bench) -> Iterator[Figure]:
    web = dataclasses.replace(bench, program=BUILD / "thence-cli.mjs")
    if not web.program.is_file():
        raise NotRun("`scripts/build-for web` builds it")
    native, own = (command_line.speed(it, "analyze", command_line.CORPUS, 3) for it in (bench, web))
    result = f"{own / native:.0%} of its speed, {own:,.0f} words/s"
    yield Figure("WebAssembly against native, `analyze`", result, "a third", own >= native / 3)
    _, times = keystrokes_in(web, bench.book(BOOK), "markdown")
    yield latency(f"WebAssembly, keystroke in {BOOK:,} words", times, 0.030)
    for method in ("gzip", "brotliCompress"):
        size = sum(compressed_size(method, file) for file in (BUILD / "site").iterdir())
        name = method.removesuffix("Compress")
        yield server.size(f"WebAssembly with the playground, in {name}", size / 1e6, 10)
