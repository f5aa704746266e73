"""Whatever befalls `--fix` at any of its system calls, the old text or the new is kept whole."""

import collections
import os
import re
import shutil
import signal
import subprocess
import unittest

from program import MENDED, SLIP, THENCE, ProgramTest

# The fix changes the length, so that a write that stops halfway leaves neither text.
OLD = "We met at 3 pm CEST on 5 January 2024.\n" + "It rained.\n" * 2000
NEW = OLD.replace("CEST", "CET")
CALLS = "openat,fchown,fchmod,pwrite64,ftruncate,fsync,rename,unlink,close"
NOBODY = 65534


class Replacing(ProgramTest):
    """A file with one name, over which a copy is renamed."""

    names = ("a.txt",)

    def prepare(self, text=OLD):
        for path in self.folder.iterdir():
            path.unlink()
        self.path = self.write("a.txt", text)
        for name in self.names[1:]:
            os.link(self.path, self.folder / name)

    def texts(self):
        return {(self.folder / name).read_text() for name in self.names}

    def fix(self, *options):
        self.prepare()
        return self.call(
            *self.strace(*options), THENCE, "check", "--fix", "--unsafe-fixes", "a.txt", status=None
        )

    def calls_of_the_saving(self):
        """Each as its name, and which of that name it is."""
        counts, calls = collections.Counter(), []
        for name, rest in re.findall(r"^(\w+)\((.*)", self.fix("-e", CALLS).stderr, re.M):
            counts[name] += 1
            if calls or "O_WRONLY" in rest:
                calls.append((name, counts[name]))
        self.assertEqual(self.texts(), {NEW})
        self.assertGreater(len(calls), 5)
        return calls

    def assert_whole(self):
        self.assertIn(self.texts(), [{OLD}, {NEW}])

    def test_a_kill_at_any_call(self):
        for name, number in self.calls_of_the_saving():
            with self.subTest(name=name, number=number):
                done = self.fix("-e", f"inject={name}:signal=KILL:when={number}")
                self.assertEqual(done.returncode, -signal.SIGKILL)
                self.assert_whole()

    def test_a_failure_of_any_call(self):
        for name, number in self.calls_of_the_saving():
            with self.subTest(name=name, number=number):
                done = self.fix("-e", f"inject={name}:error=ENOSPC:when={number}")
                self.assertEqual(self.texts(), {OLD if "not fixed" in done.stderr else NEW})
                if name != "unlink":
                    self.assertEqual(len(list(self.folder.iterdir())), len(self.names))

    def test_no_room_for_the_text_to_grow(self):
        text = NEW.replace("January", "July")
        self.prepare(text)
        limit = ["prlimit", f"--fsize={len(text)}", "--core=0"]
        self.assertNotEqual(
            self.call(
                *limit, THENCE, "check", "--fix", "--unsafe-fixes", "a.txt", status=None
            ).returncode,
            0,
        )
        self.assertEqual(self.texts(), {text})

    def test_a_change_meanwhile_is_kept(self):
        self.prepare()
        stopping = self.strace("-e", "fsync", "-e", "inject=fsync:signal=STOP:when=1")
        command = [*stopping, THENCE, "check", "--fix", "--unsafe-fixes", "a.txt"]
        options = {"cwd": self.folder, "stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(command, start_new_session=True, text=True, **options) as running:
            next(line for line in running.stderr if "stopped by SIGSTOP" in line)
            self.path.write_text(OLD.swapcase())
            os.killpg(running.pid, signal.SIGCONT)
            self.assertIn("a.txt: not fixed: it changed", running.stderr.read())
        self.assertEqual(self.texts(), {OLD.swapcase()})


class Overwriting(Replacing):
    """A file with two names, which is written in place while a backup stands beside it."""

    names = ("a.txt", "b.txt")

    def assert_whole(self):
        if [backup.read_text() for backup in self.folder.glob(".thence-*")] != [OLD]:
            super().assert_whole()

    def test_the_original_is_put_back_if_the_writing_fails(self):
        for fault in ["pwrite64:error=ENOSPC", "ftruncate:error=EIO", "fsync:error=ENOSPC"]:
            with self.subTest(fault):
                self.fix("-f", "-P", self.folder / "a.txt", "-e", f"inject={fault}:when=1")
                self.assertEqual(self.texts(), {OLD})

    def test_the_copy_is_kept_and_named_if_the_original_cannot_be_put_back(self):
        done = self.fix("-f", "-P", self.folder / "a.txt", "-e", "inject=fsync:error=EIO")
        (copy,) = self.folder.glob(".thence-*")
        self.assertIn(f"its text is saved in {copy}", done.stderr)
        self.assertEqual(copy.read_text(), OLD)


@unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
class AnotherUser(ProgramTest):
    def fix(self, file_mode, folder_mode, status):
        program = shutil.copy(THENCE, self.folder)
        path = self.write("shared/a.txt", SLIP)
        self.folder.chmod(0o755)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        done = self.call(
            program,
            "check",
            "--fix",
            "--unsafe-fixes",
            path,
            user=NOBODY,
            group=NOBODY,
            status=status,
        )
        self.assertEqual((path.stat().st_uid, list(path.parent.iterdir())), (0, [path]))
        return path.read_text(), done.stderr

    def test_a_shared_file_keeps_its_owner(self):
        self.assertEqual(self.fix(0o666, 0o777, status=0)[0], MENDED)

    def test_a_file_or_folder_that_is_not_theirs_is_left(self):
        for file_mode, folder_mode, cause in [
            (0o644, 0o777, "read-only"),
            (0o666, 0o755, "folder"),
        ]:
            text, message = self.fix(file_mode, folder_mode, status=2)
            self.assertEqual(text, SLIP)
            self.assertIn(cause, message)
