"""What docs/limits.md says, under caps on memory and processor time.

The caps are several times what is needed, and far below what quadratic work would take.
"""

import json
import zipfile

from lsp_client import MILL, URI, ServerTest
from program import SLIP, THENCE, ProgramTest, is_sanitized

MIB = 1 << 20
DOCUMENT = {"textDocument": {"uri": URI}}


def capped(mebibytes, seconds=120):
    """The start of a command. A sanitizer reserves terabytes, and is many times slower."""
    return [] if is_sanitized() else ["prlimit", f"--data={mebibytes * MIB}", f"--cpu={seconds}"]


def dates(count, pattern):
    return "".join(pattern.format(f"{n % 28 + 1} March {1500 + n % 499}") for n in range(count))


class Below(ProgramTest, ServerTest):
    # A sanitizer looks for other faults, which a shorter text shows as well.
    SCALE = 1000 if is_sanitized() else 50_000

    def analyze(self, text, name="a.txt"):
        self.write(name, text + "\n\n" + SLIP)
        done = self.call(*capped(1024), THENCE, "analyze", "--format=json", "--jobs=2", name)
        record = json.loads(done.stdout)
        self.assertEqual(record["diagnostics"][-1]["code"], "then-than")
        return record

    def check(self, *arguments, **options):
        return self.call(*capped(1024, 10), THENCE, "check", "--jobs=2", *arguments, **options)

    def test_a_megabyte_without_a_full_stop(self):
        self.analyze("the mill stood idle and " * self.SCALE)

    def test_fifty_thousand_thens(self):
        self.assertGreater(len(self.analyze("then " * self.SCALE)["thens"]), self.SCALE)

    def test_fifty_thousand_dates(self):
        self.assertEqual(
            len(self.analyze(dates(self.SCALE, "It sank on {}. "))["times"]), self.SCALE
        )

    def test_deep_brackets(self):
        for name in "a.txt a.md a.html a.tex a.typ a.wiki".split():
            with self.subTest(name):
                self.analyze("([{" * self.SCALE + " in 1974 " + "}])" * self.SCALE, name)

    def test_a_long_run_of_digits(self):
        self.assertEqual(self.analyze("It cost " + "9" * 20 * self.SCALE + ".")["times"], [])

    def test_a_year_that_no_integer_holds(self):
        text = "It opened in the year {0}. It shut on 5 March {0}, and {0} years later it fell."
        for year in ["99999999999", "2147483647", "9" * 40]:
            self.assertEqual(len(self.analyze(text.format(year))["diagnostics"]), 1)

    def test_fifty_thousand_findings_on_one_line_in_every_output(self):
        path = self.write("a.txt", SLIP.replace("\n", " é ") * self.SCALE)
        run = [*capped(1024), THENCE, "--jobs=2", "check", "a.txt"]
        for option in ["--format=text", "--format=sarif", "--format=github", "--diff"]:
            done = self.call(*run, option, status=1)
            self.assertGreaterEqual(done.stdout.count("than"), self.SCALE)
        client = self.start(under=capped(2048))
        client.open(path.read_text())
        self.assertEqual(len(client.diagnostics()), self.SCALE)
        self.call(*run, "--fix")

    def test_findings_on_one_line_that_each_point_to_another(self):
        client = self.start(under=capped(2048, 30))
        client.open("---\ndate: 2024-03-15\n---\n" + "It will open in 2019. " * self.SCALE)
        self.assertEqual(len(client.diagnostics()), self.SCALE)

    def test_a_life_in_which_every_age_is_too_low(self):
        ages = (f"In 1900, aged {10 + n % 37}, Ida Marsh left.\n\n" for n in range(self.SCALE // 5))
        self.write("a.txt", "Ida Marsh was born in 1850.\n\n" + "".join(ages))
        (record,) = self.check("--format=json", "a.txt", status=1).stdout.splitlines()
        self.assertEqual(len(json.loads(record)["diagnostics"]), self.SCALE // 5)

    def test_a_chain_of_steps_back(self):
        steps = "Two days earlier the mill had burnt.\n\n" * (self.SCALE // 5)
        self.write("a.txt", "The mill opened.\n\n" + steps)
        self.check("a.txt")

    def test_a_thousand_files_that_each_include_the_next_and_the_first(self):
        for n in range(1000):
            self.write(f"{n}.tex", f"\\input{{{n + 1}}}\n\\input{{0}}\n")
        self.write("1000.tex", SLIP)
        done = self.check("--work", "0.tex", status=1)
        self.assertIn("1000.tex:1:20", done.stdout)
        self.assertIn("the includes form a circle", done.stderr)

    def test_a_baseline_with_half_a_million_findings_in_one_file(self):
        entries = [{"code": "x", "words": "", "sentence": str(n)} for n in range(10 * self.SCALE)]
        self.write("known.json", json.dumps({"version": 1, "findings": {"a.txt": entries}}))
        self.write("a.txt", "")
        done = self.check("--baseline=known.json", "a.txt")
        self.assertIn(f"Mended: {len(entries)} findings", done.stderr)


class Past(ProgramTest, ServerTest):
    def test_an_endless_input_is_refused(self):
        self.write("a.txt", SLIP)
        for arguments, limit in [(["/dev/zero"], "32 MiB"), (["--config=/dev/zero"], "1 MiB")]:
            done = self.call(*capped(256, 10), THENCE, "check", "-j1", *arguments, status=2)
            self.assertIn(f"larger than the limit of {limit}", done.stderr)

    def test_an_endless_baseline_is_refused(self):
        self.write("a.txt", SLIP)
        done = self.call(*capped(512, 10), THENCE, "check", "-j1", "--baseline=/dev/zero", status=2)
        self.assertIn("larger than the limit of 64 MiB", done.stderr)

    def test_the_file_that_takes_a_work_past_the_limit_is_left_out(self):
        self.write("a.txt", SLIP)
        self.write("b.txt", " " * (32 * MIB - len(SLIP)))
        done = self.call(*capped(512, 10), THENCE, "check", "-j1", "--work", ".", status=2)
        self.assertIn("b.txt: with it the work is over the limit of 32 MiB", done.stderr)
        self.assertIn("a.txt:1:20", done.stdout)

    def test_a_corpus_line_is_refused_without_being_held(self):
        rows = f"head -c {400 * MIB} /dev/zero | tr '\\0' x; echo; echo '{{\"text\": \"\"}}'"
        command = [*capped(384, 20), THENCE, "check", "--input=jsonl", "--format=json", "-j1"]
        done = self.call("sh", "-c", f'({rows}) | "$@"', "sh", *command, status=2)
        refused, following = map(json.loads, done.stdout.splitlines())
        self.assertIn("limit of 64 MiB", refused["error"])
        self.assertEqual(following["diagnostics"], [])

    def test_a_word_document_that_unpacks_to_a_gigabyte_is_refused(self):
        with (
            zipfile.ZipFile(
                self.folder / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
            ) as file,
            file.open("word/document.xml", "w") as part,
        ):
            for _ in range(1024):
                part.write(b" " * MIB)
        done = self.call(*capped(512, 10), THENCE, "check", "-j1", "a.docx", status=2)
        self.assertIn("limit of 128 MiB", done.stderr)

    def test_a_message_is_refused_without_being_held(self):
        client = self.opened(MILL, under=capped(200, 20))
        client.write(b"Content-Length: %d\r\n\r\n" % (257 * MIB))
        self.assertIn("limit of 256 MiB", client.response(None)["error"]["message"])
        for _ in range(257):
            client.write(b" " * MIB)
        self.assertIn("1974", client.hover("then"))

    def test_a_document_is_refused_until_it_shrinks_and_the_others_are_served(self):
        client = self.start(under=capped(768, 20))
        client.open("It rained. " * 3 * MIB)
        client.open(MILL, "untitled:other")
        self.assertIn("limit of 32 MiB", client.message("window/showMessage")["message"])
        self.assertEqual(client.error("textDocument/documentSymbol", DOCUMENT)["code"], -32803)
        self.assertIn("1974", client.hover("then", "untitled:other"))
        client.change(2, {"text": SLIP})
        self.assertTrue(client.diagnostics(2))


class OutOfMemory(ProgramTest, ServerTest):
    # Within every limit, but its analysis cannot fit the cap.
    DENSE = "It ran. " * 3 * MIB

    def setUp(self):
        super().setUp()
        if is_sanitized():
            self.skipTest("a sanitizer cannot run under a cap on memory")

    def test_the_other_files_are_checked(self):
        self.write("a.txt", self.DENSE)
        self.write("b.txt", SLIP)
        done = self.call(*capped(150), THENCE, "check", "-j1", status=2)
        self.assertIn("a.txt: there is not enough memory", done.stderr)
        self.assertIn("b.txt:1:20", done.stdout)

    def test_the_other_documents_are_served(self):
        client = self.opened(self.DENSE, under=capped(300))
        self.assertIn(URI, client.message("window/showMessage")["message"])
        client.open(MILL, "untitled:other")
        self.assertIn("1974", client.hover("then", "untitled:other"))
