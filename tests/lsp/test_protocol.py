"""What JSON-RPC and LSP prescribe for a session, and for a client that goes wrong."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from lsp_client import (
    MILL,
    PATIENCE,
    PROGRAM,
    SLIP,
    URI,
    ServerTest,
    book,
    frame,
    messages_in,
    read_frame,
    session,
    span,
)
from program import posix_only

DOCUMENT = {"textDocument": {"uri": URI}}
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
START = {"line": 0, "character": 0}


NOTIFICATIONS = """textDocument/didClose textDocument/didOpen textDocument/didChange
    textDocument/didSave $/cancelRequest workspace/didChangeConfiguration
    workspace/didChangeWorkspaceFolders workspace/didChangeWatchedFiles""".split()


def spoilings(value):
    """Copies of a JSON value, each with one part of it replaced."""
    yield from [None, True, -1, 2**63, 0.5, "", [], {}]
    if isinstance(value, dict):
        for key, item in value.items():
            yield from ({**value, key: spoilt} for spoilt in spoilings(item))
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], spoilt, *value[at + 1 :]] for spoilt in spoilings(item))


class Lifecycle(ServerTest):
    def test_exits_with_0_after_shutdown(self):
        client = self.start()
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.error("textDocument/hover", DOCUMENT)["code"], -32600)
        client.notify("exit")
        self.assertEqual(client.process.wait(PATIENCE), 0)

    def test_exits_with_1_without_shutdown(self):
        client = self.start()
        client.notify("exit")
        self.assertEqual(client.process.wait(PATIENCE), 1)

    def test_exits_when_its_input_ends(self):
        client = self.start()
        client.request("shutdown")
        self.assertEqual(client.close(), 0)

    @posix_only
    def test_exits_when_its_parent_dies(self):
        with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
            client = self.start(processId=parent.pid)
            parent.kill()
        self.assertEqual(client.process.wait(PATIENCE), 1)

    def test_refuses_requests_before_initialize_and_a_second_initialize(self):
        client = self.launch()
        client.open(MILL)
        self.assertEqual(client.error("shutdown")["code"], -32002)
        client.request("initialize", {"capabilities": {}})
        self.assertEqual(client.error("initialize", {"capabilities": {}})["code"], -32600)
        self.assertEqual(client.error("textDocument/hover", client.at("then"))["code"], -32602)

    def test_answers_a_session_that_is_read_from_a_file(self):
        hover = {**DOCUMENT, "position": span(MILL, "1974")["start"]}
        with tempfile.TemporaryFile() as file:
            file.write(session(MILL, {"id": "h", "method": "textDocument/hover", "params": hover}))
            file.seek(0)
            run = subprocess.run([PROGRAM, "lsp"], stdin=file, capture_output=True, check=False)
        (answer,) = (m for m in messages_in(run.stdout) if m.get("id") == "h")
        self.assertIn("1974", answer["result"]["contents"]["value"])

    @posix_only
    def test_exits_if_it_is_started_without_an_input(self):
        run = subprocess.run(["sh", "-c", '"$0" lsp <&-', PROGRAM], timeout=PATIENCE, check=False)
        self.assertEqual(run.returncode, 1)

    def test_exits_when_its_output_is_closed(self):
        with subprocess.Popen([PROGRAM, "lsp"], **PIPES) as server:
            server.stdout.close()
            server.stdin.write(session(MILL))
            server.stdin.flush()
            self.assertEqual(server.wait(PATIENCE), 1)

    @posix_only
    def test_leaves_its_input_blocking(self):
        read, write = os.pipe()
        self.addCleanup(os.close, read)
        os.close(write)
        subprocess.run([PROGRAM, "lsp"], stdin=read, check=False, timeout=PATIENCE)
        self.assertTrue(os.get_blocking(read))


class SlowClients(ServerTest):
    def flooded(self):
        """A server that owes far more than it will hold, and whose input has ended."""
        server = self.enterContext(subprocess.Popen([PROGRAM, "lsp"], **PIPES))
        server.stdin.write(session(MILL))
        server.stdin.flush()
        while read_frame(server.stdout).get("method") != "textDocument/publishDiagnostics":
            pass
        page = {"method": "thence/timeline", "params": {**DOCUMENT, "format": "html"}}
        server.stdin.write(b"".join(frame({"jsonrpc": "2.0", "id": n, **page}) for n in range(300)))
        server.stdin.close()
        return server

    def test_exits_though_the_client_has_stopped_reading(self):
        self.assertEqual(self.flooded().wait(PATIENCE), 1)

    def test_answers_everything_for_a_client_that_has_stopped_writing(self):
        answers = messages_in(self.flooded().stdout.read())
        self.assertEqual([m["id"] for m in answers if "result" in m], list(range(300)))


class BadMessages(ServerTest):
    def test_each_gets_its_error_and_the_server_goes_on(self):
        client = self.opened(MILL)
        cases = [
            (frame(b"{not json"), None, -32700),
            (frame(b""), None, -32700),
            (frame(b"[" * 100_000), None, -32700),
            (b"Content-Length: many\r\n\r\n{}", None, -32700),
            (b"Content-Length: 99999999999\r\n\r\n{}", None, -32700),
            (b"Colour: blue\r\n\r\n", None, -32700),
            (frame(b"[" + b"0," * 4_000_000 + b"0]"), None, -32700),
            (frame(b'{"jsonrpc": "2.0", "id": "z", "method": "shutdown"}\0?'), None, -32700),
            (b"Content-Length: 3\r\n\r\n" + b'{"cut": "short"}', None, -32700),
            (frame({"jsonrpc": "2.0", "id": "p", "method": "shutdown", "params": 7}), "p", -32600),
            (frame([]), None, -32600),
            (frame({"jsonrpc": "2.0", "id": [], "method": "shutdown"}), None, -32600),
            (frame({"id": "a", "method": "shutdown"}), "a", -32600),
            (frame({"jsonrpc": "2.0", "id": "b", "method": 7}), "b", -32600),
            (frame({"jsonrpc": "2.0", "id": "c", "method": "$/unheard"}), "c", -32601),
        ]
        for data, number, code in cases:
            with self.subTest(data[:60]):
                client.write(data)
                self.assertEqual(client.response(number)["error"]["code"], code)
                self.assertIn("1974", client.hover("1974"))

    def test_wrong_parameters_are_named(self):
        client = self.opened(MILL)
        for params, name in [
            (None, "textDocument.uri"),
            (DOCUMENT, "position.line"),
            ({**DOCUMENT, "position": {"line": 0, "character": -1}}, "position.character"),
            ({**DOCUMENT, "position": {"line": "0", "character": 0}}, "position.line"),
            ({"textDocument": {"uri": "file:///shut.md"}, "position": START}, "shut.md"),
        ]:
            error = client.error("textDocument/hover", params)
            self.assertEqual(error["code"], -32602)
            self.assertIn(name, error["message"])

    def test_every_method_survives_a_wrong_type_in_every_place(self):
        client = self.opened(SLIP)
        client.unrecorded.add("codeAction/resolve")  # It returns whatever it is sent.
        whole = span(SLIP, SLIP)
        item = {"uri": URI, "version": 1, "languageId": "markdown", "text": SLIP}
        folders = [{"uri": "file:///thence-tests"}]
        params = {
            "textDocument": item,
            "position": START,
            "range": whole,
            "context": {"diagnostics": [], "only": ["quickfix"], "triggerKind": 1},
            "contentChanges": [{"range": whole, "text": SLIP}],
            "title": "",
            "data": {"uri": URI, "version": 1},
            "command": "thence.setDate",
            "arguments": [URI, "2024-03-15"],
            "event": {"added": folders, "removed": folders},
            "settings": {"thence": {"date": "2024-03-15"}},
            "id": 0,
        }
        names = (Path(__file__).parents[1] / "compatibility/names/lsp.txt").read_text()
        requests = re.findall(r"^request (.*)", names, re.M)
        for spoilt in spoilings(params):
            if not isinstance(spoilt, dict | list | None):
                continue
            for method in NOTIFICATIONS:
                client.notify(method, spoilt)
            for number in [client.send(method, spoilt) for method in requests]:
                self.assertNotEqual(client.response(number).get("error", {}).get("code"), -32603)
        client.open(MILL)
        self.assertIn("1974", client.hover("then"))

    def test_what_needs_no_answer_gets_none(self):
        client = self.opened(MILL)
        client.diagnostics()
        before = len(client.received)
        for method in ["$/unheard", "unheard", "initialized", "$/cancelRequest"]:
            client.notify(method, {"id": 999})
        client.write(frame({"jsonrpc": "2.0", "id": 999, "result": None}))
        client.hover("then")
        self.assertEqual(len(client.received), before + 1)

    def test_a_position_past_the_end_has_no_hover(self):
        client = self.opened(MILL + "\n\n")
        past = {**DOCUMENT, "position": {"line": 2**40, "character": 2**40}}
        self.assertIsNone(client.request("textDocument/hover", past))

    def test_frames_may_be_split_and_merged(self):
        client = self.opened(MILL)
        first, split = client.request_frame("textDocument/hover", client.at("1974"))
        second, merged = client.request_frame("textDocument/hover", client.at("1974"))
        for byte in split[:-1]:
            client.write(bytes([byte]))
        client.write(split[-1:] + merged)
        self.assertEqual(client.response(first)["result"], client.response(second)["result"])

    def test_half_a_surrogate_pair_does_not_lose_the_document(self):
        client = self.opened("\ud83d\n\n" + SLIP)
        self.assertEqual(client.diagnostics()[0]["range"], span("\n\n" + SLIP, "then"))

    def test_offers_no_edit_after_losing_one_until_it_has_the_whole_text(self):
        client = self.opened(SLIP)
        client.change(2, {"range": {"start": START}, "text": "Alas. "})
        self.assertIn("range.end", client.message("window/logMessage")["message"])
        self.assertEqual(client.actions("then"), [])
        client.change(3, {"text": SLIP})
        self.assertTrue(client.actions("then"))

    def test_a_version_that_is_skipped_after_an_unreadable_message_was_a_lost_edit(self):
        nothing = {"range": {"start": START, "end": START}, "text": ""}
        for unreadable in [frame(b"{"), b"Content-Length: ?\r\n\r\n{}"]:
            client = self.opened(SLIP)
            client.write(unreadable)
            client.change(2, nothing)
            self.assertTrue(client.actions("then"))
            client.write(unreadable)
            client.change(4, nothing)
            self.assertEqual(client.actions("then"), [])
            self.assertIn("an edit was lost", client.message("window/showMessage")["message"])


class Waiting(ServerTest):
    """A book takes long enough to analyse that what is sent with it arrives meanwhile."""

    def test_a_storm_of_cancellations_answers_each_request_once(self):
        client = self.opened(book(3000))
        numbers, data = [], b""
        for _ in range(500):
            number, request = client.request_frame("textDocument/documentSymbol", DOCUMENT)
            cancel = {"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": number}}
            numbers.append(number)
            data += request + frame(cancel) * 2
        client.write(data)
        codes = {client.response(number).get("error", {}).get("code") for number in numbers}
        self.assertEqual(codes - {None}, {-32800})

    def test_a_pull_that_an_edit_overtakes_is_answered_for_the_new_text(self):
        client = self.opened(book(3000))
        pulled = client.send("textDocument/diagnostic", DOCUMENT)
        client.change(2, {"text": SLIP})
        self.assertEqual(client.response(pulled)["result"]["items"][0]["code"], "then-than")

    def test_closing_a_document_answers_its_requests(self):
        client = self.opened(book(3000))
        symbols = client.send("textDocument/documentSymbol", DOCUMENT)
        client.notify("textDocument/didClose", DOCUMENT)
        self.assertEqual(client.response(symbols)["error"]["code"], -32801)

    def test_a_cold_book_answers_at_both_ends_before_its_diagnostics(self):
        text = f"{MILL}\n\n{book(3000)}The dam broke in 2011.\n\n{SLIP}\n"
        client = self.opened(text, {"window": {"workDoneProgress": True}})
        top = {**DOCUMENT, "position": span(MILL, "then")["start"]}
        self.assertIn("1974", client.request("textDocument/hover", top)["contents"]["value"])
        self.assertIn("still being read", client.hover("2011"))
        self.assertEqual(client.actions("2011"), [])

        self.assertIn(span(text, "then"), [found["range"] for found in client.diagnostics()])
        self.assertNotIn("still being read", client.hover("2011"))
        methods = [message.get("method") for message in client.received]
        self.assertEqual(methods.count("textDocument/publishDiagnostics"), 1)
        steps = [m["params"]["value"] for m in client.received if m.get("method") == "$/progress"]
        self.assertEqual((steps[0]["kind"], steps[-1]["kind"]), ("begin", "end"))

    def test_a_cold_book_says_nothing_of_a_person_until_it_is_read(self):
        text = f"Ada Quill was born in 1850.\n\n{book(3000)}Ada Quill moved in 1889. She taught.\n"
        client = self.opened(text)
        for method in ("hover", "definition"):
            self.assertIsNone(client.request(f"textDocument/{method}", client.at("Ada Quill")))
        client.diagnostics()
        self.assertIn("born in 1850", client.hover("Ada Quill"))

    def test_a_page_does_not_wait_for_a_book(self):
        client = self.opened(book(6000))
        client.open(SLIP, "untitled:Untitled-1")
        self.assertEqual(
            client.message("textDocument/publishDiagnostics")["uri"], "untitled:Untitled-1"
        )
