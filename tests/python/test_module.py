"""The installed Python package. scripts/test-packages runs this in an environment that has it."""

import datetime
import doctest
import json
import os
import pickle
import signal
import sys
import threading
import typing
import unittest

import thence
from lsp_client import MILL, book
from program import READER, ROOT, SLIP, TOOLS, ProgramTest, needs_reader, with_reader
from thence._record import Record

QUILL = (ROOT / "examples/quill.md").read_text(encoding="utf-8")
EVERYTHING = (
    f"{QUILL}\n{SLIP}\n{MILL} At the time it was cold. He died in 1980, before he wed in 1985."
)


def fits(value, hint):
    if typing.get_origin(hint) is typing.Literal:
        return value in typing.get_args(hint)
    if typing.get_origin(hint) is list:
        return isinstance(value, list) and all(fits(each, *hint.__args__) for each in value)
    if options := typing.get_args(hint):
        return any(fits(value, option) for option in options)
    return isinstance(value, int | float if hint is float else hint)


class Calls(ProgramTest):
    def test_each_gives_what_the_command_line_does(self):
        self.write("a.md", EVERYTHING)
        for call in [thence.analyze, thence.check]:
            (line,) = self.records(call.__name__, "a.md", "--date", "2024-03-15", status=None)
            result = call(EVERYTHING, datetime.date(2024, 3, 15), "markdown")
            self.assertEqual(result.to_dict(), line | {"id": None})
        (line,) = self.records("timeline", "a.md")
        events = thence.timeline(EVERYTHING, format="markdown").events
        self.assertEqual([e.when for e in events], [e["when"] for e in line["events"]])

    def test_the_declared_attributes_are_the_keys_and_have_their_types(self):
        seen = set()

        def visit(value):
            if isinstance(value, list):
                for each in value:
                    visit(each)
            elif isinstance(value, Record):
                seen.add(type(value))
                hints = typing.get_type_hints(type(value))
                self.assertEqual({name.rstrip("_") for name in hints}, set(value.to_dict()))
                for name, hint in hints.items():
                    self.assertTrue(fits(getattr(value, name), hint), (name, value))
                    visit(getattr(value, name))

        for call in [thence.analyze, thence.check, thence.timeline]:
            visit(call(EVERYTHING, format="markdown"))
        results = thence.results
        declared = {kind for kind in vars(results).values() if isinstance(kind, type)}
        bases = {Record, results.Document, results.Span, results.Place, results.Result}
        self.assertEqual(seen, declared - bases)

    def test_places_are_indices_of_the_text(self):
        for opening in ["", "\ufeff", "😀 café\r\n\r\n"]:
            text = opening + MILL
            (then,) = thence.analyze(text).thens
            self.assertEqual(text[then.start : then.end], "then")
            self.assertEqual(text[then.antecedent.start : then.antecedent.end], "1974")

    def test_settings_override_a_file_of_them(self):
        config = self.write("thence.toml", 'checks.then-than = "error"')
        self.assertEqual(thence.check(SLIP, config=config).diagnostics[0].severity, "error")
        self.assertEqual(
            thence.check(SLIP, config=config, checks={"then-than": "off"}).diagnostics, []
        )
        people = {"Ada Reed": {"born": 1850}}
        (found,) = thence.check("In 1880 Ada Reed was 45 years old.", people=people).diagnostics
        self.assertEqual(found.code, "age-mismatch")

    def test_a_result_can_be_pickled_and_shown(self):
        result = thence.analyze(MILL)
        self.assertEqual(pickle.loads(pickle.dumps(result)), result)
        self.assertEqual(pickle.loads(pickle.dumps(result.times[0])), result.times[0])
        self.assertIn("class_='anaphoric'", repr(result))

    def test_what_the_command_line_warns_of_is_a_warning(self):
        with self.assertWarnsRegex(thence.ThenceWarning, "text:1: .*date is not used") as caught:
            thence.check("thence-date: 03/04/2021\n\nIt rained.")
        self.assertEqual(caught.filename, __file__)

    def test_bad_arguments_raise_ordinary_exceptions(self):
        for kind, words, call in [
            (TypeError, "text must be a str, not bytes", lambda: thence.analyze(b"a")),
            (TypeError, "date must be", lambda: thence.analyze("a", 1.5)),
            (TypeError, "unknown setting 'profle'", lambda: thence.check("a", profle="news")),
            (TypeError, "not one str", lambda: thence.analyze_many("a")),
            (TypeError, r"texts\[1\]: text must", lambda: thence.check_many(["a", None])),
            (ValueError, "30 February", lambda: thence.analyze("a", "30 February 2024")),
            (ValueError, '"markdown"', lambda: thence.analyze("a", format="markdwn")),
            (ValueError, '"news"', lambda: thence.check("a", profile="new")),
            (ValueError, '"then-than"', lambda: thence.check("a", checks={"then-thn": "off"})),
            (ValueError, "surrogates", lambda: thence.analyze("\ud800")),
            (ValueError, "jobs must be", lambda: thence.check_many(["a"], jobs=0)),
            (ValueError, r"texts\[0\]: ", lambda: thence.check_many([{"text": "", "date": "x"}])),
            (FileNotFoundError, "absent", lambda: thence.check("a", config="absent.toml")),
            (RuntimeError, "needs the reader", lambda: thence.analyze("a", reader="full")),
            (OSError, "reader", lambda: thence.install_reader(self.folder)),
            (AttributeError, "times", lambda: thence.check("a").times),
        ]:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                call()

    def test_the_examples_in_the_manual_hold(self):
        page = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "\n")
        test = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
        self.assertEqual(doctest.DocTestRunner().run(test), (0, len(test.examples)))
        self.assertEqual(doctest.testmod(thence), (0, 2))

    def test_a_type_checker_knows_the_results(self):
        self.write(
            "a.py",
            'import thence\nreveal_type(thence.analyze("").times[0].mod)\nthence.check("").times\n',
        )
        done = self.call(self.tool("mypy"), "--python-executable", sys.executable, "a.py", status=1)
        self.assertRegex(done.stdout, r'(?s)str \| None.*"Report" has no attribute "times"')


class Batches(unittest.TestCase):
    def test_results_keep_their_order_and_equal_those_of_single_calls(self):
        texts = [book(n) for n in range(30, 0, -1)]
        self.assertEqual(thence.analyze_many(iter(texts), jobs=4), list(map(thence.analyze, texts)))
        self.assertEqual(thence.check_many([]), [])

    def test_a_row_may_have_its_own_date_and_id(self):
        text = "We met yesterday."
        rows = [text, {"text": text, "date": "2020-01-02", "id": 7}]
        found = [(a.id, a.times[0].value) for a in thence.analyze_many(rows, "2024-03-15")]
        self.assertEqual(found, [(None, "2024-03-14"), (7, "2020-01-01")])

    def test_other_threads_run_meanwhile(self):
        # With no switching by the clock, another thread runs only where the call lets go.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        order, begun = [], threading.Event()
        other = threading.Thread(target=lambda: (begun.wait(), order.append("other")))
        other.start()
        begun.set()
        thence.analyze_many([book(500)] * 4)
        order.append("call")
        other.join()
        self.assertEqual(order, ["other", "call"])

    def test_ctrl_c_stops_it(self):
        # A shell starts its background jobs with the signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        texts = [book(200)] * 5000  # Minutes of work.
        threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
        with self.assertRaises(KeyboardInterrupt):
            thence.analyze_many(texts)


class Reader(ProgramTest):
    def modes(self, program, **variables):
        opening = "import json, thence\nmode = lambda: thence.check('').reader\n"
        environment = {**os.environ, "XDG_DATA_HOME": str(self.folder), **variables}
        del environment["THENCE_READER"]
        return json.loads(
            self.call(sys.executable, "-c", opening + program, env=environment).stdout
        )

    @needs_reader
    def test_an_installed_one_is_used(self):
        program = "import thence; print(thence.reader_path(), thence.check('').reader)"
        done = self.call(sys.executable, "-c", program, env=with_reader())
        self.assertEqual(done.stdout, f"{READER} auto\n")

    @unittest.skipUnless((TOOLS / "roberta-base").is_dir(), "scripts/install-reader fetches it")
    def test_a_download_serves_the_same_process(self):
        files = self.folder / "hub/FacebookAI/roberta-base/resolve" / thence._reader.REVISION
        files.parent.mkdir(parents=True)
        files.symlink_to(TOOLS / "roberta-base")
        program = "print(json.dumps([mode(), thence.install_reader().name, mode()]))"
        modes = self.modes(program, HF_ENDPOINT=(self.folder / "hub").as_uri())
        self.assertEqual(modes, ["off", "thence.reader", "auto"])
        self.assertEqual(len(list((self.folder / "thence").iterdir())), 1)

    def test_a_failed_download_says_so_and_leaves_nothing(self):
        place = self.folder / "place/thence.reader"
        environment = {**with_reader(place), "HF_ENDPOINT": (self.folder / "hub").as_uri()}
        done = self.thence("install-reader", env=environment, status=2)
        self.assertIn("error: cannot download", done.stderr)
        self.assertEqual(list(place.parent.iterdir()), [])
