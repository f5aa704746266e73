"""Runs the real program in a scratch folder."""

import functools
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
THENCE = Path(os.environ.get("THENCE", ROOT / "build/release/thence"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
TOOLS = Path(os.environ.get("THENCE_TOOLS", CACHE / "thence"))
# The one that scripts/setup installs. It serves the sanitized programs too.
READER = ROOT / "build/release/thence.reader"
UPDATE = os.environ.get("THENCE_UPDATE_SNAPSHOTS") == "1"

# One finding, with one fix.
SLIP = "The wheel is older then the house.\n"
MENDED = SLIP.replace("then", "than")


@functools.cache
def is_sanitized():
    program = THENCE.read_bytes()
    return b"__asan_init" in program or b"__tsan_init" in program


posix_only = unittest.skipIf("THENCE_EXE" in os.environ, "Wine cannot show it")
needs_reader = unittest.skipUnless(READER.is_file(), "scripts/install-reader installs the reader")


def with_reader(path=READER):
    return {**os.environ, "THENCE_READER": str(path)}


class ProgramTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="thence-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def call(self, *command, stdin="", status=0, **options):
        options.setdefault("cwd", self.folder)
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        done = subprocess.run(command, input=data, capture_output=True, check=False, **options)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def thence(self, *arguments, **options):
        return self.call(THENCE, *arguments, **options)

    def records(self, *arguments, **options):
        done = self.thence(*arguments, "--format", "json", **options)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def tool(self, name):
        """A program on the PATH or among the development tools. The test skips without it."""
        found = shutil.which(name, path=f"{TOOLS}/python/bin{os.pathsep}{os.environ['PATH']}")
        if not found:
            self.skipTest(f"{name} is missing; scripts/install-tools installs it")
        return found

    def watcher(self, name):
        """A tool that runs the program in a way that no sanitizer can bear."""
        if is_sanitized():
            self.skipTest(f"{name} cannot run a sanitized program")
        if not shutil.which(name):
            self.skipTest(f"{name} is missing; scripts/test installs it")
        return name

    def strace(self, *options):
        if self.call(self.watcher("strace"), "true", status=None).returncode != 0:
            self.skipTest("this system forbids tracing")
        return ["strace", "-qq", *options]

    def with_thence_on_path(self):
        return {**os.environ, "PATH": f"{THENCE.parent}{os.pathsep}{os.environ['PATH']}"}
