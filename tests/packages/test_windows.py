"""What is particular to Windows, under Wine, whose drive Z: is the whole file system."""

import contextlib
import json
import os
import subprocess
from pathlib import Path
from urllib.parse import quote

from program import MENDED, ROOT, SLIP, TOOLS, ProgramTest
from test_works import AGE, BIRTH, WORK, WorkTest

SHARE_NOTHING, SHARE_READING, SHARE_WRITING = 0, 1, 3
FIX = ("check", "--fix", "--unsafe-fixes")


def windows(path):
    return "Z:" + str(path).replace("/", "\\")


class CommandLine(ProgramTest):
    def test_the_program_needs_only_what_windows_has(self):
        listing = self.call("objdump", "-p", os.environ["THENCE_EXE"]).stdout.lower()
        names = [line.split()[-1] for line in listing.splitlines() if "dll name" in line]
        self.assertTrue(names)
        for name in names:
            self.assertRegex(name, r"^(api-ms-win-crt-.*|kernel32|advapi32|ws2_32|mswsock)\.dll$")

    def test_a_path_may_have_a_drive_backslashes_and_any_letters(self):
        path = self.write("Книга 😀/глава é.md", SLIP)
        self.write("Книга 😀/thence.toml", 'checks.then-than = "error"')
        for name in [windows(path), "z" + windows(path)[1:], "Книга 😀\\глава é.md"]:
            (record,) = self.records("check", name, status=1)
            self.assertEqual((record["id"], record["diagnostics"][0]["severity"]), (name, "error"))
        self.thence(*FIX, windows(path))
        self.assertEqual(path.read_text(), MENDED)

    def test_a_path_may_be_longer_than_260_characters(self):
        self.write("/".join(["chapter" * 10] * 4) + "/a.md", SLIP)
        self.thence("check", status=1)

    def test_wildcards_are_expanded_since_the_shell_does_not(self):
        for name in ["a.md", "b.md", "c.txt"]:
            self.write(name, SLIP)
        records = self.records("check", "*.md", status=1)
        self.assertEqual([record["id"] for record in records], ["a.md", "b.md"])

    def test_reports_name_files_as_their_readers_expect(self):
        path = self.write("a b/c.md", SLIP)
        github = self.thence("check", "--format", "github", "a b\\c.md", status=1).stdout
        self.assertIn("file=a b/c.md,", github)
        for name, uri in [
            ("a b\\c.md", "a%20b/c.md"),
            (windows(path), f"file:///Z:{quote(str(path))}"),
        ]:
            log = json.loads(self.thence("check", "--format", "sarif", name, status=1).stdout)
            place = log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
            self.assertEqual(place["artifactLocation"]["uri"], uri)

    def test_pipes_pass_every_byte(self):
        text = "A\r\n\r\nB\x1a\n\n" + SLIP
        done = self.thence(*FIX, "-", stdin=text)
        self.assertEqual(done.stdout, text.replace(SLIP, MENDED))

    def test_a_work_is_found_whatever_the_case_of_its_drive(self):
        self.write("thence.toml", WORK)
        self.write("1.md", BIRTH)
        path = self.write("2.md", AGE)
        self.assertIn(
            "age-mismatch", self.thence("check", "z" + windows(path)[1:], status=1).stdout
        )

    def test_a_work_may_span_drives(self):
        other = Path(os.environ["WINEPREFIX"], "drive_c", f"{self.folder.name}.md")
        other.write_text(BIRTH)
        self.addCleanup(other.unlink)
        self.write("2.md", AGE)
        done = self.thence("check", "--work", f"C:\\{other.name}", "2.md", status=1)
        self.assertIn("age-mismatch", done.stdout)


class HeldOpen(ProgramTest):
    @contextlib.contextmanager
    def held(self, sharing):
        holder = ROOT / "build/windows/hold.exe"
        if not holder.exists():
            source = Path(__file__).with_name("hold.c")
            target = ["-target", "x86_64-windows-gnu", "-O2", "-s"]
            self.call(TOOLS / "zig/cc", *target, source, "-o", holder)
        path = self.write("a.md", SLIP)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": self.folder}
        with subprocess.Popen(["wine", holder, "a.md", str(sharing)], **pipes) as running:
            self.assertEqual(running.stdout.readline().strip(), b"held")
            yield path
        self.assertEqual(list(self.folder.iterdir()), [path])

    def test_one_that_may_not_be_read_says_why(self):
        with self.held(SHARE_NOTHING):
            done = self.thence("check", "a.md", status=2)
        self.assertIn("a.md: another program has it open", done.stderr)

    def test_one_that_may_be_read_is_checked_and_left(self):
        with self.held(SHARE_READING) as path:
            self.thence("check", "a.md", status=1)
            done = self.thence(*FIX, "a.md", status=2)
        self.assertIn("not fixed: cannot write: another program has it open", done.stderr)
        self.assertEqual(path.read_text(), SLIP)

    def test_one_that_may_be_written_but_not_renamed_is_mended(self):
        with self.held(SHARE_WRITING) as path:
            self.thence(*FIX, "a.md")
        self.assertEqual(path.read_text(), MENDED)


class Uris(WorkTest):
    def test_each_editors_spelling_names_the_same_file(self):
        self.write("thence.toml", WORK)
        self.write("1.md", BIRTH)
        self.write("2 é.md", "Nothing yet.")
        folder = quote(str(self.folder))
        drives = ["file:///z%3A", "file:///Z%3a", "file:///Z:", "file:///z:", "file:/Z:"]
        for drive, other in zip(drives, reversed(drives), strict=True):
            with self.subTest(drive):
                client = self.start(rootUri=other + folder)
                second, first = f"{drive}{folder}/2%20%C3%A9.md", f"{other}{folder}/1.md"
                client.open(AGE, second)
                self.assertEqual(self.codes(client, second), ["age-mismatch"])
                client.open(BIRTH.replace("1850", "1835"), first)
                self.assertEqual(self.codes(client, second), [])
