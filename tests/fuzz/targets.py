"""The fuzz targets, and what each starts from.

Seeds are the strings of the tests and examples. A dictionary is the strings of the code under test,
so it keeps in step with that code.
"""

import ast
import codecs
import random
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Target:
    program: str
    seeds: tuple[str, ...]  # Patterns for files, as are `words`.
    words: tuple[str, ...]
    longest: int = 1024  # Bytes of an input.
    format: str = ""


MARKUP_SEEDS = (
    "tests/cli/test_formats.py",
    "tests/unit/markup/readers_test.cpp",
    "tests/unit/markup/containers_test.cpp",
    "tests/unit/markup/email_test.cpp",
)


def reader(name: str, *sources: str) -> Target:
    files = (*sources, "markup_scanner", "prose_builder", "prose_guess", "scan")
    words = tuple(f"core/markup/{file}.cpp" for file in files)
    return Target("markup", MARKUP_SEEDS, words, format=name)


TARGETS = {
    "framing": Target(
        "framing", ("tests/unit/protocol/*.cpp",), ("protocol/framing.cpp", "protocol/json_rpc.cpp")
    ),
    "text": reader("text", "plain_text"),
    "markdown": reader("markdown", "markdown", "markdown_containers", "sphinx_directives", "html"),
    "mdx": reader("mdx", "markdown", "html"),
    "html": reader("html", "html"),
    "latex": reader("latex", "latex", "latex_listings"),
    "rst": reader("rst", "rst", "sphinx_directives"),
    "asciidoc": reader("asciidoc", "asciidoc"),
    "org": reader("org", "org"),
    "typst": reader("typst", "typst"),
    "wikitext": reader("wikitext", "wikitext", "html"),
    "commit": reader("commit", "commit", "plain_text"),
    "email": reader("email", "email", "mime", "decoded_text", "plain_text"),
    "front-matter": Target("markup", (), ("core/markup/front_matter.cpp",), format="text"),
    "docx": Target(
        "docx", (), ("core/markup/docx.cpp", "core/markup/office_package.cpp"), longest=2048
    ),
    "reread": Target("reread", MARKUP_SEEDS, ("core/markup/*.cpp",), longest=200),
    "settings": Target(
        "settings",
        ("tests/unit/config/*.cpp",),
        ("server/config/s*.cpp", "core/calendar/parse*.cpp"),
    ),
    "times": Target(
        "times",
        ("core/timex/rules/*.cpp", "tests/unit/timex/*.cpp"),
        ("core/timex/**/*.cpp", "core/calendar/english_names.cpp"),
        longest=200,
    ),
    "analysis": Target(
        "analysis",
        ("examples/*.md", "tests/unit/checks/cases/*.txt", "tests/unit/ide/*.cpp"),
        ("core/timex/rules/*.cpp", "core/checks/**/*.cpp", "core/then/*.cpp"),
        longest=400,
    ),
    "facts": Target("analysis", ("tests/unit/facts/*.cpp",), ("core/facts/*.cpp",), longest=200),
    "solver": Target("solver", (), (), longest=120),
    "edits": Target("edits", (), ("tests/incremental/manuscript.cpp",), longest=300),
    "includes": Target("includes", (), ("core/markup/includes.cpp",), longest=400),
    "baseline": Target("baseline", (), ("server/config/baseline.cpp",), longest=400),
    "reader-file": Target("reader_file", (), (), longest=16),
}

ESCAPED = r'"((?:[^"\\\n]|\\.)*)"'
# A comment, a raw string, a character, or strings that stand side by side.
CPP_TOKEN = re.compile(
    rf"""//.*|#include.*|R"\((?s:(.*?))\)"|'((?:[^'\\]|\\.)+)'|((?:{ESCAPED}\s*)+)"""
)


def unescaped(text: str) -> bytes:
    text = re.sub(r"(?<!\\)\\u([0-9A-Fa-f]{4})", lambda match: chr(int(match[1], 16)), text)
    return codecs.decode(text.encode(), "unicode_escape").encode("latin-1")


def strings_in(path: Path) -> Iterator[bytes]:
    if path.suffix == ".cpp":
        for raw, character, strings, _ in CPP_TOKEN.findall(path.read_text()):
            yield raw.encode() or unescaped(character or "".join(re.findall(ESCAPED, strings)))
    elif path.suffix == ".py":
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value.encode(errors="replace")
    elif path.suffix == ".txt":  # The cases of a check.
        for line in path.read_text().splitlines():
            yield re.sub("[«»]", "", line.split(" => ")[0]).replace("\\n", "\n").encode()
    else:
        yield path.read_bytes()


def strings_of(patterns: tuple[str, ...]) -> list[bytes]:
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    return sorted({string for path in paths for string in strings_in(path) if string})


def write_seeds(name: str, folder: Path) -> None:
    seeds = strings_of((*TARGETS[name].seeds, f"tests/fuzz/seeds/{name}/*"))
    if name == "times":  # A rule's examples: "text = value; text = value".
        seeds = [example.split(b" = ")[0] for seed in seeds for example in seed.split(b"; ")]
    if name in {"solver", "reader-file"}:  # Their inputs are numbers, so any bytes will do.
        choose = random.Random(name)
        seeds = [choose.randbytes(size) for size in range(TARGETS[name].longest) for _ in range(3)]
    if name == "includes":  # Its length picks the format, so each seed is given in every length.
        seeds = [seed + b"\n" * more for seed in seeds for more in range(6)]
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
    if name == "docx":
        with zipfile.ZipFile(folder / "seed-archive", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", seeds[0].split(b"\f")[0])


def write_dictionary(name: str, file: Path) -> None:
    words = {b"\n", b"\n\n", b"\r\n", b"\f", "é".encode(), b"99999999999", b"2147483647", b"0"}
    for string in strings_of(TARGETS[name].words):
        if name in {"times", "analysis", "facts"}:
            words.update(b" %s " % word for word in re.split(rb"[ |;]|<\S+>", string))
        elif len(string) > 20:
            words.update(string.split())
        else:
            words.add(string)
    kept = sorted(word for word in words if len(word) <= 64)
    file.write_text("".join('"\\x' + word.hex(" ").replace(" ", "\\x") + '"\n' for word in kept))
