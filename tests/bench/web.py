"""The WebAssembly program, in Node, against the native one."""

import dataclasses
import gzip
from collections.abc import Iterator
from pathlib import Path

from . import command_line, server
from .figures import Bench, Figure, NotRun, latency

BUILD = Path(__file__).parents[2] / "build/web"


def figures(bench: Bench) -> Iterator[Figure]:
    web = dataclasses.replace(bench, program=BUILD / "thence-cli.mjs", curves={})
    if not web.program.is_file():
        raise NotRun("`scripts/build-for web` builds it")
    native, own = (command_line.speed(it, "analyze", command_line.CORPUS, 3) for it in (bench, web))
    result = f"{own / native:.0%} of its speed, {own:,.0f} words/s"
    yield Figure("WebAssembly against native, `analyze`", result, "a third", own >= native / 3)
    places = server.keystrokes_in(web, server.BOOK, "markdown")
    times = [time for place in places.values() for time in place]
    yield latency(f"WebAssembly, keystroke in {server.BOOK:,} words", times, 0.030)
    size = sum(len(gzip.compress(file.read_bytes())) for file in (BUILD / "site").iterdir())
    yield server.size("WebAssembly with the playground, gzipped", size / 1e6, 10)
