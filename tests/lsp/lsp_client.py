"""A small editor that drives the real program, named by the variable THENCE, over its pipes.

If THENCE_LSP_RECORD names a file, each message from the server is added to it, with its method,
for tests/editors/schema.test.mjs.
"""

import io
import json
import os
import queue
import subprocess
import threading
import unittest
from pathlib import Path

PROGRAM = os.environ.get("THENCE", str(Path(__file__).parents[2] / "build/release/thence"))
PATIENCE = 120  # Seconds. Generous, for a busy machine under a sanitizer.
URI = "file:///thence-tests/story.md"

MILL = "The mill shut in 1974. It has stood empty since then."
SLIP = "The café 😀 is much older then the mill."

MODERN = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "definition": {"linkSupport": True},
        "publishDiagnostics": {"relatedInformation": True},
        "documentSymbol": {
            "hierarchicalDocumentSymbolSupport": True,
            "symbolKind": {"valueSet": list(range(1, 27))},
        },
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "isPreferredSupport": True,
        },
    },
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
}


def uri_of(path):
    """Under Wine, the file system is the drive Z:."""
    drive = "Z:/" if "THENCE_EXE" in os.environ else ""
    return path.as_uri().replace("file:///", f"file:///{drive}")


def book(chapters):
    """No two sentences are alike, so that none is found in the cache."""
    return "".join(
        f"Ship {n} was built in {1500 + n % 500}. Its {n} sailors have not sailed since then.\n\n"
        for n in range(2, chapters + 2)
    )


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


def session(text, *requests):
    """The bytes of a whole session about one document."""
    item = {"uri": URI, "languageId": "markdown", "version": 1, "text": text}
    messages = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
        *requests,
    ]
    return b"".join(frame({"jsonrpc": "2.0", **message}) for message in messages)


def read_frame(stream):
    header = stream.readline()
    if not header:
        return None
    assert header.startswith(b"Content-Length: "), header
    assert stream.readline() == b"\r\n"
    return json.loads(stream.read(int(header.split()[1])))


def messages_in(output):
    stream = io.BytesIO(output)
    return list(iter(lambda: read_frame(stream), None))


def position(text, offset, encoding="utf-16"):
    line = text[:offset].rpartition("\n")[2]
    codec, width = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[
        encoding
    ]
    return {"line": text.count("\n", 0, offset), "character": len(line.encode(codec)) // width}


def span(text, words, encoding="utf-16"):
    """The range of the last place that holds these words."""
    start = text.rindex(words)
    return {
        "start": position(text, start, encoding),
        "end": position(text, start + len(words), encoding),
    }


def applied(text, edit):
    """The text after a workspace edit."""
    if "changes" in edit:
        (edits,) = edit["changes"].values()
    else:
        edits = edit["documentChanges"][0]["edits"]
    offsets = {tuple(position(text, at).values()): at for at in range(len(text) + 1)}
    for change in reversed(edits):
        start, end = (change["range"][side] for side in ("start", "end"))
        before = text[: offsets[start["line"], start["character"]]]
        text = before + change["newText"] + text[offsets[end["line"], end["character"]] :]
    return text


class Client:
    def __init__(self, under=()):
        """`under` is a command that runs the program, such as a tracer."""
        self.process = subprocess.Popen(
            [*under, PROGRAM, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.received = []  # All that has arrived, in order.
        self.sections = {}  # The settings for each workspace folder, and for None.
        self.answers_requests = True
        self.unrecorded = set()  # Methods.
        self._unclaimed = []
        self._methods = {}
        self._texts = {}
        self._inbox = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while (message := read_frame(self.process.stdout)) is not None:
            self.received.append(message)
            self._inbox.put(message)
        self._inbox.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params=None):
        self.write(frame({"jsonrpc": "2.0", "method": method, "params": params}))

    def request_frame(self, method, params=None):
        number = len(self._methods) + 1
        self._methods[number] = method
        return number, frame({"jsonrpc": "2.0", "id": number, "method": method, "params": params})

    def send(self, method, params=None):
        number, data = self.request_frame(method, params)
        self.write(data)
        return number

    def wait(self, wanted):
        """Takes the first message that `wanted` accepts, answering the server meanwhile."""
        for index, message in enumerate(self._unclaimed):
            if wanted(message):
                return self._unclaimed.pop(index)
        while True:
            message = self._inbox.get(timeout=PATIENCE)
            assert message is not None, "the server has exited"
            if "method" in message and "id" in message and self.answers_requests:
                self._answer(message)
            if wanted(message):
                return message
            self._unclaimed.append(message)

    def _answer(self, request):
        result = None
        if request["method"] == "workspace/configuration":
            result = [self.sections.get(i.get("scopeUri")) for i in request["params"]["items"]]
        self.write(frame({"jsonrpc": "2.0", "id": request["id"], "result": result}))

    def response(self, number):
        return self.wait(lambda m: "method" not in m and m["id"] == number)

    def message(self, method):
        return self.wait(lambda m: m.get("method") == method).get("params")

    def request(self, method, params=None):
        response = self.response(self.send(method, params))
        assert "error" not in response, response
        return response["result"]

    def error(self, method, params=None):
        return self.response(self.send(method, params))["error"]

    def open(self, text, uri=URI, language="markdown"):
        self._texts[uri] = text
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, version, *changes, uri=URI):
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def diagnostics(self, version=1, uri=URI):
        def wanted(message):
            params = message.get("params", {})
            return (
                message.get("method") == "textDocument/publishDiagnostics"
                and params["uri"] == uri
                and params.get("version") == version
            )

        return self.wait(wanted)["params"]["diagnostics"]

    def at(self, words, uri=URI):
        """Parameters that point at words of the text as it was opened."""
        return {"textDocument": {"uri": uri}, "position": span(self._texts[uri], words)["start"]}

    def hover(self, words, uri=URI):
        return self.request("textDocument/hover", self.at(words, uri))["contents"]["value"]

    def actions(self, words, **context):
        params = {
            "textDocument": {"uri": URI},
            "range": span(self._texts[URI], words),
            "context": {"diagnostics": [], **context},
        }
        return self.request("textDocument/codeAction", params)

    def hints(self, uri=URI):
        whole = span(self._texts[uri], self._texts[uri])
        params = {"textDocument": {"uri": uri}, "range": whole}
        return self.request("textDocument/inlayHint", params)

    def close(self):
        """Ends the input, and returns the exit status."""
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._reader.join()
        self.process.stdout.close()
        return status

    def unanswered(self):
        return set(self._methods) - {m["id"] for m in self.received if "method" not in m}

    def record(self, path):
        with Path(path).open("a", encoding="utf-8") as file:
            for message in self.received:
                method = message.get("method") or self._methods.get(message["id"])
                if method not in self.unrecorded:
                    print(json.dumps({"method": method, "message": message}), file=file)


class ServerTest(unittest.TestCase):
    def launch(self, under=()):
        client = Client(under)
        self.addCleanup(self._finish, client)
        return client

    def start(self, capabilities=MODERN, under=(), **params):
        client = self.launch(under)
        client.capabilities = client.request(
            "initialize", {"processId": None, "capabilities": capabilities, **params}
        )["capabilities"]
        client.notify("initialized", {})
        return client

    def opened(self, text, capabilities=MODERN, **params):
        client = self.start(capabilities, **params)
        client.open(text)
        return client

    def _finish(self, client):
        self.assertIn(client.close(), (0, 1), "the server crashed")
        answered = [m["id"] for m in client.received if "method" not in m and m["id"] is not None]
        self.assertEqual(len(answered), len(set(answered)), "a request was answered twice")
        self.assertEqual(client.unanswered(), set())
        if path := os.environ.get("THENCE_LSP_RECORD"):
            client.record(path)
