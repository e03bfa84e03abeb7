import gzip
import os
import random
import subprocess

from command import CommandTest


def distance_within(pattern, line):
    column = list(range(len(pattern) + 1))
    lowest = len(pattern)
    for letter in line:
        following = [0]
        for i, wanted in enumerate(pattern):
            following.append(min(column[i] + (wanted != letter), column[i + 1] + 1, following[i] + 1))
        column = following
        lowest = min(lowest, column[-1])
    return lowest


class Grep(CommandTest):
    def test_flags_and_status_are_greps(self):
        self.file("a", "one needle\nhay\n\nNeedle needle\r\nnée needle")
        self.file("b", "hay\n")
        flags = ["", "-i", "-c", "-n", "-v", "-l", "-H", "-h", "-hH", "-o", "-ion", "-vc", "-vn", "-vl", "-vo", "-cl"]
        for flag in [*flags, "--color=always", "--color=always -no", "--color=always -l", "--color=always -c"]:
            for files in (["a"], ["b"], ["a", "b"], ["-", "a"], ["missing", "a"]):
                words = [*flag.split(), "needle", *files]
                ours = self.run_command("grep", "-k", 0, *words, stdin=b"needle\n")
                plain = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
                theirs = subprocess.run(
                    ["grep", *words], input=b"needle\n", capture_output=True, cwd=self.folder, env=plain
                )
                self.assertEqual((ours.returncode, ours.stdout), (theirs.returncode, theirs.stdout), words)

    def test_an_edit_is_a_character(self):
        self.assertEqual(self.lines("grep", "-k", 1, "-o", "cafe", stdin="né café €\n".encode()), ["café"])
        self.assertEqual(self.lines("grep", "-k", 0, "-i", "ÉTÉ Σ", stdin="été ς\nete s\n".encode()), ["été ς"])
        self.assertEqual(
            self.lines("grep", "-k", 1, "-c", "cafe", stdin=b"ca\xffe\nca\xe2\x82e\nc\xed\xa0\x80e\n"), ["1"]
        )

    def test_adjacent_matches(self):
        self.assertEqual(self.lines("grep", "-k", 0, "-o", "--color", "0", stdin=b"x 1000 y\n"), ["0"] * 3)
        self.assertEqual(self.lines("grep", "-k", 0, "-o", "aa", stdin=b"aaaaa\n"), ["aa"] * 2)

    def test_a_match_never_crosses_a_line(self):
        self.assertEqual(self.run_command("grep", "-k", 1, "needle", stdin=b"nee\ndle\n").returncode, 1)

    def test_against_a_plain_dynamic_program(self):
        dice = random.Random(1)
        lines = ["".join(dice.choices("abé€😀 ", k=dice.randrange(25))) for _ in range(3000)]
        text = self.file("t", "\n".join(lines * 10) + "\n")
        for pattern, k in (("ab€é", 0), ("é😀ab b", 2), ("aab", 2)):
            wanted = [line for line in lines if distance_within(pattern, line) <= k]
            self.assertEqual(self.lines("grep", "-j", 1, "-k", k, pattern, text), wanted * 10)

    def test_long_lines_archives_and_binary_files(self):
        line = "x" * 3_000_000 + "nedle"
        self.assertEqual(self.lines("grep", "-k", 1, "needle", stdin=gzip.compress(line.encode())), [line])
        done = self.run_command("grep", "-k", 1, "needle", stdin=b"\0nedle\n")
        self.assertEqual((done.returncode, done.stdout), (0, b""))
        self.assertIn(b"binary file matches", done.stderr)
        self.assertEqual(self.lines("grep", "-a", "-k", 1, "needle", stdin=b"\0nedle\n"), ["\0nedle"])

    def test_highlights_on_a_terminal(self):
        shown = self.on_terminal("grep", "-k", 1, "needle", self.file("t", "a neexle\n"))
        self.assertEqual(shown, "a \x1b[01;31m\x1b[Kneexle\x1b[m\x1b[K\n")

    def test_bad_patterns(self):
        self.assert_refused("holds a line end", "grep", "-k", 0, "a\nb")
        self.assert_refused("more than 127 different", "grep", "-k", 0, "".join(map(chr, range(0x400, 0x480))))
        self.assert_refused("the pattern is empty", "grep", "-k", 0, "")
        self.assert_refused("must be less than the length", "grep", "-k", 2, "éé")
