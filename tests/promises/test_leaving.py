"""The server does not outlive its editor, even where the kernel will not tell it of the death."""

import subprocess

from lsp_client import PATIENCE, ServerTest
from program import ProgramTest


class Leaving(ProgramTest, ServerTest):
    def test_without_descriptors_for_processes(self):
        log = self.folder / "calls.log"
        under = self.strace("-o", log, "-e", "pidfd_open", "-e", "inject=pidfd_open:error=ENOSYS")
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as parent:
            client = self.start(under=under, processId=parent.pid)
        self.assertEqual(client.process.wait(PATIENCE), 1)
        self.assertIn("INJECTED", log.read_text())
