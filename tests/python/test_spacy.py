"""The spaCy component, found by its name alone."""

import datetime
import importlib.util
import unittest

from lsp_client import MILL
from program import SLIP, ProgramTest


@unittest.skipUnless(importlib.util.find_spec("spacy"), "spaCy is not installed")
class Component(ProgramTest):
    def pipeline(self, **config):
        import spacy

        nlp = spacy.blank("en")
        nlp.add_pipe("thence", config=config)
        return nlp

    def test_spans_lead_to_their_records(self):
        doc = self.pipeline()(f"😀 {MILL} {SLIP}")
        self.assertEqual(
            [(s.text, s.label_) for s in doc.spans["thence_times"]], [("1974", "DATE")]
        )
        self.assertEqual(doc.spans["thence_thens"][0]._.thence.antecedent.value, "1974")
        self.assertEqual([s.label_ for s in doc.spans["thence_diagnostics"]], ["then-than"])
        self.assertEqual(doc._.thence.events[0].text, doc.spans["thence_events"][0].text)
        self.assertIsNone(doc[0:1]._.thence)

    def test_a_doc_may_have_its_own_date_and_is_saved_whole(self):
        from spacy.tokens import DocBin

        nlp = self.pipeline(date="2024-03-15")
        docs = [nlp.make_doc("We met yesterday.") for _ in range(2)]
        docs[1]._.thence_date = datetime.date(2020, 1, 2)
        saved = DocBin(docs=nlp.pipe(docs), store_user_data=True).to_bytes()
        loaded = DocBin().from_bytes(saved).get_docs(nlp.vocab)
        values = [doc.spans["thence_times"][0]._.thence.value for doc in loaded]
        self.assertEqual(values, ["2024-03-14", "2020-01-01"])

    def test_a_saved_pipeline_runs_in_several_processes(self):
        import spacy

        self.pipeline(settings={"checks": {"then-than": "error"}}).to_disk(self.folder)
        docs = spacy.load(self.folder).pipe([SLIP] * 4, n_process=2, batch_size=2)
        self.assertEqual([doc._.thence.diagnostics[0].severity for doc in docs], ["error"] * 4)

    def test_a_bad_setting_shows_when_it_is_added(self):
        with self.assertRaisesRegex(ValueError, '"markdown"'):
            self.pipeline(format="markdwn")
