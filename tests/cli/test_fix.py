"""--fix and --diff."""

import os
import resource
import signal

from program import MENDED, SLIP, THENCE, ProgramTest, posix_only


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


def fill_the_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    limit_file_size()


class Fix(ProgramTest):
    def test_keeps_the_encoding_and_line_ends(self):
        text = "A café.\r\n\r" + SLIP
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]:
            with self.subTest(encoding):
                path = self.write("a.txt", text.encode(encoding))
                self.assertIn("fixed 1 finding", self.thence("check", "--fix", "a.txt").stderr)
                self.assertEqual(path.read_bytes(), text.replace(SLIP, MENDED).encode(encoding))

    @posix_only
    def test_keeps_permissions_and_a_symbolic_link(self):
        path = self.write("real/a.txt", SLIP)
        path.chmod(0o640)
        (self.folder / "link.txt").symlink_to("real/a.txt")
        self.thence("check", "--fix", "link.txt")
        self.assertTrue((self.folder / "link.txt").is_symlink())
        self.assertEqual((path.read_text(), path.stat().st_mode & 0o777), (MENDED, 0o640))
        self.assertEqual(list(path.parent.iterdir()), [path])

    def test_keeps_a_date_template_whole(self):
        text = "Ida Marsh was born on {{birth date|1921|2|30}}. " + SLIP
        path = self.write("a.wiki", text)
        self.assertIn("invalid-date", self.thence("check", "a.wiki", status=1).stdout)
        self.thence("check", "--fix", "a.wiki", status=1)
        self.assertEqual(path.read_text(), text.replace(SLIP, MENDED))

    def test_keeps_a_hard_link(self):
        os.link(self.write("a.txt", SLIP), self.folder / "b.txt")
        self.thence("check", "--fix", "a.txt")
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], [MENDED, MENDED])

    def test_keeps_every_byte_that_is_not_utf_8(self):
        rest = b"\n" + bytes(range(128, 256))
        path = self.write("a.txt", SLIP.encode() + b"\nIt is as it was.\n" * 20 + rest)
        expected = path.read_bytes().replace(b"then", b"than")
        self.thence("check", "--fix", "a.txt")
        self.assertEqual(path.read_bytes(), expected)

    @posix_only
    def test_puts_no_message_in_a_file_when_its_streams_are_closed(self):
        paths = [self.write(f"{n}.txt", "thence-off: unheard\n\n" + SLIP) for n in range(40)]
        self.call("sh", "-c", '"$0" check --fix --jobs 4 <&- >&- 2>&-', THENCE)
        self.assertEqual({path.read_text() for path in paths}, {"thence-off: unheard\n\n" + MENDED})

    def test_leaves_a_finding_that_has_several_fixes(self):
        choice = "We meet on Monday, 5 March 2024.\n"
        path = self.write("a.txt", SLIP + choice)
        (record,) = self.records("check", "--fix", "a.txt", status=1)
        self.assertEqual(
            [finding["code"] for finding in record["diagnostics"]], ["weekday-mismatch"]
        )
        self.assertEqual(path.read_text(), MENDED + choice)

    def test_applies_a_doubtful_fix_only_when_told_to(self):
        text = "Prices rose more sharply in the north then in the south.\n"
        path = self.write("a.txt", SLIP + text)
        (record,) = self.records("check", "a.txt", status=1)
        self.assertEqual([d["fixes"][0]["safe"] for d in record["diagnostics"]], [True, False])
        self.assertIn("--unsafe-fixes", self.thence("check", "--fix", "a.txt", status=1).stderr)
        self.assertEqual(path.read_text(), MENDED + text)
        self.thence("check", "--fix", "--unsafe-fixes", "a.txt")
        self.assertEqual(path.read_text(), MENDED + text.replace("then", "than"))

    def test_never_chooses_between_then_and_that(self):
        text = "This is the valve than lets the steam out.\n"
        path = self.write("a.txt", text)
        self.thence("check", "--fix", "--unsafe-fixes", "a.txt", status=None)
        self.assertEqual(path.read_text(), text)

    def test_leaves_a_read_only_file(self):
        path = self.write("a.txt", SLIP)
        path.chmod(0o444)
        self.assertIn("read-only", self.thence("check", "--fix", "a.txt", status=2).stderr)
        self.assertEqual(path.read_text(), SLIP)

    @posix_only
    def test_leaves_the_file_whole_on_a_full_disk(self):
        path = self.write("a.txt", SLIP)
        done = self.thence("check", "--fix", "a.txt", status=2, preexec_fn=fill_the_disk)
        self.assertIn("a.txt: not fixed: cannot write", done.stderr)
        self.assertEqual((path.read_text(), list(self.folder.iterdir())), (SLIP, [path]))

    def test_leaves_the_file_whole_if_killed_while_writing(self):
        path = self.write("a.txt", SLIP)
        self.thence("check", "--fix", "a.txt", status=-signal.SIGXFSZ, preexec_fn=limit_file_size)
        self.assertEqual(path.read_text(), SLIP)

    def test_writes_standard_input_to_standard_output(self):
        self.assertEqual(self.thence("check", "--fix", "-", stdin=SLIP).stdout, MENDED)

    def test_standard_input_comes_out_whole_even_if_it_is_not_checked(self):
        excluded = ["--stdin-name=a.md", "--exclude=a.md", "--force-exclude"]
        for text, options, status in [(SLIP, excluded, 0), ("\0" * 9 + SLIP, ["-"], 2)]:
            done = self.thence("check", "--fix", *options, stdin=text, status=status)
            self.assertEqual(done.stdout, text)

    def test_leaves_a_file_whose_settings_have_a_mistake(self):
        self.write("old/thence.toml", "exclude = [a.txt]")
        kept, other = self.write("old/a.txt", SLIP), self.write("b.txt", SLIP)
        self.assertIn("old/a.txt: not fixed", self.thence("check", "--fix", status=2).stderr)
        self.assertEqual((kept.read_text(), other.read_text()), (SLIP, MENDED))

    def test_a_diff_changes_nothing_and_applies_with_patch(self):
        text = "\ufeff" + SLIP * 2 + "\nCalm.\n" * 2 + SLIP + "\nCalm.\n" * 9 + SLIP.strip()
        path = self.write("a b.txt", text)
        diff = self.thence("check", "--diff", "a b.txt", status=1).stdout
        self.assertEqual((path.read_text(), diff.count("@@ -")), (text, 2))
        self.call("patch", "-p0", "--fuzz=0", stdin=diff)
        self.assertEqual(path.read_text(), text.replace("then", "than"))
