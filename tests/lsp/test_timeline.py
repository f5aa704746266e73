"""The timeline's formats and the outline, as an editor asks for them."""

from lsp_client import URI, ServerTest, span

DOCUMENT = {"textDocument": {"uri": URI}}
MILL = "The mill shut in 1974. It opened in 1850. People liked it."


class Timeline(ServerTest):
    def test_a_table_has_the_events_with_a_time(self) -> None:
        client = self.opened(MILL)
        for form in ["csv", "markdown"]:
            text = client.request("thence/timeline", {**DOCUMENT, "format": form})[form]
            self.assertRegex(text, "(?s)date.*It opened in 1850.*The mill shut in 1974")
            self.assertNotIn("liked", text)

    def test_a_table_can_have_chosen_events(self) -> None:
        client = self.opened(MILL)
        events = client.request("thence/timeline", DOCUMENT)["events"]
        ids = [event["id"] for event in events if event["text"] == "liked"]
        text = client.request("thence/timeline", {**DOCUMENT, "format": "csv", "events": ids})
        (_, row) = text["csv"].splitlines()
        self.assertIn("People liked it", row)

    def test_an_unknown_format_or_id_is_an_error(self) -> None:
        client = self.opened(MILL)
        for params, cause in [({"format": "xls"}, '"xls"'), ({"events": [1]}, "ids")]:
            error = client.error("thence/timeline", {**DOCUMENT, **params})
            self.assertIn(cause, str(error))

    def test_a_conflict_gives_the_ranges_of_its_chain(self) -> None:
        text = "Ada was born on 3 May 1850.\nAda died on 9 June 1921, aged 77."
        (conflict,) = self.opened(text).request("thence/timeline", DOCUMENT)["conflicts"]
        self.assertIn(span(text, "3 May 1850"), [step["range"] for step in conflict["chain"]])

    def test_the_outline_has_the_same_rows_in_reading_order(self) -> None:
        client = self.opened("Ada was born in 1850. She liked it. At the age of 30 she sailed.")
        self.assertEqual(
            [symbol["name"] for symbol in client.request("textDocument/documentSymbol", DOCUMENT)],
            ["1850: Ada was born in 1850", "1880 or 1881: At the age of 30 she sailed"],
        )
