"""The command line's speed: against other programs, on two cores, and as its input grows."""

import dataclasses
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from . import peers, shapes
from .figures import Bench, Figure, NotRun, growth
from .processes import CORES, run
from .text import Document

SAMPLE = 30_000
WARM_UP = 20_000
CORPUS = 200_000
SIDE_BY_SIDE = 100_000
SIZES = (1_000, 10_000, 100_000, 1_000_000)

# No two sentences are alike, and all are in one paragraph.
DENSE: dict[str, Callable[[int], str]] = {
    '"then"s': lambda n: f"Crew {n} rested, then left, and has not written since then.",
    "dates": lambda n: f"Lot {n} is of {n % 28 + 1} May {1500 + n % 499} or June {1600 + n % 397}.",
    "events": lambda n: f"Crew {n} landed, ate, slept and sailed before the storm broke.",
}


def _command(bench: Bench, verb: str, file: Path, jobs: int = 1) -> list[str | Path]:
    corpus = ["--input", "jsonl"] if file.suffix == ".jsonl" else []
    return [bench.program, verb, "--format", "json", "--jobs", str(jobs), *corpus, file]


def _written(bench: Bench, name: str, text: str) -> Path:
    (bench.scratch / name).write_text(text, encoding="utf-8")
    return bench.scratch / name


def _corpus(bench: Bench, documents: list[Document]) -> Path:
    return _written(bench, "corpus.jsonl", peers.as_lines(documents))


def _seconds(bench: Bench, verb: str, file: Path, repeats: int = 3) -> float:
    """Processor time on one core, less that of starting."""
    brief = _written(bench, "brief.txt", peers.BRIEF)
    start = run(_command(bench, verb, brief), repeats=3).processor
    return run(_command(bench, verb, file), repeats=repeats).processor - start


def _sample(bench: Bench, size: int = SAMPLE) -> tuple[list[Document], int]:
    documents = bench.corpus.take(size)
    return documents, sum(document.words for document in documents)


def speed(bench: Bench, verb: str, size: int = SAMPLE, repeats: int = 5) -> float:
    documents, words = _sample(bench, size)
    return words / _seconds(bench, verb, _corpus(bench, documents), repeats)


def speed_of(peer: peers.Peer, bench: Bench) -> tuple[float, str]:
    """Words a second, and how it was warmed up."""
    if peer.name not in bench.peer_speeds:
        documents, words = _sample(bench)
        warm_up = bench.corpus.take(WARM_UP, skip=SAMPLE)
        if not warm_up:
            raise NotRun(f"it needs {SAMPLE + WARM_UP:,} words, in several documents")
        seconds, warmed = peer.time(warm_up, documents, bench.scratch)
        bench.peer_speeds[peer.name] = words / seconds, warmed
    return bench.peer_speeds[peer.name]


def throughput(bench: Bench) -> Iterator[Figure]:
    for verb in ("analyze", "check"):
        yield Figure(f"`{verb}`, one core", f"{speed(bench, verb):,.0f} words/s")


def other_build(bench: Bench) -> Iterator[Figure]:
    if bench.other is None:
        raise NotRun("it needs another build, given with `--against`")
    builds = (bench, dataclasses.replace(bench, program=bench.other))
    files = (
        _corpus(bench, bench.corpus.take(SIDE_BY_SIDE)),
        _written(bench, "book.md", bench.book(SIDE_BY_SIDE)),
    )

    def share(verb: str, file: Path) -> float:
        # They take turns, so that a change in the machine's speed meets both.
        rounds = [[_seconds(build, verb, file, 1) for build in builds] for _ in range(3)]
        own, other = map(min, zip(*rounds, strict=True))
        return other / own

    for verb in ("analyze", "check"):
        corpus, book = (share(verb, file) for file in files)
        result = f"{corpus:.0%} of its speed on a corpus, {book:.0%} on a book"
        measure = f"`{verb}` against {bench.other_name}"
        yield Figure(measure, result, "no slower", min(corpus, book) >= 1)


def encoder(bench: Bench) -> Iterator[Figure]:
    program = bench.program.with_name("thence-encoder-bench")
    if not program.is_file():
        raise NotRun(f"{program.name} is not built")
    peak, dense, whole = map(float, subprocess.check_output([program]).split())
    if peak == 0:
        raise NotRun(f"the peak is unknown here, and the encoder does {whole:.0f} GMAC/s")
    yield Figure("the encoder's dense layers", f"{dense / peak:.0%} of the core's int8 peak")
    result = f"{whole / peak:.0%} of that peak, {peak:.0f} GMAC/s"
    yield Figure("the whole encoder", result, "half", whole / peak >= 0.5)


def against(peer: peers.Peer) -> Callable[[Bench], Iterator[Figure]]:
    def compare(bench: Bench) -> Iterator[Figure]:
        theirs, warmed = speed_of(peer, bench)
        ratio = speed(bench, peer.verb) / theirs
        yield Figure(
            f"`{peer.verb}` against {peer.name}",
            f"{ratio:.1f} times its {theirs:,.0f} words/s" + (f"; {warmed}" if warmed else ""),
            f"{peer.ratio} times" if peer.ratio > 1 else "faster",
            ratio >= peer.ratio,
        )

    return compare


def cores(bench: Bench) -> Iterator[Figure]:
    if len(CORES) < 2:
        raise NotRun("there is only one core")
    for what, file in (
        ("a corpus", _corpus(bench, bench.corpus.take(CORPUS))),
        ("one document", _written(bench, "book.md", bench.corpus.book(CORPUS, "markdown"))),
    ):
        one, two = (run(_command(bench, "analyze", file, n), n, repeats=3).wall for n in (1, 2))
        measure = f"`analyze` of {what}, two cores against one"
        yield Figure(measure, f"{one / two:.2f} times", "1.8 times", one / two >= 1.8)


def scaling(bench: Bench) -> Iterator[Figure]:
    for what, sentence in DENSE.items():
        few, many = (
            _seconds(bench, "analyze", _written(bench, "dense.txt", " ".join(map(sentence, n))))
            for n in (range(2, 1_002), range(2, 10_002))
        )
        yield growth(what, many / few)
    for what, text in (("namesakes", shapes.namesakes), ("contradictions", shapes.contradictions)):
        few, many = (
            _seconds(bench, "check", _written(bench, "lives.txt", text(count)), repeats=2)
            for count in (1_000, 10_000)
        )
        yield growth(f"{what}, to 10,000", many / few)
    for verb in ("analyze", "check"):
        curve = bench.curves[verb] = {}
        for words in SIZES:
            file = _written(bench, "book.md", bench.book(words))
            curve[words] = _seconds(bench, verb, file, repeats=3 if words < SIZES[-1] else 2)
        yield growth(f"text, `{verb}`", curve[SIZES[-1]] / curve[SIZES[-2]])
