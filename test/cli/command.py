"""Runs the command under test, which the variable WARPSIFT names."""

import contextlib
import os
import pty
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

WARPSIFT = os.environ["WARPSIFT"]
DEVICE = os.environ.get("WARPSIFT_DEVICE", "cpu")
HEADER = "pat_id\ttext_id\tcost\tstrand\tstart\tend\tmatch_region\tcigar"


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def data(self, name):
        path = Path(os.environ.get("WARPSIFT_DATA", "")) / name
        if not path.is_file():
            self.skipTest(f"{name} is not in WARPSIFT_DATA; scripts/data fetches it")
        return path.resolve()

    def tool(self, name):
        return shutil.which(name) or self.skipTest(f"{name} is not installed")

    def words(self, *words):
        device = [] if "--device" in words else ["--device", DEVICE]
        return [WARPSIFT, words[0], *device, *map(str, words[1:])]

    def run_command(self, *words, stdin=b"", **options):
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run(self.words(*words), input=stdin, stderr=subprocess.PIPE, cwd=self.folder, **options)

    def lines(self, *words, stdin=b""):
        done = self.run_command(*words, stdin=stdin)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return done.stdout.decode().split("\n")[:-1]

    def on_terminal(self, *words, stream="stdout"):
        colours = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
        reader, writer = pty.openpty()
        with subprocess.Popen(self.words(*words), **{"stdout": subprocess.DEVNULL, stream: writer}, env=colours):
            os.close(writer)
            shown = b""
            with contextlib.suppress(OSError), open(reader, "rb", buffering=0) as terminal:
                while piece := terminal.read(65536):
                    shown += piece
        return shown.decode().replace("\r\n", "\n")

    def hits(self, *words, stdin=b""):
        header, *rows = self.lines("search", *words, stdin=stdin)
        self.assertEqual(header, HEADER)
        return [row.replace("\t", " ") for row in rows]

    def assert_refused(self, message, *words, **options):
        done = self.run_command(*words, **options)
        self.assertEqual(done.returncode, 2)
        self.assertIn(message, done.stderr.decode())
        self.assertFalse(done.stdout)
