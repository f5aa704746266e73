"""The WebAssembly program gives the native one's output, byte for byte, outside the checkout."""

import json
import os
import shutil
import subprocess
import unittest

from lsp_client import URI, messages_in, position, session
from program import ROOT, SLIP, THENCE, ProgramTest, needs_reader, with_reader
from test_formats import STORY, WORD_STORY

BUILD = ROOT / "build/web"
PROSE = ROOT.parent / "shared/data/prose"
CORPUS_WORDS = int(os.environ.get("THENCE_SAMENESS_WORDS", "10000"))


def cases():
    """The texts of the checks' own tests, which reach most of the program."""
    for file in sorted((ROOT / "tests/unit/checks/cases").glob("*.txt")):
        for line in file.read_text().splitlines():
            if line and not line.startswith("#"):
                yield line.split(" => ")[0].replace("«", "").replace("»", "").replace("\\n", "\n")


@unittest.skipUnless((BUILD / "thence-cli.mjs").is_file(), "scripts/build-for web builds it")
class Sameness(ProgramTest):
    def setUp(self):
        super().setUp()
        package = self.folder / "package"
        package.mkdir()
        for name in ("thence-cli.mjs", "thence.wasm", "adapter.weights", "charsets.dat"):
            shutil.copy(BUILD / name, package)
        self.web = ["node", package / "thence-cli.mjs"]

    def same(self, *arguments, stdin="", **options):
        native, web = (
            self.call(*program, *arguments, stdin=stdin, status=None, timeout=600, **options)
            for program in ([THENCE], self.web)
        )
        advice = "if build/web is older than the source, run scripts/build-for web"
        self.assertEqual((web.returncode, web.stderr), (native.returncode, native.stderr), advice)
        # In pieces, since a line may be too long to show.
        for at in range(0, max(len(web.stdout), len(native.stdout)), 400):
            self.assertEqual(web.stdout[at : at + 400], native.stdout[at : at + 400], advice)
        return web

    def same_of_corpus(self, lines):
        for command in (["analyze"], ["check"], ["analyze", "--method", "papers"]):
            with self.subTest(command):
                options = ["--input", "jsonl", "--format", "json"]
                done = self.same(*command, *options, stdin="\n".join(lines))
                self.assertEqual(done.stdout.count("\n"), len(lines))
        book = "\n\n".join(json.loads(line)["text"] for line in lines)
        self.assertTrue(self.same("timeline", "--format", "json", "-", stdin=book).stdout)

    def test_of_the_cases_of_every_check(self):
        self.same_of_corpus([json.dumps({"text": text}) for text in cases()])

    def test_of_every_format_and_output(self):
        for name, text in {**STORY, "a.docx": WORD_STORY}.items():
            self.write(f"texts/{name}", text)
        self.write("texts/é 😀.txt", f"At the café. {SLIP}".encode("cp1252"))
        mail = f"Subject: x\nContent-Type: text/plain; charset=gb18030\n\nIn 北京. {SLIP}"
        self.write("texts/chinese.eml", mail.encode("gb18030"))
        os.mkfifo(self.folder / "texts/pipe.md")
        shutil.copy(ROOT / "examples/quill.md", self.folder / "texts")
        for command, formats in {
            "analyze": "text json",
            "check": "text json sarif github",
            "timeline": "text json csv markdown html",
        }.items():
            for each in formats.split():
                with self.subTest(command=command, format=each):
                    work = ["--work"] if command == "timeline" else []
                    self.assertTrue(self.same(command, "--format", each, *work, "texts").stdout)
        self.assertIn("than", self.same("check", "--diff", "texts").stdout)

    def test_of_errors(self):
        self.write("bad/thence.toml", "profile = 3")
        self.write("bad/a.txt", SLIP)
        for arguments in (["missing.md"], ["--no-such"], ["--date", "30 Feb"], ["bad/a.txt"]):
            with self.subTest(arguments):
                self.assertEqual(self.same("check", *arguments).returncode, 2)

    def test_of_a_fixed_file(self):
        files = [self.write(name, f"\ufeffA café.\r\n{SLIP}") for name in ("a.md", "b.md")]
        for program, file in zip(([THENCE], self.web), files, strict=True):
            file.chmod(0o640)
            self.call(*program, "check", "--fix", file)
        native, web = ((file.read_bytes(), file.stat().st_mode) for file in files)
        self.assertIn(b"older than", web[0])
        self.assertEqual(web, native)

    def test_of_the_servers_answers(self):
        text = (ROOT / "examples/quill.md").read_text()
        document = {"textDocument": {"uri": URI}}
        place = {"position": position(text, text.index("three years"))}
        methods = ["hover", "definition", "diagnostic", "documentSymbol", "semanticTokens/full"]
        requests = [
            {"id": number, "method": f"textDocument/{method}", "params": document | place}
            for number, method in enumerate(methods, 1)
        ]

        def answers(*program):
            run = subprocess.run(
                [*program, "lsp"], input=session(text, *requests), capture_output=True, check=False
            )
            return {it["id"]: it["result"] for it in messages_in(run.stdout) if "result" in it}

        web = answers(*self.web)
        self.assertEqual(len(list(filter(None, web.values()))), 1 + len(methods))
        self.assertEqual(web, answers(THENCE))

    @needs_reader
    def test_with_the_reader(self):
        text = f"The mill shut in 1974. It has stood empty since then. {SLIP}"
        arguments = ["analyze", "--format", "json", "--reader", "full"]
        self.assertIn('"full"', self.same(*arguments, stdin=text, env=with_reader()).stdout)

    @unittest.skipUnless(PROSE.is_dir(), "it needs ../shared")
    def test_of_real_prose(self):
        lines = []
        for file in sorted(PROSE.glob("*.dev.jsonl")):
            words = 0
            for line in file.read_text().split("\n")[:-1]:
                if words < CORPUS_WORDS:
                    lines.append(line)
                    words += len(json.loads(line)["text"].split())
        self.same_of_corpus(lines)
