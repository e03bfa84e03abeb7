import gzip
import subprocess

from command import CommandTest


class Dictionary(CommandTest):
    def test_line_for_line_against_tre_agrep(self):
        # The dictionary is ASCII but for a few bytes that are not UTF-8, so a byte is a character in both.
        text = self.file("english", gzip.decompress(self.data("gcide.dict.dz").read_bytes()) + b"\n")
        for words in (["-k", 1, "necessary"], ["-k", 2, "-i", "Parallelogram"]):
            peer = [self.tool("tre-agrep"), "-n", "--literal", f"-{words[1]}", *words[2:], text]
            theirs = subprocess.run(peer, capture_output=True, env={"LC_ALL": "C"}, check=True).stdout
            self.assertGreater(theirs.count(b"\n"), 20)
            self.assertEqual(self.run_command("grep", "-n", *words, text).stdout, theirs)
