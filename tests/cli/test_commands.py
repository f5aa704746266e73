"""Usage, inputs, settings and the terminal."""

import os
import pty
import subprocess

from program import MENDED, SLIP, THENCE, ProgramTest, posix_only


class Usage(ProgramTest):
    def test_the_exit_status_says_what_was_found(self):
        self.thence("check", "-", stdin=MENDED, status=0)
        self.thence("check", "-", stdin=SLIP, status=1)
        self.thence("analyze", "-", stdin=SLIP, status=0)
        self.write("thence.toml", "checks.then-than = 'information'")
        self.assertIn("information", self.thence("check", "-", stdin=SLIP, status=0).stdout)

    def test_a_mistake_gets_its_name_and_a_way_out(self):
        for arguments, message in [
            ([], "a command is needed"),
            (["chek"], 'did you mean "check"?'),
            (["check", "--fromat=json"], 'did you mean "--format"?'),
            (["check", "--format", "timeml"], "text, json, sarif, github"),
            (["check", "--profile", "nwes"], 'did you mean "news"?'),
            (["check", "--date", "2024-02-30"], "2024-02-30"),
            (["check", "--date", "03/04/2021"], "03/04/2021"),
            (["check", "--date"], "--date"),
            (["check", "--stdin-name=", "a.md"], "--stdin-name= has no value"),
            (["check", "--fix=false"], "fix"),
            (["check", "--jobs", "two"], "--jobs: Value two not in range 0 to 1024"),
            (["check", "--config", "none.toml"], "none.toml: no such file"),
            (["check", "--fix", "--input", "jsonl"], "--fix"),
            (["timeline", "a", "b"], "one PATH"),
            (["explain", "then-thn"], 'did you mean "then-than"?'),
        ]:
            with self.subTest(arguments):
                done = self.thence(*arguments, status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_help_has_examples(self):
        for command in [[], ["check"], ["analyze"], ["timeline"], ["explain"]]:
            self.assertIn("Examples:", self.thence(*command, "--help").stdout)
        self.assertRegex(self.thence("--version").stdout, r"^thence \d+\.\d+\.\d+\nreader: .+\n$")

    def test_explain_underlines_its_example(self):
        lines = self.thence("explain", "then-than").stdout.splitlines()
        marks = next(line for line in lines if "^" in line)
        self.assertEqual(lines[lines.index(marks) - 1][marks.index("^") : len(marks)], "then")

    def test_bash_completes_commands_options_and_values(self):
        script = self.thence("completions", "bash").stdout
        for words, expected in [
            ("ch", "check"),
            ("check --fi", "--fix"),
            ("check --format s", "sarif"),
        ]:
            setup = f"COMP_WORDS=(thence {words}); COMP_CWORD={len(words.split())}"
            done = self.call("bash", "-c", f'{script}\n{setup}; _thence; echo "${{COMPREPLY[@]}}"')
            self.assertEqual(done.stdout, expected + "\n")


class Inputs(ProgramTest):
    def checked(self, *arguments, **options):
        return [record["id"] for record in self.records("check", *arguments, **options)]

    def test_an_unreadable_input_leaves_the_others_done(self):
        self.write("good.txt", SLIP)
        self.write("binary.txt", b"\x89PNG\x00\x00")
        self.write("huge.txt", b" " * (33 << 20))
        done = self.thence("check", "gone.txt", "binary.txt", "huge.txt", "good.txt", status=2)
        for message in ["gone.txt: no such file", "binary.txt: not text", "huge.txt: larger than"]:
            self.assertIn(message, done.stderr)
        self.assertIn("good.txt:1:20", done.stdout)

    def test_a_folder_gives_its_prose_but_not_what_is_ignored(self):
        for (
            name
        ) in "b.md a/z.rst a/old.md a/keep.md out/x.md .hidden/x.md code.c drafts/x.md".split():
            self.write(name, MENDED)
        self.write(".git/HEAD", "")
        self.write(".gitignore", "out/\na/*.md\n")
        self.write("a/.gitignore", "!keep.md\n")
        self.write("thence.toml", 'exclude = ["drafts"]')
        (self.folder / "a/loop").symlink_to(self.folder)
        self.assertEqual(self.checked(), ["a/keep.md", "a/z.rst", "b.md"])
        self.assertEqual(self.checked("a", "--exclude", "*.rst"), ["a/keep.md"])
        self.assertEqual(self.checked("drafts/x.md"), ["drafts/x.md"])
        self.assertEqual(self.checked("drafts/x.md", "--force-exclude"), [])

    @posix_only
    def test_a_pipe_in_a_folder_is_not_waited_for(self):
        self.write("a.md", MENDED)
        for name in [".gitignore", "thence.toml", "b.md"]:
            os.mkfifo(self.folder / name)
        self.assertEqual(self.checked(timeout=120), ["a.md"])

    def test_the_name_of_standard_input_picks_the_markup(self):
        self.thence("check", "--stdin-name", "a.txt", stdin=f"```\n{SLIP}```\n", status=1)
        self.thence("check", "--stdin-name", "a.md", stdin=f"```\n{SLIP}```\n", status=0)

    def test_the_nearest_settings_govern_and_options_override_them(self):
        self.write("thence.toml", "date = 2020-01-01")
        self.write("near/thence.toml", "date = 2021-01-01")
        self.write("near/below/a.txt", MENDED)
        for options, value, source in [
            ([], "2021-01-01", "config"),
            (["--config", "thence.toml"], "2020-01-01", "config"),
            (["--date", "5 March 2022"], "2022-03-05", "option"),
        ]:
            (record,) = self.records("check", "near/below/a.txt", *options)
            self.assertEqual(record["date"], {"value": value, "source": source})

    def test_a_wrong_setting_fails_the_run(self):
        self.write("thence.toml", "\nprofle = 'news'")
        self.assertIn("thence.toml:2: unknown", self.thence("check", "-", status=2).stderr)

    def test_what_a_document_says_in_vain_gets_a_warning(self):
        self.write("a.md", "---\ndate: 03/04/2021\n---\n<!-- thence-off: then-thn -->\n")
        messages = self.thence("check", "a.md").stderr
        self.assertRegex(messages, "a.md:2: .*03/04/2021")
        self.assertRegex(messages, 'a.md:4: .*did you mean "then-than"')


class Terminal(ProgramTest):
    def on_terminal(self, *arguments, **environment):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.write("a.txt", SLIP)
        command = [THENCE, "check", "a.txt", *arguments]
        environment = {"TERM": "xterm", **environment}
        subprocess.run(command, cwd=self.folder, stdout=terminal, stderr=terminal, env=environment)
        os.close(terminal)
        return os.read(screen, 1 << 16)

    @posix_only
    def test_colour_is_for_terminals_that_want_it(self):
        self.assertIn(b"\x1b[1;33m", self.on_terminal())
        self.assertNotIn(b"\x1b[1;33m", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b[1;33m", self.on_terminal("--color", "never"))
        self.assertNotIn(
            b"\x1b[1;33m", self.on_terminal("--color=always", "--color=auto", TERM="dumb")
        )
        self.assertNotIn("\x1b", self.thence("check", "a.txt", status=1).stdout)
        self.assertIn("\x1b", self.thence("check", "a.txt", "--color=always", status=1).stdout)

    def test_an_excerpt_underlines_the_range_in_a_long_line_of_wide_characters(self):
        text = "It rained. " * 30 + "東京 is far. " + SLIP.strip() + " It rained." * 30
        _, source, marks, *_ = self.thence("check", "-", stdin=text, status=1).stdout.splitlines()
        self.assertLess(len(source), 100)
        self.assertEqual(source.replace("東京", "wide")[marks.index("^") : len(marks)], "then")

    def test_a_closed_pipe_ends_it_quietly(self):
        for restore_signals in [True, False]:
            reader, writer = os.pipe()
            os.close(reader)
            done = subprocess.run(
                [THENCE, "--help"],
                stdout=writer,
                stderr=subprocess.PIPE,
                restore_signals=restore_signals,
            )
            os.close(writer)
            self.assertEqual(done.stderr, b"")

    def test_a_full_disk_is_an_error(self):
        done = self.call("sh", "-c", f"'{THENCE}' analyze - >/dev/full", stdin=SLIP, status=2)
        self.assertIn("cannot write", done.stderr)
