"""A request with an edit queued behind it is answered, in the positions that it was asked in."""

from typing import Any

from lsp_client import MILL, MODERN, SLIP, URI, Client, ServerTest, applied, book, frame, span

Json = dict[str, Any]
DOCUMENT = {"textDocument": {"uri": URI}}
TOP = {"line": 0, "character": 0}
# The book takes long enough to read that the requests are still waiting when the edits come.
OPENING = f"# Mills\n\nWe smiled 😀. {MILL} {SLIP}\n\n"
TEXT = OPENING + book(150)
THEN = {**DOCUMENT, "position": span(OPENING, "then. The")["start"]}


def typed(text: str, at: Json = TOP) -> Json:
    return {"range": {"start": at, "end": at}, "text": text}


def notification(method: str, params: Json) -> bytes:
    return frame({"jsonrpc": "2.0", "method": f"textDocument/{method}", "params": params})


def overtaken(client: Client, requests: list[tuple[str, Json]], *changes: Json) -> list[Any]:
    """Opens the text, asks and edits in one write, and returns the results."""
    item = {"uri": URI, "languageId": "markdown", "version": 1, "text": TEXT}
    asked = [client.request_frame(method, params) for method, params in requests]
    edits = (
        notification(
            "didChange", {"textDocument": {"uri": URI, "version": n}, "contentChanges": [change]}
        )
        for n, change in enumerate(changes, 2)
    )
    opening = notification("didOpen", {"textDocument": item})
    client.write(b"".join([opening, *(data for _, data in asked), *edits]))
    return [client.response(number)["result"] for number, _ in asked]


class Overtaken(ServerTest):
    def test_each_request_gets_what_it_would_without_the_edits(self) -> None:
        lines = {**DOCUMENT, "range": span(OPENING, OPENING)}
        requests = [
            *((f"textDocument/{m}", THEN) for m in ("hover", "definition", "references")),
            ("textDocument/documentHighlight", THEN),
            ("textDocument/inlayHint", lines),
            ("textDocument/semanticTokens/range", lines),
            ("textDocument/semanticTokens/full", DOCUMENT),
            ("textDocument/documentSymbol", DOCUMENT),
        ]
        wanted = overtaken(self.start(), requests)
        self.assertTrue(all(wanted))
        line = span(OPENING, "We")["start"]
        for name, changes in {
            "lines above": [typed("It was dug in 1701.\r\n\r\n")],
            "the same line": [typed("🎉 ", line), typed("\n")],
            "a deletion": [{"range": span(OPENING, "# Mills\n\nWe smiled 😀. "), "text": ""}],
            "the whole text": [{"text": TEXT.replace("Mills", "Old\n\nmills é")}],
            "many": [typed("\n")] * 200,
        }.items():
            with self.subTest(name):
                self.assertEqual(overtaken(self.start(), requests, *changes), wanted)

    def test_a_word_that_is_gone_has_no_answer_but_no_error(self) -> None:
        change = {"range": span(OPENING, "then. The"), "text": "1980. The"}
        requests = [("textDocument/references", THEN)]
        self.assertIn(overtaken(self.start(), requests, change), ([None], [[]]))

    def test_a_fix_is_for_the_newest_text(self) -> None:
        context = {"diagnostics": [], "only": ["quickfix"]}
        params = {**DOCUMENT, "range": span(OPENING, "then"), "context": context}
        (actions,) = overtaken(self.start(), [("textDocument/codeAction", params)], typed("\n\n"))
        edit = actions[0]["edit"]
        self.assertEqual(edit["documentChanges"][0]["textDocument"]["version"], 2)
        self.assertIn("older than the mill", applied("\n\n" + OPENING, edit))

    def test_so_are_a_date_and_the_rewrite_of_the_whole(self) -> None:
        client = self.start(MODERN)
        date = {"command": "thence.setDate", "arguments": [URI, "2024-03-15"]}
        action = {"title": "", "data": {"uri": URI, "version": 1}}
        requests = [("workspace/executeCommand", date), ("codeAction/resolve", action)]
        _, resolved = overtaken(client, requests, typed("\n"))
        for edit in (resolved["edit"], client.message("workspace/applyEdit")["edit"]):
            self.assertEqual(edit["documentChanges"][0]["textDocument"]["version"], 2)
