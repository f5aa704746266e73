"""A reader that is missing, or is no reader."""

import os
import shutil

from program import MENDED, ROOT, SLIP, THENCE, ProgramTest, with_reader


class NoReader(ProgramTest):
    def test_auto_goes_on_in_silence(self):
        done = self.thence("analyze", "--format", "json", stdin=MENDED)
        self.assertIn('"reader":"off"', done.stdout)
        self.assertEqual(done.stderr, "")
        self.assertIn("\nreader: not installed\n", self.thence("--version").stdout)

    def test_full_is_an_error(self):
        done = self.thence("analyze", "--reader", "full", stdin=MENDED, status=2)
        self.assertIn('"full" needs the reader, which is not installed', done.stderr)
        self.assertEqual(done.stdout, "")

    def test_a_text_that_is_piped_through_fix_is_not_lost(self):
        done = self.thence("check", "--reader", "full", "--fix", "-", stdin=SLIP, status=2)
        self.assertEqual(done.stdout, MENDED)

    def test_a_wrong_file_is_named_with_its_fault(self):
        os.mkfifo(self.folder / "pipe")
        for path, fault in [
            (self.folder / "missing", "no such file"),
            (self.folder, "it is not a regular file"),
            (self.folder / "pipe", "it is not a regular file"),
            (self.write("empty", ""), "it is empty"),
            (self.write("page", "<html>Not found</html>"), "it is not a weights file"),
            (ROOT / "core/models/ages.weights", "it is not a reader's file"),
        ]:
            with self.subTest(fault):
                env = with_reader(path)
                done = self.thence("check", "-", stdin=SLIP, env=env, status=1)
                self.assertIn(f"warning: the reader cannot be used: {path}: {fault}", done.stderr)
                self.assertIn("then-than", done.stdout)
                self.assertIn(f"not usable: {path}", self.thence("--version", env=env).stdout)
                self.thence("check", "--reader", "full", "-", stdin=SLIP, env=env, status=2)
                off = self.thence("check", "-q", "--reader", "off", "-", stdin=MENDED, env=env)
                self.assertEqual(off.stderr, "")

    def test_it_is_sought_beside_the_program_and_then_among_the_users_data(self):
        program = shutil.copy(THENCE, self.folder)
        env = {**os.environ, "XDG_DATA_HOME": str(self.folder / "data")}
        env.pop("THENCE_READER", None)
        for name in ("data/thence/thence.reader", "thence.reader"):
            path = self.write(name, "").resolve()
            self.assertIn(f"{path}: it is empty", self.call(program, "--version", env=env).stdout)

    def test_installing_from_another_model_changes_nothing(self):
        old = self.write("old", "as it was")
        self.write("model/model.safetensors", "{}")
        done = self.thence("install-reader", "model", env=with_reader(old), status=2)
        self.assertIn("model/model.safetensors: it has 2 bytes", done.stderr)
        self.assertEqual(old.read_text(), "as it was")

    def test_a_download_that_is_not_the_model_is_refused(self):
        self.watcher("curl")
        script = (ROOT / "scripts/install-reader").read_text()
        revision = script.split("revision=")[1].split()[0]
        self.write(f"hub/FacebookAI/roberta-base/resolve/{revision}/vocab.json", "{}")
        env = with_reader(self.folder / "reader") | {
            "HF_ENDPOINT": (self.folder / "hub").as_uri(),
            "THENCE_TOOLS": str(self.folder / "tools"),
        }
        done = self.call(ROOT / "scripts/install-reader", env=env, status=1)
        self.assertIn("vocab.json has the wrong SHA-256", done.stderr)
        self.assertEqual(list((self.folder / "tools/roberta-base").iterdir()), [])
