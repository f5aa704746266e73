"""The reader at work in the background."""

from lsp_client import MILL, MODERN, SLIP, URI, ServerTest, book, span
from program import READER, needs_reader

DOCUMENT = {"textDocument": {"uri": URI}}
WITH_READER = ("env", f"THENCE_READER={READER}")
AWAITED = "yet to look"


def published(client):
    sets = (m for m in client.received if m.get("method") == "textDocument/publishDiagnostics")
    return [[each["code"] for each in m["params"]["diagnostics"]] for m in sets]


@needs_reader
class Reader(ServerTest):
    def test_a_finding_is_held_until_it_is_confirmed(self):
        capabilities = {**MODERN, "experimental": {"thenceStatus": True}}
        client = self.opened(SLIP, capabilities, under=WITH_READER)
        self.assertIsNone(client.request("thence/settled", DOCUMENT))
        self.assertEqual(published(client), [[], ["then-than"]])
        status = client.message("thence/status")
        self.assertEqual(status["reader"], {"mode": "auto", "installed": True})

    def test_a_pull_waits_for_it(self):
        client = self.opened(SLIP, under=WITH_READER)
        items = client.request("textDocument/diagnostic", DOCUMENT)["items"]
        self.assertEqual([each["code"] for each in items], ["then-than"])

    def test_an_answer_that_changes_no_finding_refreshes_only_the_hints(self):
        capabilities = {**MODERN, "workspace": {"inlayHint": {"refreshSupport": True}}}
        client = self.opened(MILL, capabilities, under=WITH_READER)
        client.request("thence/settled", DOCUMENT)
        client.message("workspace/inlayHint/refresh")
        self.assertEqual(published(client), [[]])
        self.assertNotIn(AWAITED, client.hover("then"))

    def test_an_answer_outlasts_edits_elsewhere(self):
        text = f"{SLIP}\n\nIt rained."
        client = self.opened(text, under=WITH_READER)
        client.request("thence/settled", DOCUMENT)
        client.change(2, {"range": span(text, "rained"), "text": "snowed"})
        self.assertEqual([each["code"] for each in client.diagnostics(2)], ["then-than"])

    def test_edits_and_hovers_do_not_wait_for_it(self):
        text = book(150)
        client = self.opened(text, under=WITH_READER)
        client.diagnostics()
        settled = client.send("thence/settled", DOCUMENT)
        client.change(2, {"range": span(text[:4], "Ship"), "text": "Boat"})
        client.diagnostics(2)
        self.assertIn(AWAITED, client.hover("then"))
        client.notify("textDocument/didClose", DOCUMENT)
        self.assertIn("error", client.response(settled))
