"""A writer's text goes nowhere, commands nothing, and stays text in every kind of output."""

import contextlib
import json
import os
import pty
import re
import subprocess
from xml.etree import ElementTree

from lsp_client import MILL, ServerTest
from program import SLIP, THENCE, ProgramTest

# Each names a file to read or a program to run, as its own tools would.
REQUESTS = {
    "a.tex": "\\input{secret.txt}\\write18{./run}\n",
    "a.rst": ".. include:: secret.txt\n",
    "a.adoc": "include::secret.txt[]\n",
    "a.org": '#+INCLUDE: "secret.txt"\n#+begin_src sh\n./run\n#+end_src\n',
    "a.typ": '#include "secret.txt"\n',
    "a.html": '<!DOCTYPE a [<!ENTITY b SYSTEM "secret.txt">]><img src="secret.txt">&b;',
    "a.md": "---\ndate: !include secret.txt\n---\n<!-- thence-date: $(./run) -->\n",
}
MARKS = "</script><b>&amp;]]> [a](b) {0} %0A::error:: #59;:\x1b[2J\x9b2J\u202e\x07"
# The marks stand in the file's name, in an event's label, and in a finding's excerpt.
MARKED_NAME = "a\n::error::" + MARKS.replace("/", "") + ".txt"
MARKED = f"She painted {MARKS} in 1974. Then she left. {SLIP}"


class Reach(ProgramTest, ServerTest):
    def traced(self):
        self.log = self.folder / "calls.log"
        return self.strace("-f", "-o", self.log, "-e", "%network,%file,%process")

    def assert_kept_to_itself(self):
        calls = re.findall(r"^\d+ +(\w+)\((.*)", self.log.read_text(), re.M)
        self.assertEqual([name for name, _ in calls if "exec" in name], ["execve"])
        for name, arguments in calls:
            self.assertNotRegex(name, "socket|connect|bind|fork|mkdir|creat")
            self.assertNotRegex(arguments, r"secret\.txt|/run\b|O_WRONLY|O_RDWR")

    def test_the_command_line_opens_no_socket_runs_nothing_and_writes_no_file(self):
        self.write("thence.toml", 'path = "./run"')
        for name, text in REQUESTS.items():
            self.write(name, text + "\n" + SLIP)
        done = self.call(*self.traced(), THENCE, "analyze", *REQUESTS, status=None)
        self.assertEqual(done.stdout.count("[then-than]"), len(REQUESTS))
        self.assert_kept_to_itself()

    def test_nor_does_the_server(self):
        client = self.start(under=self.traced(), initializationOptions={"path": "./run"})
        for name, text in REQUESTS.items():
            client.open(text + "\n" + SLIP, (self.folder / name).as_uri())
            self.assertTrue(client.diagnostics(uri=(self.folder / name).as_uri()))
        client.close()
        self.assert_kept_to_itself()

    def test_no_library_is_taken_from_the_current_folder(self):
        for name in ["libc.so.6", "libm.so.6", "libstdc++.so.6"]:
            self.write(name, "This is no library, so to load it would fail.")
        self.thence("--version")

    def test_the_server_logs_no_text_even_when_things_go_wrong(self):
        errors = self.folder / "errors.log"
        client = self.start(under=["sh", "-c", f'exec "$@" 2>"{errors}"', "sh"], trace="verbose")
        client.open(MILL)
        client.hover("then")
        client.change(2, {"range": MILL, "text": MILL})
        client.change(2, {"text": MILL}, uri="file:///not-open.md")
        client.notify("textDocument/didOpen", {"textDocument": {"text": MILL}})
        client.write(b"Content-Length: %d\r\n\r\n%b" % (len(MILL), MILL.encode()))
        client.request("shutdown")
        client.close()
        said = [m for m in client.received if "error" in m or "window/" in m.get("method", "")]
        self.assertGreaterEqual(len(said), 4)
        self.assertNotRegex(json.dumps(said), "mill|empty")
        self.assertEqual(errors.read_text(), "")


class TextStaysText(ProgramTest, ServerTest):
    def output(self, command, form):
        self.write(MARKED_NAME, MARKED)
        return self.thence(command, "--format", form, MARKED_NAME, status=None).stdout

    def on_terminal(self, *arguments):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with self.write(MARKED_NAME, MARKED).open() as text:
            streams = {"stdin": text, "stdout": terminal, "stderr": terminal}
            running = subprocess.Popen([THENCE, *arguments, "--quiet"], cwd=self.folder, **streams)
        os.close(terminal)
        shown = b""
        with running, contextlib.suppress(OSError):  # Linux ends a terminal with an error.
            while data := os.read(screen, 1 << 16):
                shown += data
        return shown.decode()

    def test_on_a_terminal(self):
        commands = [["check", "--fix", "-"], ["check", "--diff", MARKED_NAME]]
        for command, forms in [
            ("check", "text json sarif github"),
            ("analyze", "text json timeml"),
            ("timeline", "text json mermaid html"),
        ]:
            commands += [[command, "--format", form, MARKED_NAME] for form in forms.split()]
        commands.append(["check", "missing" + MARKED_NAME])
        for command in commands:
            for color in ["always", "never"]:
                with self.subTest(command=command, color=color):
                    shown = self.on_terminal(*command, "--color", color)
                    self.assertIn("2J", shown)
                    uncoloured = re.sub(r"\x1b\[[\d;]+m", "", shown)
                    self.assertEqual(re.findall("[\x1b\x9b\u202e\x07]", uncoloured), [])

    def test_in_text_that_is_piped(self):
        for command in ["check", "analyze", "timeline"]:
            self.assertRegex(self.output(command, "text"), "^[^\x1b\x9b\u202e\x07]+$")

    def test_in_xml(self):
        root = ElementTree.fromstring(self.output("analyze", "timeml"))
        self.assertEqual("".join(root.find("TEXT").itertext()), re.sub("[\x1b\x07]", "�", MARKED))
        self.assertEqual(len(root.find("DOCID")), 0)

    def test_in_html(self):
        page = self.output("timeline", "html")
        data = re.search(r'<script id="data".*?>([^<]*)</script>', page)[1]
        self.assertEqual(json.loads(data), json.loads(self.output("timeline", "json")))

    def test_in_mermaid(self):
        first, *lines = self.output("timeline", "mermaid").split("\n")
        self.assertEqual(first, "timeline")
        self.assertIn("painted", "".join(lines))
        for line in lines:
            self.assertRegex(line, r"^(    : )?([\w ,.'?…-]|#\d+;)*( \([a-z ]+\))*$")

    def test_in_github_annotations(self):
        (line,) = self.output("check", "github").splitlines()
        self.assertRegex(line, r"^::warning file=[^:,]*%250A[^:,]*,line=1,[^:]*::A comparison")

    def test_in_sarif(self):
        text = "It closed in 1980, after the [great](b) {0} fire of 1985."
        log = self.thence("check", "--format", "sarif", "-", stdin=text, status=1).stdout
        (result,) = json.loads(log)["runs"][0]["results"]
        # In a message, these would make a link or a placeholder.
        for each in [result, *result["relatedLocations"]]:
            self.assertNotRegex(each["message"]["text"], r"[][{}]")

    def test_in_a_markdown_hover(self):
        client = self.start()
        uri = "file:///thence-tests/story.txt"
        client.open("She signed the <b> ![a](b) *`form`. Then she left the room.", uri)
        self.assertIn(r"\<b\> !\[a\](b) \*\`form", client.hover("Then", uri))

    def test_in_an_editors_notice(self):
        client = self.opened(MILL, initializationOptions={"[a](command:b)\x1b": 1})
        self.assertIn('"[a] (command:b) "', client.message("window/showMessage")["message"])
