"""The command line with the real reader."""

from program import READER, SLIP, ProgramTest, needs_reader, with_reader

TEXT = "The mill shut in 1974. It has been empty since then. Its owner was ill at the time."


@needs_reader
class Reader(ProgramTest):
    def analysis(self, *options, text=TEXT):
        return self.records("analyze", *options, stdin=text, env=with_reader())[0]

    def test_each_mode_is_named_and_gives_its_own_confidence(self):
        self.assertIn(f"reader: {READER}\n", self.thence("--version", env=with_reader()).stdout)
        off, auto = (self.analysis("--reader", mode) for mode in ("off", "auto"))
        self.assertEqual((off["reader"], auto["reader"]), ("off", "auto"))
        self.assertEqual(auto["anaphors"][0]["antecedent"]["value"], "1974")
        self.assertNotEqual(off["anaphors"], auto["anaphors"])

    def test_threads_change_nothing(self):
        one, two = (self.analysis("--reader", "full", "--jobs", n) for n in "12")
        self.assertEqual(one["reader"], "full")
        self.assertEqual(one, two)

    def test_check_waits_for_the_second_look(self):
        self.assertIn(
            "then-than", self.thence("check", "-", stdin=SLIP, env=with_reader(), status=1).stdout
        )

    def test_a_passage_that_is_too_long_is_left_to_the_embedded_models(self):
        text = f"The code was {'q7x' * 400} in 1974. It has been unused since then."
        self.assertEqual(
            self.analysis(text=text)["thens"], self.analysis("--reader", "off", text=text)["thens"]
        )

    def test_a_file_that_is_cut_or_old_is_refused(self):
        with READER.open("rb") as file:
            start = file.read(1 << 20)
        first_array = 16 + 48 + 16  # The file's mark, a header, and the adapter's id.
        other = start[: first_array - 1] + b"?"
        for content, fault in [
            (start, "it is cut short"),
            (start[:first_array], "it is cut short"),
            (other, "it was made for another version of thence"),
        ]:
            env = with_reader(self.write("reader", content))
            self.assertIn(fault, self.thence("analyze", stdin=TEXT, env=env).stderr)
