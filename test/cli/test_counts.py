import collections
import os
import random

from command import CommandTest


class Count(CommandTest):
    def test_table(self):
        rows = self.lines("count", self.file("x", b'a "a\n'), "-", stdin=b"\xffa")
        self.assertEqual(
            rows, ["byte\tsymbol\tcount", "10\t\\n\t1", "32\tspace\t1", "34\t\\x22\t1", "97\ta\t3", "255\t\\xff\t1"]
        )

    def test_many_batches(self):
        data = random.Random(1).randbytes(5_000_003)
        rows = [row.split("\t") for row in self.lines("count", "-j", 2, "-", stdin=data)[1:]]
        self.assertEqual({int(row[0]): int(row[2]) for row in rows}, collections.Counter(data))

    def test_bars_on_a_terminal(self):
        shown = self.on_terminal("count", self.file("x", "aaab"))
        self.assertEqual(shown, f"    a 3  75.00% {'#' * 63}\n    b 1  25.00% {'#' * 21}\n")

    def test_a_small_file_never_starts_cuda(self):
        traced = {**os.environ, "LD_DEBUG": "libs"}
        done = self.run_command("count", "--device", "auto", "-j", 1, self.file("x", bytes(5_000_000)), env=traced)
        self.assertIn(b"\t5000000\n", done.stdout)
        self.assertIn(b"libc.so", done.stderr)
        self.assertNotIn(b"libcuda", done.stderr)


class Composition(CommandTest):
    def test_rows(self):
        rows = self.lines("composition", "-", stdin=b">a x\nACGTacgu\nNnR-G\n>empty\n>n\nNN\n")
        self.assertEqual(
            [row.replace("\t", " ") for row in rows],
            [
                "text_id length A C G T N other gc",
                "a 13 2 2 3 2 2 2 0.5556",
                "empty 0 0 0 0 0 0 0 NA",
                "n 2 0 0 0 0 2 0 NA",
            ],
        )
        self.assertEqual(len(self.lines("composition", "-")), 1)

    def test_long_and_short_records_across_batches(self):
        dice = random.Random(2)
        sizes = [3_000_000, *(dice.randrange(300) for _ in range(3000)), 1_500_000]
        records = ["".join(dice.choices("ACGTN", k=size)) for size in sizes]
        text = "".join(f">r{i}\n{letters}\n" for i, letters in enumerate(records))
        rows = self.lines("composition", "-j", 2, self.file("x.fa", text))[1:]
        wanted = [
            [f"r{i}", str(len(letters)), *(str(letters.count(base)) for base in "ACGTN")]
            for i, letters in enumerate(records)
        ]
        self.assertEqual([row.split("\t")[:7] for row in rows], wanted)

    def test_bad_file(self):
        self.assert_refused("x.fq: line 1", "composition", self.file("x.fq", "@a\nACGT\n+\nII\n"))
