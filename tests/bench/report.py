"""The table in Markdown, and the plot of time against size in SVG."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .figures import Curves, Figure
from .processes import CORES

START, END = "<!-- measured -->\n", "<!-- end of measured -->\n"
HEAD = "| name | measure | result | reach | met |\n| --- | --- | --- | --- | --- |"

# Told apart by the colour-blind too.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#8f4a8f")
WIDTH, HEIGHT = 680, 380
LEFT, RIGHT, TOP, BOTTOM = 70, 540, 40, 325


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    facts = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    name = facts.get("model name", f"Arm part {facts.get('CPU part')}")
    if "cpu family" in facts:
        name += f" (family {facts['cpu family']}, model {facts['model']})"
    flags = facts.get("flags", facts.get("Features", "")).split()
    vectors = [flag for flag in ("avx2", "avx_vnni", "avx512_vnni", "asimddp") if flag in flags]
    kind = "virtual cores" if "hypervisor" in flags else "cores"
    return f"{len(CORES)} {kind} of an {name}, with {', '.join(vectors) or 'no wide vectors'}"


def row(name: str, figure: Figure) -> str:
    met = {True: "yes", False: "**no**", None: ""}[figure.met]
    return f"| {name} | {figure.measure} | {figure.result} | {figure.reach} | {met} |"


@dataclass
class Table:
    machine: str
    load: float  # Other work spoils every time on the clock, so the reader is told of it.
    # The lines of each benchmark. Its first line has its name in the first cell.
    groups: dict[str, list[str]] = field(default_factory=dict)

    def head(self) -> str:
        load = f"The load average before a run was at most {self.load:.1f}."
        return f"Measured on {self.machine}.\n{load}\n\n{HEAD}"


def read_table(page: Path) -> Table:
    text = page.read_text(encoding="utf-8").partition(START)[2].partition(END)[0]
    head = re.match(r"Measured on (.*)\.\n\D*([\d.]+)\.\n", text)
    table = Table(head[1], float(head[2])) if head else Table(machine(), 0)
    name = ""
    for line in text.partition(HEAD + "\n")[2].splitlines():
        name = line.split("|")[1].strip(" `") or name
        table.groups.setdefault(name, []).append(line)
    return table


def write_table(page: Path, table: Table, order: Iterable[str]) -> None:
    lines = [table.head(), *(line for name in order for line in table.groups.get(name, []))]
    text = page.read_text(encoding="utf-8")
    marked = re.compile(f"{START}.*{END}", re.DOTALL)
    page.write_text(marked.sub(lambda _: START + "\n".join([*lines, END]), text), encoding="utf-8")


def write_plot(image: Path, measured: Curves) -> None:
    """The image carries its own figures, so the points that were not measured again can stay."""
    kept = re.search("<metadata>(.*)</metadata>", image.read_text(encoding="utf-8"))
    curves = {name: dict(points) for name, points in json.loads(kept[1] if kept else "{}").items()}
    for name, curve in measured.items():
        curves.setdefault(name, {}).update(curve)
    image.write_text(_plot(curves), encoding="utf-8")


def _decades(values: list[float]) -> range:
    low = math.floor(math.log10(min(values)))
    return range(low, max(math.ceil(math.log10(max(values))), low + 1) + 1)


def _plot(curves: Curves) -> str:
    points = {name: sorted(p for p in curve.items() if p[1] > 0) for name, curve in curves.items()}
    across = _decades([words for line in points.values() for words, _ in line])
    up = _decades([seconds for line in points.values() for _, seconds in line])

    def x(words: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (math.log10(words) - across[0]) / (len(across) - 1), 1)

    def y(seconds: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (math.log10(seconds) - up[0]) / (len(up) - 1), 1)

    def label(left: float, top: float, words: str, anchor: str, colour: str = "#333") -> str:
        return (
            f'<text x="{left}" y="{top:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'
        )

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="13">',
        f"<metadata>{json.dumps(points)}</metadata>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        label(LEFT, 22, "Time against the size of one document; both scales logarithmic", "start"),
        label((LEFT + RIGHT) / 2, HEIGHT - 12, "words", "middle"),
    ]
    for words in (10**power for power in across):
        parts.append(f'<path d="M{x(words)} {TOP}V{BOTTOM}" stroke="#ddd"/>')
        parts.append(label(x(words), BOTTOM + 20, f"{words:,}", "middle"))
    for seconds in (10.0**power for power in up):
        parts.append(f'<path d="M{LEFT} {y(seconds)}H{RIGHT}" stroke="#ddd"/>')
        time = f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1000:g} ms"
        parts.append(label(LEFT - 8, y(seconds) + 4, time, "end"))
    free = 0.0  # The names are written from the top down, each clear of the last.
    for number, (name, line) in enumerate(sorted(points.items(), key=lambda p: -p[1][-1][1])):
        colour = COLOURS[number % len(COLOURS)]
        path = " ".join(f"{x(words)},{y(seconds)}" for words, seconds in line)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x(w)}" cy="{y(s)}" r="3" fill="{colour}"/>' for w, s in line]
        free = max(free + 15, y(line[-1][1]) + 4)
        parts.append(label(RIGHT + 10, free, name, "start", colour))
    return "\n".join([*parts, "</svg>\n"])
