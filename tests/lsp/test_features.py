"""Each request, end to end, for clients that can do much and little."""

import copy
import random

from lsp_client import MILL, MODERN, SLIP, URI, ServerTest, applied, book, position, span

DOCUMENT = {"textDocument": {"uri": URI}}


def titled(actions, words):
    (action,) = (action for action in actions if words in action["title"])
    return action


class Synchronisation(ServerTest):
    def test_positions_are_in_the_encoding_that_the_client_prefers(self):
        for encoding in ("utf-8", "utf-16", "utf-32"):
            client = self.opened(SLIP, {"general": {"positionEncodings": [encoding, "utf-16"]}})
            self.assertEqual(client.capabilities["positionEncoding"], encoding)
            where = span(SLIP, "then", encoding)
            self.assertEqual([found["range"] for found in client.diagnostics()], [where])
            client.change(2, {"range": where, "text": "than"})
            self.assertEqual(client.diagnostics(2), [])

    def test_a_byte_order_mark_takes_a_column(self):
        text = "\ufeff" + SLIP
        self.assertEqual(self.opened(text).diagnostics()[0]["range"], span(text, "then"))

    def test_random_edits_end_where_a_fresh_open_does(self):
        chance = random.Random(5)
        pieces = ["", "😀", "\n", "\n\n", " in 1850 ", "```\n", SLIP, MILL]
        text = f"{MILL}\n\n{SLIP}\n"
        client = self.opened(text)
        for version in range(2, 202):
            start = chance.randrange(len(text) + 1)
            end = min(len(text), start + chance.choice([0, 0, 1, 9]))
            piece = chance.choice(pieces)
            where = {"start": position(text, start), "end": position(text, end)}
            client.change(version, {"range": where, "text": piece})
            text = text[:start] + piece + text[end:]
        fresh = self.opened(text)
        self.assertEqual(client.diagnostics(201), fresh.diagnostics())
        edited, opened = (c.request("thence/timeline", DOCUMENT)["events"] for c in (client, fresh))
        self.assertEqual(edited, opened)

    def test_closing_clears_the_diagnostics(self):
        client = self.opened(SLIP)
        self.assertTrue(client.diagnostics())
        client.notify("textDocument/didClose", DOCUMENT)
        self.assertEqual(client.diagnostics(None), [])

    def test_the_language_picks_the_markup_only_where_the_name_does_not(self):
        client = self.start()
        for uri, language, count in [
            ("untitled:Untitled-1", "markdown", 0),
            ("untitled:Untitled-2", "plaintext", 1),
            ("file:///thence-tests/a%20b.md", "plaintext", 0),
        ]:
            client.open(f"<!--\n\n{SLIP}\n\n-->\n", uri, language)
            self.assertEqual(len(client.diagnostics(uri=uri)), count, uri)

    def test_a_client_that_pulls_is_no_longer_pushed_to(self):
        client = self.opened(SLIP, {"textDocument": {"diagnostic": {}}})
        pushed = client.diagnostics()
        report = client.request("textDocument/diagnostic", DOCUMENT)
        self.assertEqual((report["items"], client.diagnostics(None)), (pushed, []))
        again = {**DOCUMENT, "previousResultId": report["resultId"]}
        self.assertEqual(client.request("textDocument/diagnostic", again)["kind"], "unchanged")
        client.change(2, {"text": MILL})
        self.assertEqual(client.request("textDocument/diagnostic", again)["items"], [])
        methods = [message.get("method") for message in client.received]
        self.assertEqual(methods.count("textDocument/publishDiagnostics"), 2)


class Reading(ServerTest):
    def test_a_hover_is_markdown_only_for_a_client_that_reads_it(self):
        self.assertTrue(self.opened(MILL).hover("then").startswith("**1974**, from “in 1974”"))
        plain_first = {"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}}
        for capabilities in [{}, plain_first]:
            self.assertTrue(self.opened(MILL, capabilities).hover("then").startswith("1974, from"))

    def test_definition_and_references_go_opposite_ways(self):
        client = self.opened(MILL)
        date, then = span(MILL, "1974"), span(MILL, "then")
        (link,) = client.request("textDocument/definition", client.at("then"))
        self.assertEqual((link["originSelectionRange"], link["targetRange"]), (then, date))
        for declared, expected in [(False, [then]), (True, [date, then])]:
            params = {**client.at("1974"), "context": {"includeDeclaration": declared}}
            found = client.request("textDocument/references", params)
            self.assertEqual([location["range"] for location in found], expected)
        lit = client.request("textDocument/documentHighlight", client.at("then"))
        self.assertEqual(lit, [{"range": date, "kind": 3}, {"range": then, "kind": 2}])

    def test_an_old_client_gets_locations(self):
        client = self.opened(MILL, {})
        found = client.request("textDocument/definition", client.at("then"))
        self.assertEqual(found, [{"uri": URI, "range": span(MILL, "1974")}])
        (symbol,) = client.request("textDocument/documentSymbol", DOCUMENT)
        self.assertEqual((symbol["kind"], symbol["location"]["uri"]), (15, URI))

    def test_the_outline_lists_dated_events(self):
        (symbol,) = self.opened(MILL).request("textDocument/documentSymbol", DOCUMENT)
        self.assertEqual(symbol["name"], "1974: The mill shut in 1974")
        self.assertEqual(symbol["selectionRange"], span(MILL, "shut"))

    def test_a_hint_follows_then(self):
        (hint,) = self.opened(MILL).hints()
        self.assertEqual((hint["label"], hint["position"]), ("1974", span(MILL, "then")["end"]))

    def test_a_semantic_token_stops_at_the_end_of_its_line(self):
        client = self.opened("It shut on 5 March\n1974. It has stood empty since then.")
        first, second, then = [0, 11, 7, 0, 0], [1, 0, 4, 0, 0], [0, 31, 4, 1, 1]
        tokens = client.request("textDocument/semanticTokens/full", DOCUMENT)
        self.assertEqual(tokens["data"], first + second + then)
        line = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 15}}
        tokens = client.request("textDocument/semanticTokens/range", {**DOCUMENT, "range": line})
        self.assertEqual(tokens["data"], first + second)

    def test_the_timeline_is_in_the_order_things_happened(self):
        text = "The 😀 mill shut in 1974. It opened in 1850."
        events = self.opened(text).request("thence/timeline", DOCUMENT)["events"]
        self.assertEqual([(e["when"], e["told"]) for e in events], [("1850", 2), ("1974", 1)])
        self.assertEqual(events[0]["range"], span(text, "opened"))
        self.assertEqual(text[events[0]["start"] : events[0]["end"]], "opened")

    def test_status_goes_to_a_client_that_asks_for_it(self):
        text = f"---\ndate: 2024-03-15\n---\n\n{MILL}"
        client = self.opened(text, {"experimental": {"thenceStatus": True}})
        date = client.message("thence/status")["date"]
        self.assertEqual((date["value"], date["source"]), ("2024-03-15", "metadata"))


class People(ServerTest):
    LIFE = "Ada Quill was born on 3 May 1850. She moved to Leeds in 1889. Quill died in 1921."

    def test_a_hover_gives_the_dates_and_the_age(self):
        self.assertRegex(
            self.opened(self.LIFE).hover("She"),
            r"^\*\*Ada Quill\*\*, born on 3 May 1850, died in 1921\n\n38 or 39 years old here",
        )

    def test_a_name_stays_inert(self):
        client = self.start()
        client.open(self.LIFE.replace("Quill", "Qu_il_l"), "untitled:a", "plaintext")
        self.assertIn(r"Qu\_il\_l**, born", client.hover("She", "untitled:a"))

    def test_definition_references_and_highlights_follow_the_person(self):
        client = self.opened(self.LIFE)
        mentions = [span(self.LIFE, words) for words in ("Ada Quill", "She", "Quill")]
        (link,) = client.request("textDocument/definition", client.at("She"))
        self.assertEqual(link["targetRange"], mentions[0])
        params = {**client.at("Quill"), "context": {"includeDeclaration": True}}
        for method in ("references", "documentHighlight"):
            found = client.request(f"textDocument/{method}", params)
            self.assertEqual([each["range"] for each in found], mentions)

    def test_the_timeline_dates_an_event_by_an_age(self):
        client = self.opened("Ada was born in 1850. At the age of 30 she sailed to Lima.")
        sailed = client.request("thence/timeline", DOCUMENT)["events"][-1]
        self.assertEqual((sailed["when"], sailed["guessed"]), ("1880 or 1881", False))
        placed = sailed["placed"]
        self.assertEqual((placed["value"], placed["earliest"]), ("188", "1880-01-01"))

    def test_an_infobox_gives_the_birth(self):
        uri = "file:///thence-tests/ida.wiki"
        client = self.start()
        client.open(
            "{{Infobox person\n| birth_date = {{birth date|df=y|1921|5|12}}\n}}\n"
            "'''Ida Marsh''' was a potter. She died in 2010, aged 70.\n",
            uri,
        )
        self.assertEqual([each["code"] for each in client.diagnostics(uri=uri)], ["age-mismatch"])
        self.assertIn("12 May 1921", client.hover("Ida Marsh", uri))

    def test_an_infobox_must_agree_with_the_first_sentence(self):
        uri = "file:///thence-tests/ida.wiki"
        client = self.start()
        client.open(
            "{{Infobox person\n| birth_date = {{birth date|df=y|1921|5|12}}\n}}\n"
            "'''Ida Marsh''' (born 12 May 1922) is a potter.\n",
            uri,
        )
        self.assertEqual([each["code"] for each in client.diagnostics(uri=uri)], ["order-conflict"])


class Editing(ServerTest):
    def test_a_fix_names_the_version_that_it_is_for(self):
        client = self.opened(SLIP)
        fix = client.actions("then", only=["quickfix"])[0]
        self.assertEqual((fix["isPreferred"], fix["diagnostics"]), (True, client.diagnostics()))
        self.assertEqual(fix["edit"]["documentChanges"][0]["textDocument"]["version"], 1)
        self.assertEqual(applied(SLIP, fix["edit"]), SLIP.replace("then", "than"))

    def test_a_client_without_versions_gets_plain_changes(self):
        fix = self.opened(SLIP, {}).actions("then")[0]
        self.assertEqual(list(fix["edit"]), ["changes"])

    def test_a_client_without_literals_gets_a_command_that_an_edit_makes_stale(self):
        client = self.opened(SLIP, {"workspace": {"applyEdit": True}})
        fix = client.actions("then")[0]
        command = {"command": fix["command"], "arguments": fix["arguments"]}
        client.request("workspace/executeCommand", command)
        self.assertIn("older than", applied(SLIP, client.message("workspace/applyEdit")["edit"]))
        client.change(2, {"text": "Alas. " + SLIP})
        self.assertEqual(client.error("workspace/executeCommand", command)["code"], -32801)

    def test_so_does_reopening_another_text_under_the_same_version(self):
        client = self.opened(SLIP, {"workspace": {"applyEdit": True}})
        fix = client.actions("then")[0]
        client.notify("textDocument/didClose", DOCUMENT)
        client.open("Alas. " + SLIP)
        command = {"command": fix["command"], "arguments": fix["arguments"]}
        self.assertEqual(client.error("workspace/executeCommand", command)["code"], -32801)

    def test_silencing_a_finding_or_its_check_clears_it(self):
        text = f"# Mills\n\n{SLIP}\n\nThe dam is much taller then the church.\n"
        for title, left in [("Ignore", 1), ("Switch", 0)]:
            client = self.opened(text)
            edit = titled(client.actions("then"), title)["edit"]
            client.change(2, {"text": applied(text, edit)})
            self.assertEqual(len(client.diagnostics(2)), left, title)

    def test_ignoring_a_finding_leaves_the_others_of_its_line(self) -> None:
        text = f"{SLIP} The dam is much taller then the church.\n"
        client = self.opened(text)
        text = applied(text, titled(client.actions("then"), "Ignore")["edit"])
        client.change(2, {"text": text})
        (left,) = client.diagnostics(2)
        self.assertEqual(left["range"]["start"], span(text, "then the mill")["start"])

    def test_a_comment_that_cannot_be_followed_is_reported_where_it_stands(self) -> None:
        comments = {
            "<!-- thence-date: 31 Smarch -->": "31 Smarch",
            "<!-- thence-off: then-thna -->": 'did you mean "then-than"',
            "<!-- thence-ignore-at: then-than -->": "quotation marks",
        }
        text = "\n\n".join([*comments, "<!-- thence-ignore: then-than (as printed) -->", SLIP])
        client = self.opened(text)
        for found, (comment, words) in zip(client.diagnostics(), comments.items(), strict=True):
            self.assertEqual((found["code"], found["severity"]), ("invalid-comment", 2))
            self.assertEqual(found["range"], span(text, comment))
            self.assertIn(words, found["message"])
        self.assertEqual(client.actions("then-thna"), [])
        client.change(2, {"range": span(text, "31 Smarch"), "text": "2020"})
        self.assertEqual(len(client.diagnostics(2)), 2)

    def test_prose_that_is_not_read_is_pointed_out(self):
        uri = "file:///thence-tests/page.rst"
        client = self.start()
        client.open(".. raw:: html\n\n   <p>The wheel is older than the house was.</p>\n", uri)
        (found,) = client.diagnostics(uri=uri)
        self.assertEqual((found["code"], found["severity"]), ("unread-text", 3))

    def test_the_whole_document_action_counts_and_asks_for_a_preview(self) -> None:
        text = f"{MILL} He was then a young man. It burnt two years later."
        previewing = copy.deepcopy(MODERN)
        previewing["workspace"]["workspaceEdit"]["changeAnnotationSupport"] = {}
        client = self.opened(text, previewing)
        rewrites = client.actions(text, only=["refactor"])
        titles = [each["title"] for each in rewrites]
        count = sum(title.startswith("Replace “") and "guess" not in title for title in titles)
        self.assertGreater(count, 1)
        action = titled(rewrites, f"Replace {count} relative times with dates in the whole")
        ((name, annotation),) = action["edit"]["changeAnnotations"].items()
        self.assertEqual(annotation, {"label": action["title"], "needsConfirmation": True})
        edits = action["edit"]["documentChanges"][0]["edits"]
        self.assertEqual({edit["annotationId"] for edit in edits}, {name})

        (on_save,) = client.actions("mill", only=["source"], triggerKind=2)
        plain = titled(self.opened(text).actions("since then"), "whole document")
        self.assertEqual(list(plain["edit"]), ["documentChanges"])
        self.assertEqual(on_save["edit"], plain["edit"])

    def test_a_book_is_counted_only_when_the_writer_asks(self) -> None:
        capabilities = copy.deepcopy(MODERN)
        capabilities["textDocument"]["codeAction"].update(
            dataSupport=True, resolveSupport={"properties": ["edit"]}
        )
        client = self.opened(book(1000) + MILL, capabilities)
        client.diagnostics()
        for trigger, title in [(1, r"^Replace \d+ relative"), (2, "^Replace relative")]:
            action = titled(client.actions("then", triggerKind=trigger), "whole document")
            self.assertRegex(action["title"], title)

    def test_only_the_kinds_asked_for_are_offered(self):
        client = self.opened(MILL)
        self.assertEqual(client.actions("then", only=["quickfix"]), [])
        rewrite = client.actions("then", only=["refactor"])[0]
        self.assertEqual(applied(MILL, rewrite["edit"]), MILL.replace("then", "1974"))
        (whole,) = client.actions("mill", only=["source"])
        self.assertEqual(whole["edit"], rewrite["edit"])

    def test_the_whole_document_is_rewritten_on_resolve_unless_it_has_changed(self):
        capabilities = copy.deepcopy(MODERN)
        capabilities["textDocument"]["codeAction"].update(
            dataSupport=True, resolveSupport={"properties": ["edit"]}
        )
        client = self.opened(MILL, capabilities)
        action = titled(client.actions("then"), "whole document")
        self.assertNotIn("edit", action)
        edit = client.request("codeAction/resolve", action)["edit"]
        self.assertEqual(applied(MILL, edit), MILL.replace("then", "1974"))
        client.change(2, {"text": "Alas. " + MILL})
        self.assertEqual(client.error("codeAction/resolve", action)["code"], -32801)

    def test_a_command_sets_the_documents_date(self):
        client = self.opened(MILL)
        command = {"command": "thence.setDate", "arguments": [URI, "15 March 2024"]}
        client.request("workspace/executeCommand", command)
        edit = client.message("workspace/applyEdit")["edit"]
        self.assertEqual(applied(MILL, edit), f"<!-- thence-date: 2024-03-15 -->\n\n{MILL}")
        command["arguments"][1] = "soonish"
        self.assertIn("soonish", client.error("workspace/executeCommand", command)["message"])

    def test_it_dates_an_empty_document_and_removes_a_date(self) -> None:
        comment = "<!-- thence-date: 2024-03-15 -->\n\n"
        for text, date, wanted in [("", "2024-03-15", comment), (comment + MILL, " ", MILL)]:
            client = self.opened(text)
            command = {"command": "thence.setDate", "arguments": [URI, date]}
            client.request("workspace/executeCommand", command)
            self.assertEqual(applied(text, client.message("workspace/applyEdit")["edit"]), wanted)
        client = self.opened(f"---\ndate: 2024-03-15\n---\n\n{MILL}")
        self.assertIn("its metadata", client.error("workspace/executeCommand", command)["message"])
